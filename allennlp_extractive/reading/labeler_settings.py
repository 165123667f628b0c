"""Build one of our own labelers from its config, without AllenNLP."""

from collections.abc import Mapping
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.labelers import (
    GivenLabeler,
    GreedyRougeLabeler,
    Labeler,
    NoLabeler,
)
from allennlp_extractive.reading.rule_labeler import RuleLabeler

_LABELERS: dict[str, tuple[type[Labeler], dict[str, tuple[type, ...]]]] = {
    "given": (GivenLabeler, {}),
    "greedy_rouge": (GreedyRougeLabeler, {"max_sentences": (int,)}),
    "rules": (RuleLabeler, {"threshold": (int, float)}),
    "none": (NoLabeler, {}),
}
"""Each with the types of the arguments that need no building themselves."""


def plain_labeler(settings: Mapping[str, Any]) -> Labeler | None:
    """None if the settings hold anything else, which is for AllenNLP to build or refuse."""
    arguments = dict(settings)
    name = arguments.pop("type", "given")
    if name not in _LABELERS:
        raise InputError(f"choose from {', '.join(_LABELERS)}, or add --include-package for yours")
    kind, types = _LABELERS[name]
    is_plain = all(type(value) in types.get(key, ()) for key, value in arguments.items())
    return kind(**arguments) if is_plain else None
