"""Every module's import path, each public name defined there, and each class's public members.

An entry's key is `module`, `module:name` or `module:Class.member`. It is checked by importing that
path, so a name may move as long as the old path leads to it.
"""

import ast
import dataclasses
import inspect
import logging
import pkgutil
from functools import reduce
from importlib import import_module

from tests.compatibility.offers import signatures
from tests.compatibility.offers.signatures import PACKAGE, is_ours

_SPECIAL_METHODS = {
    *("__call__", "__bool__", "__len__", "__iter__", "__getitem__", "__contains__"),
    *("__enter__", "__exit__", "__add__"),
}
_DEFAULT_NAMES = ("default_implementation", "default_predictor")
"""Attributes that stand in for a `type` that a stored config leaves out."""


def resolve(path):
    module, _, name = path.partition(":")
    return reduce(getattr, name.split(".") if name else (), import_module(module))


def path_of(cls):
    return f"{cls.__module__}:{cls.__qualname__}"


def modules():
    yield PACKAGE
    for module in pkgutil.walk_packages(import_module(PACKAGE).__path__, f"{PACKAGE}."):
        if "._" not in module.name:
            yield module.name


def describe():
    entries = {}
    for module in modules():
        entries[module] = {}
        for name in _defined_names(import_module(module)):
            path = f"{module}:{name}"
            found = resolve(path)
            if inspect.isclass(found) and type(found) is not type(list[int]) and is_ours(found):
                entries[path] = _describe_class(found)
                entries |= {f"{path}.{name}": entry for name, entry in _members(found)}
            elif not isinstance(found, logging.Logger):
                entries[path] = _describe_value(found)
    return entries


def _defined_names(module):
    names = list(getattr(module, "__all__", ()))
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            names.append(node.name)
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            for target in getattr(node, "targets", None) or [node.target]:
                names += [part.id for part in ast.walk(target) if isinstance(part, ast.Name)]
    return [name for name in dict.fromkeys(names) if name[0] != "_" or name == "__version__"]


def _describe_value(value):
    is_function = inspect.isfunction(inspect.unwrap(value)) or inspect.ismethod(value)
    return {"parameters": signatures.of_function(value)} if is_function else {}


def _describe_class(cls):
    # What lies above another library's class is that library's affair.
    ours = [base for base in cls.__mro__ if is_ours(base)]
    above = dict.fromkeys(base for child in ours for base in child.__bases__)
    return {
        "constructor": signatures.of_class(cls),
        "bases": [
            path_of(base)
            for base in above
            if base is not object and base.__name__[0] != "_" and "._" not in base.__module__
            if base.__module__ not in ("typing", "abc")
        ],
        "fields": _fields(cls),
        "abstract": sorted(getattr(cls, "__abstractmethods__", ())),
    }


def _fields(cls):
    if dataclasses.is_dataclass(cls):
        return [field.name for field in dataclasses.fields(cls)]
    return list(getattr(cls, "_fields", ()))


def _members(cls):
    """Its own, and those of its private base classes, which have no entry."""
    owners = [base for base in cls.__mro__ if base is cls or (is_ours(base) and _is_private(base))]
    for name in dict.fromkeys(name for owner in owners for name in vars(owner)):
        if name in _DEFAULT_NAMES:
            yield name, {"value": getattr(cls, name)}
        elif (name[0] != "_" or name in _SPECIAL_METHODS) and name not in _fields(cls):
            yield name, _describe_value(getattr(cls, name))


def _is_private(cls):
    return cls.__name__[0] == "_" or "._" in cls.__module__


def breaks(recorded):
    for path, entry in recorded.items():
        try:
            yield from (f"{path}: {problem}" for problem in _breaks(resolve(path), entry))
        except (ImportError, AttributeError) as error:
            owner, _, name = path.rpartition(".")
            if not (":" in owner and entry == {} and _is_field(owner, name)):
                yield f"{path}: {error}"


def _is_field(owner, name):
    """A property may become a field, which its class need not have as an attribute."""
    try:
        return name in _fields(resolve(owner))
    except (ImportError, AttributeError):
        return False


def _breaks(found, entry):
    if "value" in entry and found != entry["value"]:
        yield f"was {entry['value']!r} and is now {found!r}"
    if "parameters" in entry:
        if callable(found):
            yield from signatures.breaks(entry["parameters"], signatures.of_function(found))
        else:
            yield "can no longer be called"
    if "constructor" in entry:
        if inspect.isclass(found):
            yield from _class_breaks(found, entry)
        else:
            yield "is no longer a class"


def _class_breaks(cls, entry):
    yield from signatures.breaks(entry["constructor"], signatures.of_class(cls))
    for base in entry["bases"]:
        if not issubclass(cls, resolve(base)):
            yield f"is no longer a subclass of {base}"
    for name in entry["fields"]:
        if name[0] != "_" and name not in _fields(cls) and not hasattr(cls, name):
            yield f"the field '{name}' has gone"
    if issubclass(cls, tuple) and _fields(cls) != entry["fields"]:
        yield f"no longer unpacks into {entry['fields']}"
    for name in sorted(set(getattr(cls, "__abstractmethods__", ())) - set(entry["abstract"])):
        yield f"a subclass must now define '{name}'"
