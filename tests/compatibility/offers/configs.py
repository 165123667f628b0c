"""The shipped configs, which users' own import, and the hidden fields that take effect in each."""

import json

import _jsonnet

from tests.systems import CONFIGS

_MARK = "this field was read"


def _evaluate(name, expression):
    """`name` is a file, or a file and one of its fields. It is `config` in the expression."""
    file, _, field = name.partition(" ")
    config = f"(import {json.dumps(str(CONFIGS / file))})" + (f".{field}" if field else "")
    return json.loads(_jsonnet.evaluate_snippet("check", f"local config = {config}; {expression}"))


def _takes_effect(name, field):
    try:
        _evaluate(name, f"config + {{ {field}:: error '{_MARK}' }}")
    except RuntimeError as error:
        return _MARK in str(error)
    return False


def _hidden_fields(name):
    hidden = _evaluate(name, "std.setDiff(std.objectFieldsAll(config), std.objectFields(config))")
    return [field for field in hidden if _takes_effect(name, field)]


def describe():
    files = sorted(path.relative_to(CONFIGS).as_posix() for path in CONFIGS.rglob("*.*sonnet"))
    bases = (f"base.libsonnet {field}" for field in ("neural", "classical"))
    return {name: _hidden_fields(name) for name in (*files, *bases)}


def breaks(recorded):
    for name, fields in recorded.items():
        try:
            today = _hidden_fields(name)
        except RuntimeError as error:
            yield f"{name}: {str(error).splitlines()[0]}"
        else:
            yield from (f"{name}: '{f}' has no effect" for f in fields if f not in today)
