"""Signatures as JSON, and whether a later one takes every call that an earlier one took.

A parameter is `[name, kind]` or `[name, kind, default]`. Annotations are not compared.
"""

import dataclasses
import inspect
import re
from inspect import Parameter
from pathlib import PurePath

PACKAGE = "allennlp_extractive"

_KINDS = {
    Parameter.POSITIONAL_ONLY: "position",
    Parameter.POSITIONAL_OR_KEYWORD: "either",
    Parameter.KEYWORD_ONLY: "keyword",
    Parameter.VAR_POSITIONAL: "*",
    Parameter.VAR_KEYWORD: "**",
}
_BY_POSITION, _BY_NAME, _VARIADIC = ("position", "either"), ("either", "keyword"), ("*", "**")


def is_ours(cls):
    return cls.__module__.partition(".")[0] == PACKAGE


def plain(value):
    """A default as JSON that stays the same when its class moves or gains a field."""
    if value is None or isinstance(value, (bool, int, str)):
        return value
    if isinstance(value, float):
        return value if abs(value) < float("inf") else str(value)
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, (set, frozenset)):
        return sorted(map(plain, value), key=str)
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, re.Pattern):
        return value.pattern
    if isinstance(value, (bytes, PurePath)):
        return str(value)
    if inspect.isclass(value) or inspect.isroutine(value):
        return {"is": value.__name__}
    fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
    changed = (f.name for f in fields if getattr(value, f.name) != f.default)
    return {"a": type(value).__name__} | {name: plain(getattr(value, name)) for name in changed}


def of_function(function):
    return [
        [p.name, _KINDS[p.kind], *([] if p.default is p.empty else [plain(p.default)])]
        for p in inspect.signature(function).parameters.values()
    ]


def of_class(cls):
    """The constructor's parameters, with `**kwargs` replaced by what the base classes take."""
    if issubclass(cls, tuple) and hasattr(cls, "_fields"):
        return of_function(cls)
    found = {}
    for base in cls.__mro__:
        takes_part = is_ours(base) or base.__module__.startswith("allennlp.")
        if "__init__" not in vars(base) or getattr(base, "_is_protocol", False):
            continue
        if not takes_part:
            break  # Those of torch and of Python differ from one version to the next.
        own = of_function(base.__init__)[1:]
        if "__dataclass_fields__" in vars(base):
            own = [_with_factory(parameter, base) for parameter in own]
        by_position = not found or any(kind == "*" for _, kind, *_ in found.values())
        passes_on = any(kind == "**" for _, kind, *_ in own)
        if passes_on and by_position:
            found = {name: p for name, p in found.items() if p[1] != "*"}
        for name, kind, *default in own:
            if by_position or kind in _BY_NAME:
                found.setdefault(name, [name, kind if by_position else "keyword", *default])
        if not passes_on:
            break
    return [parameter for parameter in found.values() if parameter[1] != "**"]


def _with_factory(parameter, cls):
    field = cls.__dataclass_fields__.get(parameter[0])
    if field is None or field.default_factory is dataclasses.MISSING:
        return parameter
    return [*parameter[:2], plain(field.default_factory())]


def as_keywords(parameters):
    """As a config sees them: by name alone."""
    return [[name, "keyword", *default] for name, kind, *default in parameters if kind in _BY_NAME]


def breaks(old, new):
    """Yield each way in which a call that suited `old` would fail, or differ, with `new`."""
    by_name = {parameter[0]: parameter for parameter in new if parameter[1] in _BY_NAME}
    by_position = [parameter for parameter in new if parameter[1] in _BY_POSITION]
    matched = []
    for position, (name, kind, *default) in enumerate(old):
        if kind in _VARIADIC:
            if all(parameter[1] != kind for parameter in new):
                yield f"{kind}{name} has gone"
            continue
        there = by_position[position] if position < len(by_position) else None
        now = there if kind == "position" else by_name.get(name)
        if now is None:
            yield f"'{name}' has gone"
            continue
        matched.append(now)
        if kind == "either" and now is not there:
            yield f"'{name}' is no longer at position {position}"
        if default and now[2:] != default:
            today = repr(now[2]) if now[2:] else "required"
            yield f"the default of '{name}' was {default[0]!r} and is now {today}"
    for parameter in new:
        if parameter not in matched and parameter[1] not in _VARIADIC and not parameter[2:]:
            yield f"the new '{parameter[0]}' has no default"
