"""Several corpora as one, each with a name and a weight."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from allennlp.common.checks import ConfigurationError

from allennlp_extractive.errors import InputError
from allennlp_extractive.text.budget import Budget

_LIMITS = ("max_sentences", "max_words", "max_bytes", "ratio")
_KEYS = ("path", "weight", *_LIMITS)


@dataclass(frozen=True)
class Corpus:
    """
    # Parameters

    path : `str`
    name : `str`
        Empty unless it is part of a mix.
    weight : `float`
        How often a document is read in an epoch. At 0.25 every fourth is read, at 2 each twice.
    budget : `Budget`
        For its records that have none: validation summaries are held to it.
    """

    path: str
    name: str = ""
    weight: float = 1.0
    budget: Budget = field(default_factory=Budget)

    def copies(self, index: int) -> int:
        """How often the record with this number is read. The first always is."""
        return math.ceil((index + 1) * self.weight - 1e-9) - math.ceil(index * self.weight - 1e-9)


def corpora(data_path: Any) -> list[Corpus]:
    """From a config's data path: one path, a list, or `{NAME: PATH or {path, weight, ...}}`."""
    if not isinstance(data_path, Mapping):
        is_list = isinstance(data_path, list)
        return [Corpus(",".join(map(str, data_path)) if is_list else str(data_path))]
    mix = [_corpus(name, settings) for name, settings in data_path.items()]
    if not any(corpus.weight for corpus in mix):
        raise ConfigurationError("the mix has no corpus with a weight above 0")
    return [corpus for corpus in mix if corpus.weight]


def _corpus(name: str, settings: Any) -> Corpus:
    settings = {"path": settings} if isinstance(settings, str) else settings
    if not isinstance(settings, Mapping) or not isinstance(settings.get("path"), str):
        raise ConfigurationError(
            f"the corpus '{name}' has no path; give {{path: ..., weight: ...}}"
        )
    if unknown := sorted(settings.keys() - set(_KEYS)):
        raise ConfigurationError(f"the corpus '{name}' has {unknown}; its keys are {_KEYS}")
    weight = settings.get("weight", 1)
    if type(weight) not in (int, float) or not 0 <= weight < math.inf:
        raise ConfigurationError(f"the weight of '{name}' is {weight!r}; give a number from 0 up")
    try:
        budget = Budget.from_record(settings)
    except InputError as error:
        raise ConfigurationError(f"in the corpus '{name}', {error}") from None
    return Corpus(settings["path"], name, weight, budget)
