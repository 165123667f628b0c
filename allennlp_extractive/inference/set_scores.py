"""The scores of all small sets of a document's best sentences."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations

import numpy as np

Members = tuple[int, ...]


def small_sets(candidates: int, max_size: int) -> list[Members]:
    """Each set of 1 to `max_size` places among the candidates, in the scores' order."""
    sizes = range(1, max_size + 1)
    return [places for size in sizes for places in combinations(range(candidates), size)]


class SetScores(Mapping[Members, float]):
    """Scores by sentence indices. A set is spelt out only when reached: mostly, the first wins.

    # Parameters

    candidates : `Sequence[int]`
        Sentence indices. A short document has fewer than there are places.
    sets : `Sequence[Members]`
        From `small_sets`.
    scores : `np.ndarray`
        Shape `(sets,)`.
    """

    def __init__(
        self, candidates: Sequence[int], sets: Sequence[Members], scores: np.ndarray
    ) -> None:
        self._candidates, self._sets, self._scores = candidates, sets, scores

    def best_first(self) -> Iterator[tuple[Members, float]]:
        """The sets that the document can fill. A tie goes to the earlier of `sets`."""
        for index in (-self._scores).argsort(kind="stable"):
            places = self._sets[index]
            if places[-1] < len(self._candidates):
                yield tuple(self._candidates[k] for k in places), float(self._scores[index])

    @cached_property
    def _by_members(self) -> dict[Members, float]:
        return dict(self.best_first())

    def __getitem__(self, members: Members) -> float:
        return self._by_members[members]

    def __iter__(self) -> Iterator[Members]:
        return iter(self._by_members)

    def __len__(self) -> int:
        return len(self._by_members)

    def __bool__(self) -> bool:
        return bool(self._candidates)


def best_sets_first(sets: Mapping[Members, float]) -> Iterator[Members]:
    if isinstance(sets, SetScores):
        return (members for members, _ in sets.best_first())
    return iter(sorted(sets, key=sets.__getitem__, reverse=True))
