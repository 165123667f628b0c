"""Choose the sentences that cover a forecast of the reference."""

import heapq
import math
from collections.abc import Callable, Iterable

import numpy as np

from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.coverage import Coverage, ReferenceForecast
from allennlp_extractive.inference.scores import Scores
from allennlp_extractive.inference.selectors import Selector, shortfall
from allennlp_extractive.inference.standing import Draft
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.text.budget import Budget, Room
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.relevance import Relevance

_REACH_WEIGHTS = np.array([0.1, 0.3, 0.3, 0.3])
"""Of the relevance of a sentence, and of ever longer passages around it."""
_LEAST_RELEVANCE = 0.05
_NARROW_SHARE, _LEAST_FOCUS = 0.01, 0.1
"""All of `focus` holds for a summary of up to this share of the document. A longer one has room for
the answer's context, so its focus falls to the second number, as a share too."""
_FREE_WORDS = 20
"""Added to each sentence's cost when only sentences are counted, and so words cost little."""
_TOP_UP = 0.6
"""A budget's last words go to no sentence worth under this share of one that did not fit."""
_BESIDE_THE_POINT = 0.3
"""Without a budget, an answer ends before a sentence worth under this share of its best."""
_LONGEST_SHARE = 1 / 3
_LONGEST_KNOWN = 10_000
"""Words. The forecast's length grows no further in a longer document, so the search adds to it."""
_STALE = 0.98
"""A sentence this near the best is taken. That bounds how often any is valued again."""


class Cover(Selector):
    """Adds the sentence with the most expected new ROUGE hits for its length, and repeats.

        hits = new words + bigram_weight * new bigrams
        value = relevance ^ focus * hits / (words + sentence_cost)

    What the summary has already counts for less, so it does not repeat itself. With no budget it is
    about as long as the forecast. A sentence's score is its value at the start; the best has 1.
    A sentence that has most of a question's words is taken first, whatever the forecast.

    # Parameters

    bigram_weight : `float`, optional (default = `2.0`)
    sentence_cost : `float`, optional (default = `6.0`)
        In words. It keeps out fragments.
    focus : `float`, optional (default = `2.0`)
        How far a question outweighs the forecast, which knows the question too.
    stand_alone : `bool`, optional (default = `True`)
        Take a sentence together with any that it leans on, as the other selectors can.
    """

    def __init__(
        self,
        bigram_weight: float = 2.0,
        sentence_cost: float = 6.0,
        focus: float = 2.0,
        stand_alone: bool = True,
    ) -> None:
        if min(bigram_weight, focus) < 0 or sentence_cost <= 0:
            raise InputError("give 'bigram_weight' and 'focus' from 0, and 'sentence_cost' above 0")
        self.bigram_weight, self.sentence_cost = bigram_weight, sentence_cost
        self.focus, self.stand_alone = focus, stand_alone

    def select(self, document: Document, scores: Scores, budget: Budget) -> Summary:
        if scores.forecast is None:
            raise InputError("the 'cover' selector needs a model with the 'forecast' extractor")
        coverage = Coverage(scores.forecast, self.bigram_weight)
        cost = self.sentence_cost + _FREE_WORDS * (bool(budget) and not budget.limits_size)
        length = math.inf if budget else _own_length(document, scores.forecast, coverage)
        weights = np.ones(len(coverage.words))
        if scores.relevance and scores.relevance.found:
            share = _share(document, budget) if budget else length / coverage.words.sum()
            weights = self._weights(scores.relevance, share) * _bearing(document, scores.relevance)
            weights = weights[: len(coverage.words)]
        search = _Search(document, budget, coverage, weights, cost)
        if budget.limits_size and not weights.all():
            search.least = math.ulp(0)  # Room that is left is not filled from other subjects.
        if not budget:
            search.length = length
            if scores.relevance and scores.relevance.found:
                search.least = _BESIDE_THE_POINT * max(search.first_values)
        if scores.relevance:
            search.start_with(scores.relevance.answers, self.stand_alone)
        warnings = search.run(self.stand_alone)
        best = max(search.first_values) or 1
        values = [value / best for value in search.first_values]
        values += [0.0] * (len(document.spans) - len(values))
        warnings += scores.relevance.warnings if scores.relevance else []
        return Summary.of_sentences(document, search.chosen, values, warnings)

    def _weights(self, relevance: Relevance, share: float) -> np.ndarray:
        narrowness = max(_LEAST_FOCUS, (_NARROW_SHARE / max(share, _NARROW_SHARE)) ** 1.5)
        return (relevance.scores @ _REACH_WEIGHTS + _LEAST_RELEVANCE) ** (self.focus * narrowness)


def _bearing(document: Document, relevance: Relevance) -> np.ndarray:
    """For each sentence, whether its own document of a cluster has any of the question's words."""
    sizes = [len(member.spans) for member in document.members or [document]]
    member = np.arange(len(sizes)).repeat(sizes)
    return np.bincount(member, relevance.scores[:, 0])[member] > 0


def _share(document: Document, budget: Budget) -> float:
    """Of the document, that which the budget allows."""
    sentences = len(document.spans)
    shares = (limit / max(1, measure(document.text)) for measure, limit in budget.measures())
    return min([(budget.sentence_limit(sentences) or sentences) / sentences, *shares])


def _own_length(document: Document, forecast: ReferenceForecast, coverage: Coverage) -> float:
    """In words. A cluster's forecast is for one of its documents."""
    words, documents = coverage.words.sum(), len(document.members) or 1
    growth = min(documents, 10) ** 0.5 * max(1, words / documents / _LONGEST_KNOWN) ** 0.4
    return min(forecast.words * growth, _LONGEST_SHARE * words)


class _Search:
    """A lazy greedy search: a value only falls, so only the best needs to be valued again."""

    def __init__(
        self,
        document: Document,
        budget: Budget,
        coverage: Coverage,
        weights: np.ndarray,
        cost: float,
    ) -> None:
        self._document, self._coverage, self._cost = document, coverage, cost
        self._weights, self._words = weights.tolist(), coverage.words.tolist()
        self._draft, self._room = Draft(document), Room(budget)
        self._limit = budget.sentence_limit(len(document.spans))
        self._too_long: list[int] = []
        self._repeats = 0
        self.first_values = (weights * coverage.all_gains() / (coverage.words + cost)).tolist()
        self.chosen: list[int] = []
        self.length = math.inf
        """The words that are left of a length to aim at, which unlike a budget may be passed."""
        self.least = 0.0

    def start_with(self, answers: Iterable[int], stand_alone: bool) -> None:
        """Take the best of these that fits, even if what it leans on does not."""
        allowed = set(self._draft.candidates).intersection(range(len(self._words)), answers)
        for index in sorted(sorted(allowed), key=self.first_values.__getitem__, reverse=True):
            whole = self._draft.group(index) if stand_alone else None
            for group in filter(None, (whole, (index,))):
                has_room = self._limit is None or len(group) <= self._limit
                if has_room and group[-1] < len(self._words) and self._fits(group):
                    self._take(group)
                    return

    def run(self, stand_alone: bool) -> list[str]:
        """Fill `chosen`, and return the warnings."""
        candidates = [index for index in self._draft.candidates if index < len(self._words)]
        if stand_alone:
            self._fill(candidates, self._draft.group)
        is_open = self.length == math.inf and (self._limit is not None or not self._too_long)
        if not stand_alone or not self.chosen or (is_open and len(self.chosen) != self._limit):
            self._fill(candidates, lambda index: (index,))
        if not self.chosen:
            self.chosen = [max(candidates or [0], key=self.first_values.__getitem__)]
            return ["no sentence fits the budget, so the best one is given whole"]
        if self._limit is not None and len(self.chosen) < self._limit:
            counts = len(self.chosen), self._limit, len(self._document.spans)
            return [shortfall(*counts, self._repeats, self._too_long)]
        return []

    def _fill(
        self, candidates: Iterable[int], group_of: Callable[[int], tuple[int, ...] | None]
    ) -> None:
        heap = [(-self.first_values[index], index) for index in candidates]
        heapq.heapify(heap)
        taken, least = set(self.chosen), self.least
        self._too_long, self._repeats = [], 0
        while (
            heap and len(self.chosen) != self._limit and not (self.chosen and -heap[0][0] < least)
        ):
            _, index = heapq.heappop(heap)
            if index in taken or (self._too_long and not self._fits((index,))):
                continue
            if (group := group_of(index)) is None or group[-1] >= len(self._words):
                continue
            value = self._value(index, group)
            if heap and value < -_STALE * heap[0][0]:
                heapq.heappush(heap, (-value, index))
            elif self._limit is not None and len(self.chosen) + len(group) > self._limit:
                continue
            elif not self._fits(group):
                self._too_long.append(index)
                least = max(least, _TOP_UP * value) if self.chosen else least
            elif any(map(self._draft.repeats, group)):
                self._repeats += 1
            elif value >= least or not self.chosen:
                self._take(group)
                taken.update(group)

    def _value(self, index: int, group: tuple[int, ...]) -> float:
        """The sentences that it leans on count too, but cannot raise it above its own value."""
        gains = {member: self._weights[member] * self._coverage.gain(member) for member in group}
        together = sum(gains.values()) / (sum(self._words[i] for i in group) + self._cost)
        return min(together, gains[index] / (self._words[index] + self._cost))

    def _lines(self, group: tuple[int, ...]) -> list[str]:
        return [self._document.line(index) for index in group]

    def _fits(self, group: tuple[int, ...]) -> bool:
        if self.length == math.inf:
            return self._room.fits(self._lines(group))
        return not self.chosen or sum(self._words[index] for index in group) < 2 * self.length

    def _take(self, group: tuple[int, ...]) -> None:
        self._room.take(self._lines(group))
        self._draft.add(group)
        self.chosen += group
        for index in group:
            self._coverage.add(index)
            self.length -= self._words[index]
