"""Keeps the import paths of earlier releases working. Nothing else in the package uses them."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from allennlp_extractive._forwarding.table import MOVED, PARTLY_MOVED, RENAMED

_PREFIX = "allennlp_extractive."


def install() -> None:
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        old = name.removeprefix(_PREFIX) if name.startswith(_PREFIX) else None
        if old in MOVED:
            return ModuleSpec(name, _Loader(partial(_stand_in, old)))  # type: ignore[arg-type]
        if old in PARTLY_MOVED and (spec := PathFinder.find_spec(name, path)):
            loader: Any = spec.loader
            loader.exec_module = partial(_load_with_fallback, loader.exec_module, old)
            return spec
        return None


class _Loader:
    def __init__(self, exec_module: Callable[[ModuleType], None]) -> None:
        self.exec_module = exec_module

    def create_module(self, spec: ModuleSpec) -> None:
        return None


def _stand_in(old: str, module: ModuleType) -> None:
    """A module that moved whole is the very same object, so that patching it still has effect."""
    places = [import_module(_PREFIX + new) for new in MOVED[old]]
    if len(places) == 1 and old not in RENAMED:
        sys.modules[module.__name__] = places[0]
        return
    for place in reversed(places):
        vars(module).update((k, v) for k, v in vars(place).items() if not k.startswith("__"))
    vars(module).update({was: getattr(module, now) for was, now in RENAMED.get(old, {}).items()})


def _load_with_fallback(load: Callable[[ModuleType], None], old: str, module: ModuleType) -> None:
    load(module)
    vars(module)["__getattr__"] = partial(_find, old, PARTLY_MOVED[old])


def _find(old: str, places: Sequence[str], name: str) -> Any:
    now = RENAMED.get(old, {}).get(name, name)
    for place in () if name.startswith("__") else places:
        if now in (names := vars(import_module(_PREFIX + place))):
            return names[now]
    raise AttributeError(f"module '{_PREFIX}{old}' has no attribute '{name}'")
