"""`--include-package`: import the user's own code, so that the names it registers are known."""

import argparse
import os
import pkgutil
import sys
from collections.abc import Iterable
from importlib import import_module

from allennlp_extractive.errors import ExtractiveError, InputError


def add_package_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--include-package",
        dest="packages",
        action="append",
        default=[],
        metavar="NAME",
        help="import this module or package of yours, for the names that it registers; repeatable",
    )


def import_packages(names: Iterable[str]) -> None:
    """Import each with its submodules. As in AllenNLP, the current folder is searched too."""
    for name in names:
        sys.path.insert(0, folder := os.getcwd())
        try:
            _import_tree(name)
        except ExtractiveError:
            raise
        except Exception as error:  # Importing runs the user's code, which may raise anything.
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            raise InputError(
                f"--include-package {name}: cannot be imported ({cause}); give the name that "
                f"`import` takes, of a package that is installed or in {folder}"
            ) from error
        finally:
            sys.path.remove(folder)


def _import_tree(name: str) -> None:
    for module in pkgutil.iter_modules(getattr(import_module(name), "__path__", [])):
        if not module.name.startswith(("_", "test")):  # AllenNLP passes over the same ones.
            _import_tree(f"{name}.{module.name}")
