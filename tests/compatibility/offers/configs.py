"""The shipped configs, which users' own import, and the hidden fields that take effect in each."""

import json

import _jsonnet

from tests.systems import CONFIGS

_FIELDS_WITH_AN_EFFECT = """
local changed(value) =
  if std.isObject(value) then value { max_tokens: 7 }
  else if std.isArray(value) then value + value
  else if std.isBoolean(value) then !value
  else if value == null then 'a file'
  else value + 1;
[
  field
  for field in std.setDiff(std.objectFieldsAll(config), std.objectFields(config))
  if !std.isFunction(config[field])
  if config { [field]:: changed(config[field]) } != config
]
"""


def _hidden_fields(name):
    """`name` is a file, or a file and one of its fields."""
    file, _, field = name.partition(" ")
    config = f"(import {json.dumps(str(CONFIGS / file))})" + (f".{field}" if field else "")
    snippet = f"local config = {config};{_FIELDS_WITH_AN_EFFECT}"
    return json.loads(_jsonnet.evaluate_snippet("hidden fields", snippet))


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
