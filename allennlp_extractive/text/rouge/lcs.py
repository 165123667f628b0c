"""Longest common subsequences, with a whole column of the table in one integer.

This is the bit-vector method of Crochemore et al. (2001). After some summary tokens, bit `i` of
the column is 0 where reference token `i` lengthens the subsequence.
"""

from collections.abc import Iterable, Sequence


def lcs_length(reference: Sequence[str], summary: Sequence[str]) -> int:
    positions = _positions(reference)
    everything = column = (1 << len(reference)) - 1
    for matches in filter(None, map(positions.get, summary)):
        gains = column & matches
        column = ((column + gains) | (column - gains)) & everything
    return len(reference) - column.bit_count()


def union_lcs(reference: Sequence[str], sentences: Iterable[Sequence[str]]) -> list[str]:
    """The tokens of `reference` that are in its LCS with any of `sentences` (Lin 2004, 3.2).

    Of equally long subsequences, this finds the one that ROUGE-1.5.5 and rouge-score do: going
    back from the end, take a match, or else drop the reference token unless that costs length.
    """
    positions = _positions(reference)
    everything = (1 << len(reference)) - 1
    union = 0
    for sentence in sentences:
        column = everything
        steps = []
        for token in sentence:
            if matches := positions.get(token, 0):
                gains = column & matches
                column = ((column + gains) | (column - gains)) & everything
            steps.append((matches, column))

        in_play = everything
        for matches, column in reversed(steps):
            stops = (matches | ~column) & in_play
            if not stops:
                break
            last = 1 << (stops.bit_length() - 1)
            if matches & last:
                union |= last
                in_play = last - 1
            else:
                in_play = 2 * last - 1
    return [token for index, token in enumerate(reference) if union >> index & 1]


def _positions(tokens: Sequence[str]) -> dict[str, int]:
    positions: dict[str, int] = {}
    for index, token in enumerate(tokens):
        positions[token] = positions.get(token, 0) | 1 << index
    return positions
