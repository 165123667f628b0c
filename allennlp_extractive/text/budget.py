"""How long a summary may be."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral, Real
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.text.scripts import HAN_OR_KANA, THAI_OR_KIN, UNSPACED_LETTER

BUDGET_KEYS = ("max_sentences", "max_words", "max_bytes", "ratio")
"""The record keys of which a bad value is an error."""

LENIENT_BUDGET_KEYS = ("max_characters", "max_tokens")
"""A record may hold these for another purpose, so a bad value gives only a warning."""

LIMIT_KEYS = (*BUDGET_KEYS, *LENIENT_BUDGET_KEYS)
_WHOLE_KEYS = tuple(key for key in LIMIT_KEYS if key != "ratio")

_has_unspaced = re.compile(UNSPACED_LETTER).search
_unspaced_words = re.compile(
    rf"{HAN_OR_KANA}|{THAI_OR_KIN}{{1,4}}|(?:(?!{UNSPACED_LETTER})\w)+"
).findall


def count_words(text: str) -> int:
    """Items between white space, as in ROUGE's word limit, unless the script has no spaces.

    A Chinese character or a kana is a word, as in a word processor. So are every four characters
    of Thai, Lao, Burmese or Khmer, which is about the length of their words.
    """
    if text.isascii() or not _has_unspaced(text):
        return len(text.split())
    return sum(len(_unspaced_words(item)) if _has_unspaced(item) else 1 for item in text.split())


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
        As `count_words` counts.
    max_bytes : `int`, optional
        UTF-8 bytes of the summary as it is printed, the line breaks between sentences included.
    ratio : `float`, optional
        A share of the document's sentences, rounded down, but at least one.
    max_characters : `int`, optional
        Code points of the summary as it is printed.
    max_tokens : `int`, optional
        The `tokenizer`'s count of the summary as it is printed.
    tokenizer : `Callable[[str], int]`, optional
        Such as a `TokenCounter`. It is no limit by itself.
    """

    max_sentences: int | None = None
    max_words: int | None = None
    max_bytes: int | None = None
    ratio: float | None = None
    max_characters: int | None = None
    max_tokens: int | None = None
    tokenizer: Callable[[str], int] | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        for key in LIMIT_KEYS:
            object.__setattr__(self, key, _builtin_number(getattr(self, key)))
        for key in _WHOLE_KEYS:
            value = getattr(self, key)
            if isinstance(value, float) and value.is_integer():
                value = int(value)
                object.__setattr__(self, key, value)
            if value is not None and (type(value) is not int or value < 1):
                raise InputError(f"'{key}' is {value!r:.40}; give a whole number of 1 or more")
        ratio = self.ratio
        if ratio is not None and (type(ratio) not in (int, float) or not 0 < ratio <= 1):
            raise InputError(f"'ratio' is {ratio!r:.40}; give a number above 0 and at most 1")
        if self.max_tokens is not None and self.tokenizer is None:
            raise InputError(
                "'max_tokens' needs a tokenizer; give --tokenizer, or `tokenizer` in Python"
            )

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Budget":
        """Read the `BUDGET_KEYS` of a record, and ignore its other keys."""
        return cls(**{key: record.get(key) for key in BUDGET_KEYS})

    def as_record(self) -> dict[str, float]:
        """The limits that are set, under their record keys."""
        return {key: value for key in LIMIT_KEYS if (value := getattr(self, key)) is not None}

    def __bool__(self) -> bool:
        return bool(self.as_record())

    def sentence_limit(self, available: int) -> int | None:
        """The most sentences allowed from a document of `available`, or None for no limit."""
        limits = [] if self.max_sentences is None else [self.max_sentences]
        if self.ratio is not None:
            # Without the epsilon, 0.29 of 100 sentences would be 28.
            limits.append(max(1, math.floor(self.ratio * available + 1e-9)))
        return min(limits, default=None)

    @property
    def limits_size(self) -> bool:
        """Whether it limits the text, and not only the number of sentences."""
        return bool(self.max_words or self.max_bytes or self.max_characters or self.max_tokens)

    def measures(self) -> list[tuple[Callable[[str], int], int]]:
        """For each limit on the text: how to measure a text, and the most allowed."""
        pairs: Any = (
            (count_words, self.max_words),
            (count_bytes, self.max_bytes),
            (len, self.max_characters),
            (self.tokenizer, self.max_tokens),
        )
        return [(measure, limit) for measure, limit in pairs if limit is not None]

    def fits(self, lines: Sequence[str]) -> bool:
        """Whether a summary of these lines is within every limit on its text."""
        text = "\n".join(lines)
        return all(measure(text) <= limit for measure, limit in self.measures())

    def in_bytes(self, text: str) -> "Budget":
        """With characters and tokens as bytes, at this text's rate, for an integer program."""
        if not (self.max_characters or self.max_tokens):
            return self
        others = replace(self, max_words=None).measures()
        size = min(limit * count_bytes(text) // max(1, measure(text)) for measure, limit in others)
        return replace(self, max_bytes=max(1, size), max_characters=None, max_tokens=None)


class Room:
    """What is left of a budget's limits on the text, as a summary grows.

    Each line is measured once, with its line break. A tokenizer may count the joined lines a little
    differently, so `inference.finishing` has the last word.
    """

    def __init__(self, budget: Budget) -> None:
        measures = budget.measures()
        self._measures = [measure for measure, _ in measures]
        self._left = [limit for _, limit in measures]

    def fits(self, lines: Sequence[str]) -> bool:
        text = "\n".join(lines)
        return all(m(text) <= left for m, left in zip(self._measures, self._left, strict=True))

    def take(self, lines: Sequence[str]) -> None:
        text = "\n".join(lines) + "\n"
        self._left = [left - m(text) for m, left in zip(self._measures, self._left, strict=True)]
