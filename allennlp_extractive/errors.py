"""The errors that a user can correct. Commands print them as one line, without a traceback."""

import reprlib
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


class ExtractiveError(Exception):
    """A mistake in the input or set-up. The message names the place, the cause and the fix."""


class InputError(ExtractiveError, ValueError):
    """A file, record or option that cannot be used."""


def quoted(value: object, length: int = 40) -> str:
    """A user's value as a message shows it. A long one loses its middle, and says so."""
    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = length
    return shortener.repr(value)


def is_light_install() -> bool:
    """The start-up hook comes only with the full distribution."""
    return find_spec("_allennlp_extractive_hook") is None


def import_extra(module: str, *, extra: str, purpose: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        distribution = "allennlp-extractive-lite" if is_light_install() else "allennlp-extractive"
        raise ExtractiveError(
            f"{purpose} needs {module.partition('.')[0]}, which cannot be imported ({error}). "
            f"Run: pip install '{distribution}[{extra}]'"
        ) from error
