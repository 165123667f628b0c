"""Longest common subsequences, with a whole column of the table in one integer.

This is the bit-vector method of Crochemore et al. (2001). After some summary tokens, bit `i` of
the column is 0 where reference token `i` lengthens the subsequence.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import compress
from math import isqrt

_MOST_BITS = 2**30
"""Held at a time in columns, and again in masks (128 MB), however long a sentence is."""

_LONGEST_WITH_ALL_MASKS = 4096

_Masks = Callable[[str], int | None]
"""For a token, the bits of the positions at which a reference has it."""


def lcs_length(reference: Sequence[str], summary: Sequence[str]) -> int:
    everything = (1 << len(reference)) - 1
    column = _advance(everything, summary, _masks(reference), everything)
    return len(reference) - column.bit_count()


def union_lcs(reference: Sequence[str], sentences: Iterable[Sequence[str]]) -> list[str]:
    """The tokens of `reference` that are in its LCS with any of `sentences` (Lin 2004, 3.2).

    Of equally long subsequences, this finds the one that ROUGE-1.5.5 and rouge-score do: going
    back from the end, take a match, or else drop the reference token unless that costs length.
    """
    masks, union = _masks(reference), 0
    for sentence in sentences:
        union |= _subsequence(len(reference), masks, sentence)
    return _tokens_at(union, reference)


class SentenceIndex:
    """A long summary's distinct sentences, by the tokens that they have.

    `union_lcs` compares a reference sentence with every sentence. But only one that has a token
    can add it to the union, a common token is added after a few tries, and a rare one is in few
    sentences. So on prose the same union is found in a few comparisons for each token.
    """

    def __init__(self, sentences: Iterable[Sequence[str]]) -> None:
        self._sentences = list(dict.fromkeys(map(tuple, sentences)))
        self._with: dict[str, list[int]] = defaultdict(list)
        for index, sentence in enumerate(self._sentences):
            for token in set(sentence):
                self._with[token].append(index)

    def count_unions(
        self, references: Iterable[Sequence[str]], enough: Mapping[str, int]
    ) -> Counter[str]:
        """The tokens of each sentence's `union_lcs`. A count is exact until it is `enough`."""
        found: Counter[str] = Counter()
        for reference, repeats in Counter(map(tuple, references)).items():
            wanted = {t for t in reference if t in self._with and found[t] < enough[t]}
            for token in self._union(reference, wanted):
                found[token] += repeats
        return found

    def _union(self, reference: Sequence[str], wanted: set[str]) -> list[str]:
        masks, union = _masks(reference), 0
        tried: set[int] = set()
        for token in sorted(wanted, key=lambda token: len(self._with[token])):
            places = masks(token) or 0
            for index in self._with[token]:
                if index not in tried:
                    if union & places == places:
                        break
                    tried.add(index)
                    union |= _subsequence(len(reference), masks, self._sentences[index])
        return _tokens_at(union, reference)


def _subsequence(length: int, masks: _Masks, sentence: Sequence[str]) -> int:
    """The bits of the reference's tokens that are in its LCS with the sentence."""
    in_play = everything = (1 << length) - 1
    if length * len(sentence) <= _MOST_BITS:
        steps: Iterable[tuple[int, int]] = reversed(_steps(everything, sentence, masks, everything))
    else:
        steps = _steps_from_checkpoints(sentence, masks, everything)
    found = 0
    for matches, column in steps:
        stops = (matches | ~column) & in_play
        if not stops:
            break
        last = 1 << (stops.bit_length() - 1)
        if matches & last:
            found |= last
            in_play = last - 1
        else:
            in_play = 2 * last - 1
    return found


def _advance(column: int, tokens: Sequence[str], masks: _Masks, everything: int) -> int:
    for matches in filter(None, map(masks, tokens)):
        gains = column & matches
        column = ((column + gains) | (column - gains)) & everything
    return column


def _steps(
    column: int, tokens: Sequence[str], masks: _Masks, everything: int
) -> list[tuple[int, int]]:
    """As `_advance`, keeping each token's mask and the column after it."""
    steps = []
    for matches in map(masks, tokens):
        if matches:
            gains = column & matches
            column = ((column + gains) | (column - gains)) & everything
        steps.append((matches or 0, column))
    return steps


def _steps_from_checkpoints(
    tokens: Sequence[str], masks: _Masks, everything: int
) -> Iterator[tuple[int, int]]:
    """The steps, last first, with only a column for each block kept and the rest computed again."""
    size = isqrt(len(tokens))
    blocks = [tokens[start : start + size] for start in range(0, len(tokens), size)]
    columns = [everything]
    for block in blocks[:-1]:
        columns.append(_advance(columns[-1], block, masks, everything))
    for block in reversed(blocks):
        yield from reversed(_steps(columns.pop(), block, masks, everything))


def _masks(reference: Sequence[str]) -> _Masks:
    if len(reference) <= _LONGEST_WITH_ALL_MASKS:
        masks: dict[str, int] = {}
        for index, token in enumerate(reference):
            masks[token] = masks.get(token, 0) | 1 << index
        return masks.get

    positions = defaultdict(list)
    for index, token in enumerate(reference):
        positions[token].append(index)

    @lru_cache(_MOST_BITS // len(reference))
    def mask(token: str) -> int:
        bits = bytearray(len(reference) // 8 + 1)
        for index in positions[token]:
            bits[index // 8] |= 1 << index % 8
        return int.from_bytes(bits, "little")

    return lambda token: mask(token) if token in positions else None


def _tokens_at(bits: int, reference: Sequence[str]) -> list[str]:
    return list(compress(reference, map("1".__eq__, reversed(f"{bits:b}"))))
