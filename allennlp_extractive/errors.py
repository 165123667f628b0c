"""The errors that a user can mend. Commands print them as one line, without a traceback."""

from importlib import import_module
from types import ModuleType


class ExtractiveError(Exception):
    """A mistake in the input or set-up. The message names the place, the cause and the fix."""


class InputError(ExtractiveError, ValueError):
    """A file, record or option that cannot be used."""


def import_extra(module: str, *, extra: str, purpose: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise ExtractiveError(
            f"{purpose} needs {module.partition('.')[0]}, which cannot be imported ({error}). "
            f"Run: pip install 'allennlp-extractive[{extra}]'"
        ) from error
