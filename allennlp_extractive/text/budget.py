"""How long a summary may be."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from allennlp_extractive.errors import InputError

BUDGET_KEYS = ("max_sentences", "max_words", "max_bytes", "ratio")


def count_words(text: str) -> int:
    """Count as ROUGE's word limit does: items between white space."""
    return len(text.split())


def count_bytes(text: str) -> int:
    return len(text.encode("utf-8", "surrogatepass"))


def _builtin_number(value: Any) -> Any:
    """A NumPy number as Python's own. Anything else is left for the checks."""
    if value is None or type(value) in (int, float, bool):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        # As it is printed: widened bit by bit, a float32 0.29 would be 0.28999999.
        return float(str(value) if hasattr(value, "dtype") else value)
    return value


@dataclass(frozen=True, slots=True)
class Budget:
    """Upper limits on a summary. All that are given hold, and one with none is false.

    # Parameters

    max_sentences : `int`, optional
    max_words : `int`, optional
        Items between white space.
    max_bytes : `int`, optional
        UTF-8 bytes of the summary as it is printed, the line breaks between sentences included.
    ratio : `float`, optional
        A share of the document's sentences, rounded down, but at least one.
    """

    max_sentences: int | None = None
    max_words: int | None = None
    max_bytes: int | None = None
    ratio: float | None = None

    def __post_init__(self) -> None:
        for key in BUDGET_KEYS:
            object.__setattr__(self, key, _builtin_number(getattr(self, key)))
        for key in ("max_sentences", "max_words", "max_bytes"):
            value = getattr(self, key)
            if isinstance(value, float) and value.is_integer():
                value = int(value)
                object.__setattr__(self, key, value)
            if value is not None and (type(value) is not int or value < 1):
                raise InputError(f"'{key}' is {value!r:.40}; give a whole number of 1 or more")
        ratio = self.ratio
        if ratio is not None and (type(ratio) not in (int, float) or not 0 < ratio <= 1):
            raise InputError(f"'ratio' is {ratio!r:.40}; give a number above 0 and at most 1")

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Budget":
        """Read the budget keys of a record, and ignore its other keys."""
        return cls(**{key: record.get(key) for key in BUDGET_KEYS})

    def as_record(self) -> dict[str, float]:
        """The limits that are set, under their record keys."""
        return {key: value for key in BUDGET_KEYS if (value := getattr(self, key)) is not None}

    def __bool__(self) -> bool:
        return bool(self.as_record())

    def sentence_limit(self, available: int) -> int | None:
        """The most sentences allowed from a document of `available`, or None for no limit."""
        limits = [] if self.max_sentences is None else [self.max_sentences]
        if self.ratio is not None:
            # Without the epsilon, 0.29 of 100 sentences would be 28.
            limits.append(max(1, math.floor(self.ratio * available + 1e-9)))
        return min(limits, default=None)

    def fits(self, lines: Sequence[str]) -> bool:
        """Whether a summary of these lines is within the word and byte limits."""
        if self.max_words is not None and sum(map(count_words, lines)) > self.max_words:
            return False
        return self.max_bytes is None or count_bytes("\n".join(lines)) <= self.max_bytes


class Room:
    """What is left of a budget's limits on the text, as a summary grows."""

    def __init__(self, budget: Budget) -> None:
        self._words = budget.max_words or math.inf
        self._bytes = budget.max_bytes or math.inf

    def fits(self, lines: Sequence[str]) -> bool:
        text = "\n".join(lines)
        return count_words(text) <= self._words and count_bytes(text) <= self._bytes

    def take(self, lines: Sequence[str]) -> None:
        text = "\n".join(lines) + "\n"
        self._words -= count_words(text)
        self._bytes -= count_bytes(text)
