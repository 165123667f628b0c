"""The length limits under which papers report ROUGE, cut as ROUGE-1.5.5 cuts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from allennlp_extractive.text.budget import count_bytes

_ASCII_SPACE = " \t\n\r\f\v"
_gap = re.compile(f"[{_ASCII_SPACE}]+")


@dataclass(frozen=True, slots=True)
class Protocol:
    """A limit on summary and references alike: the script's `-b` or `-l`, or neither."""

    max_bytes: int | None = None
    max_words: int | None = None

    @property
    def is_limited(self) -> bool:
        return self.max_bytes is not None or self.max_words is not None

    @property
    def measure(self) -> Literal["recall", "f1"]:
        """The field of a `Score` that is reported under this protocol."""
        return "recall" if self.is_limited else "f1"

    def cut(self, sentences: Sequence[str]) -> Sequence[str]:
        """The sentences up to the limit. What separates two sentences is not counted."""
        if self.max_bytes is not None:
            return _cut_bytes(sentences, self.max_bytes)
        if self.max_words is not None:
            return _cut_words(sentences, self.max_words)
        return sentences

    def cut_for_lcs(self, sentences: Sequence[str]) -> Sequence[str]:
        """The sentences that ROUGE-L reads.

        Under a byte limit the script forgets to add up the lengths here, and stops only at a
        sentence that reaches the limit by itself. Published scores depend on that.
        """
        if (limit := self.max_bytes) is None:
            return self.cut(sentences)
        short = list(takewhile(lambda sentence: count_bytes(sentence) < limit, sentences))
        return short + _cut_bytes(sentences[len(short) :], limit)


PROTOCOLS = {
    "full": Protocol(),
    "75-bytes": Protocol(max_bytes=75),
    "275-bytes": Protocol(max_bytes=275),
    "100-words": Protocol(max_words=100),
}


def _cut_bytes(sentences: Sequence[str], room: int) -> list[str]:
    kept = []
    for sentence in sentences:
        encoded = sentence.encode("utf-8", "surrogatepass")
        if len(encoded) >= room:
            kept.append(encoded[:room].decode("utf-8", "ignore"))
            break
        kept.append(sentence)
        room -= len(encoded)
    return kept


def _cut_words(sentences: Sequence[str], room: int) -> list[str]:
    kept = []
    for sentence in sentences:
        # As Perl splits: at ASCII white space only, and an indent counts as one empty word.
        trimmed = sentence.rstrip(_ASCII_SPACE)
        words = _gap.split(trimmed) if trimmed else []
        if len(words) >= room:
            kept.append(" ".join(words[:room]))
            break
        kept.append(sentence)
        room -= len(words)
    return kept
