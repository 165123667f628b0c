"""List the models that come with the package, or print the path of one's archive.

The path is for AllenNLP: allennlp predict $(allennlp-extractive models news) stories.jsonl
"""

import argparse

from allennlp_extractive.bridge import require_plugin
from allennlp_extractive.errors import InputError, is_light_install
from allennlp_extractive.inference.catalogue import AUTO, MODELS, NAMES, named_archive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME")


def run(args: argparse.Namespace) -> int:
    if args.name is None:
        print(_listing())
    elif args.name not in NAMES:
        raise InputError(f"no model is named {args.name!r}; choose from {', '.join(NAMES)}")
    else:
        require_plugin(f"The archive of {args.name}")
        print(named_archive(args.name))
    return 0


def _listing() -> str:
    from tabulate import tabulate

    absent = " (needs the full install)" if is_light_install() else ""
    rows = [
        (name, model.description + ("" if model.is_exported else absent))
        for name, model in MODELS.items()
    ]
    default = (AUTO, "the default: news for one short English document, and otherwise general")
    return tabulate([default, *rows], tablefmt="plain")
