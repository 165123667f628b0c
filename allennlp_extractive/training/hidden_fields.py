"""Check a config file's hidden (`::`) fields, which are gone once AllenNLP has evaluated it."""

import json
import os
import re
from collections.abc import Iterable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

from allennlp.common.checks import ConfigurationError
from allennlp.common.params import _environment_variables, evaluate_snippet

from allennlp_extractive.training.config_keys import likely_meant

_IMPORT = re.compile(r"""\bimport\s*['"]([^'"\n]+)['"]""")
_DESCRIBE = """
local hidden(object, path) = std.flattenArrays([
  if !std.objectHas(object, key) then [{ path: path + [key], beside: std.objectFieldsAll(object) }]
  else if std.isObject(object[key]) then hidden(object[key], path + [key])
  else []
  for key in std.objectFieldsAll(object)
]);
{ visible: config, hidden: hidden(config, []) }
"""


class ConfigFile:
    """A jsonnet config: `visible` is what AllenNLP gets from it."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path)
        description = self._evaluate(_DESCRIBE)
        self.visible: dict[str, Any] = description["visible"]
        self._hidden = {tuple(field["path"]): field["beside"] for field in description["hidden"]}

    def check_overrides(self, overrides: dict[str, Any]) -> None:
        """Refuse an override of a hidden field, or of something inside a key that is not there."""
        for key, value in overrides.items():
            parts, settings = key.split("."), self.visible
            for depth, part in enumerate(parts):
                if depth == 0 and part not in settings:
                    self._refuse_if_hidden(parts, value)
                if not isinstance(settings, dict) or depth == len(parts) - 1:
                    break
                if part not in settings:
                    raise ConfigurationError(_nothing_to_override(parts, depth, settings, value))
                settings = settings[part]

    def check_hidden_fields(self) -> list[str]:
        """Refuse a mistyped hidden field, and return a warning for each other that has no effect.

        A field that the config reads is the user's own helper, whatever its name.
        """
        source = "\n".join(_sources(self._path.resolve(), set()))
        warnings = []
        for path, beside in self._hidden.items():
            name, place = path[-1], ".".join(path)
            if re.search(rf"\.{re.escape(name)}\b", source) or self._is_read(path):
                continue
            if meant := likely_meant(name, set(beside) - {name}):
                colons = "::" if (*path[:-1], meant) in self._hidden else ":"
                raise ConfigurationError(
                    f"{self._path}: nothing reads the hidden field '{place}'. "
                    f"Did you mean '{meant}{colons}'? If not, remove it or make it a `local`."
                )
            warnings.append(
                f"the hidden field '{place}' has no effect, because nothing in {self._path} reads "
                f"it. A setting for AllenNLP takes one colon, as in trainer+: {{ num_epochs: 3 }}."
            )
        return warnings

    def _refuse_if_hidden(self, parts: Sequence[str], value: Any) -> None:
        hidden = [path[0] for path in self._hidden if len(path) == 1]
        meant = parts[0] if parts[0] in hidden else likely_meant(parts[0], [*hidden, *self.visible])
        if meant in hidden:
            inner = reduce(lambda inside, part: {part: inside}, reversed(parts[1:]), value)
            setting = f"{meant}+:: {_merging(inner)}" if isinstance(inner, dict) else None
            raise ConfigurationError(
                f"--overrides cannot set '{'.'.join(parts)}': '{meant}' is a hidden field, which "
                "is read before overrides apply. Save this as a config, and train with it: "
                f"(import {json.dumps(str(self._path.resolve()), ensure_ascii=False)}) "
                f"{{ {setting or f'{meant}:: {json.dumps(inner)}'} }}"
            )

    def _is_read(self, path: Sequence[str]) -> bool:
        """Whether the config fails once this field is an error. It finds computed names too."""
        change = f"{{ {json.dumps(path[-1])}:: error 'read' }}"
        for part in reversed(path[:-1]):
            change = f"{{ {json.dumps(part)}+: {change} }}"
        try:
            self._evaluate(f"config + {change}")
        except RuntimeError:
            return True
        return False

    def _evaluate(self, expression: str) -> Any:
        snippet = f"local config = import {json.dumps(str(self._path.resolve()))};\n{expression}"
        return json.loads(evaluate_snippet("", snippet, ext_vars=_environment_variables()))


def _merging(settings: dict[str, Any]) -> str:
    """jsonnet that adds these settings to an object, and keeps its others at every depth."""
    fields = (
        f"{key}+: {_merging(value)}" if isinstance(value, dict) else f"{key}: {json.dumps(value)}"
        for key, value in settings.items()
    )
    return f"{{ {', '.join(fields)} }}"


def _nothing_to_override(parts: Sequence[str], depth: int, known: Iterable[str], value: Any) -> str:
    problem = (
        f"--overrides cannot set '{'.'.join(parts)}': the config has no '{parts[depth]}' there"
    )
    if meant := likely_meant(parts[depth], known):
        return (
            f"{problem}. Did you mean '{'.'.join([*parts[:depth], meant, *parts[depth + 1 :]])}'?"
        )
    whole = reduce(lambda inside, part: {part: inside}, reversed(parts[depth + 1 :]), value)
    return f"{problem}. Give it whole: {json.dumps({'.'.join(parts[: depth + 1]): whole})}"


def _sources(path: Path, seen: set[Path]) -> Iterable[str]:
    """The text of a config and of all that it imports."""
    if path not in seen and path.is_file():
        seen.add(path)
        text = path.read_text(encoding="utf-8", errors="replace")
        yield text
        for name in _IMPORT.findall(text):
            yield from _sources((path.parent / name).resolve(), seen)
