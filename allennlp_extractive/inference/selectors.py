"""Choose a summary's sentences from their scores. `selection` registers these for configs."""

import copy
import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Optional

from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.scores import Scores, ranked_candidates
from allennlp_extractive.inference.set_scores import Members, best_sets_first
from allennlp_extractive.inference.standing import Draft, Group, best_groups, ranked_prose
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.text.budget import Budget, Room
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.rouge.tokens import unicode_tokens

USUAL_BUDGET = Budget(max_sentences=3)
"""The length of a summary in the papers, and of any that nothing else decides."""

NONE_FITS = "no sentence fits the budget, so the best one is given whole"


class Selector:
    """Chooses the sentences of a summary. A selector has no weights.

    It never picks a blank sentence or the same text twice (`ranked_candidates` sees to both), and
    keeps to the budget, save that it picks one sentence, with a warning, if none fits.
    """

    stand_alone = False
    """Whether its summaries are held to `standing.Draft`."""

    def select(self, document: Document, scores: Scores, budget: Budget) -> Summary:
        raise NotImplementedError

    def shortlist(self, document: Document, scores: Sequence[float], size: int) -> list[int]:
        """The sentences, best first, whose sets a model should score."""
        if self.stand_alone:
            return list(islice(ranked_prose(document, scores), size))
        return [index for index, _ in islice(ranked_candidates(document, scores), size)]


class TopK(Selector):
    """Takes the best sentences until the budget is used (Cheng & Lapata 2016, section 5).

    # Parameters

    max_skips : `int`, optional (default = `3`)
        How many sentences may be passed over as too long for the words or bytes left. Without a
        limit, a budget would be topped up with bylines; with 0, a lead baseline has no gaps.
        Sentences are always passed over until one fits.
    min_score : `float`, optional
        After the first sentence, take none that scores below this.
    stand_alone : `bool`, optional (default = `False`)
        Take only prose, each sentence with those that it leans on, and no near-copies. Such a
        group ranks by its mean score.
    """

    def __init__(
        self, max_skips: int = 3, min_score: Optional[float] = None, stand_alone: bool = False
    ) -> None:
        self.max_skips = max_skips
        self.min_score = -math.inf if min_score is None else min_score
        self.stand_alone = stand_alone

    def blocking_keys(self, line: str) -> set[tuple[str, ...]]:
        """No two sentences of a summary share one of these."""
        return set()

    def select(self, document: Document, scores: Scores, budget: Budget) -> Summary:
        filling = _Filling(self, document, scores.sentences, budget)
        if self.stand_alone:
            filling.take_standing(Draft(document))
        else:
            for index, line in ranked_candidates(document, scores.sentences):
                if filling.is_over(index):
                    break
                filling.offer(index, (index,), [line])
        return filling.summary()


class _Filling:
    """One greedy pass over a document, and the reasons why sentences were passed over."""

    def __init__(
        self, selector: TopK, document: Document, scores: Sequence[float], budget: Budget
    ) -> None:
        self._selector, self._document, self._scores = selector, document, scores
        self._limit, self._room = budget.sentence_limit(len(document.spans)), Room(budget)
        self._selected: list[int] = []
        self._too_long: list[int] = []
        self._too_needy: set[int] = set()
        """These would have fitted without the sentences that they lean on."""
        self._blocked: set[int] = set()
        self._used_keys: set[tuple[str, ...]] = set()
        self._warnings: list[str] = []

    def is_over(self, index: int) -> bool:
        """Whether to stop before this sentence."""
        return bool(self._selected) and (
            len(self._selected) == self._limit
            or self._scores[index] < self._selector.min_score
            or len(self._too_long) > self._selector.max_skips
        )

    def offer(self, index: int, group: Group, lines: list[str], *, repeats: bool = False) -> bool:
        """Take the sentence with its group, if they fit and are not redundant."""
        is_crowded = self._limit is not None and len(self._selected) + len(group) > self._limit
        if is_crowded or not self._room.fits(lines):
            if len(group) > 1:
                self._too_needy.add(index)
            else:
                self._too_long.append(index)
            return False
        keys = set().union(*map(self._selector.blocking_keys, lines))
        if repeats or not self._used_keys.isdisjoint(keys):
            self._blocked.add(index)
            return False
        if not self._selected and len(self._too_long) > self._selector.max_skips:
            self._warnings.append(
                f"the best {len(self._too_long)} sentence(s) did not fit the budget"
            )
        self._selected += group
        self._too_needy.difference_update(group)
        self._used_keys |= keys
        self._room.take(lines)
        return True

    def take_standing(self, draft: Draft) -> None:
        for index, group in self._offers(draft):
            if self.is_over(index):
                break
            lines = list(map(self._document.line, group))
            repeats = len(set(lines)) < len(lines) or any(map(draft.repeats, group))
            if self.offer(index, group, lines, repeats=repeats):
                draft.add(group)
                if len(self._selected) == self._limit:
                    break

    def _offers(self, draft: Draft) -> Iterator[tuple[int, Group]]:
        """What can stand alone; and then the rest, if nothing else could be taken or is left."""
        ranked = list(ranked_prose(draft.document, self._scores))
        yield from best_groups(draft, ranked, self._scores.__getitem__)
        if not self._selected or not (self._too_long or self._too_needy):
            passed = {*self._too_long, *self._blocked}
            yield from ((i, (i,)) for i in ranked if i not in draft.chosen and i not in passed)

    def summary(self) -> Summary:
        selected, too_long, warnings = self._selected, self._too_long, self._warnings
        blocked = len(self._blocked.difference(selected))
        if too_long and not selected:
            selected = too_long[:1]
            warnings.append(NONE_FITS)
        elif self._limit is not None and len(selected) < self._limit:
            counts = len(selected), self._limit, len(self._document.spans)
            warnings.append(shortfall(*counts, blocked, too_long, self._selector.stand_alone))
        elif self._limit is None and blocked and not too_long:
            warnings.append(f"{blocked} sentences that fit the budget were skipped as redundant")
        return Summary.of_sentences(self._document, selected, self._scores, warnings)


def shortfall(
    given: int,
    asked: int,
    available: int,
    blocked: int,
    too_long: list[int],
    stand_alone: bool = False,
) -> str:
    """The warning for a summary with fewer sentences than were allowed."""
    if given == available:
        cause = "the document has no more"
    elif blocked:
        cause = f"{blocked} were skipped as redundant"
    elif too_long:
        cause = "no more fit the word or byte budget"
    elif stand_alone:
        cause = "the rest are not prose, or cannot stand alone within the budget"
    else:
        cause = "the rest are blank, repeated, not prose or below the lowest score allowed"
    return f"{given} of the {asked} sentences allowed were chosen: {cause}"


class TrigramBlocking(TopK):
    """As `top_k`, but skips a sentence that shares a trigram with one already chosen.

    This helps on news and hurts on scientific text, where terms must recur.

    # Parameters

    ngram_size : `int`, optional (default = `3`)
    max_skips : `int`, optional (default = `3`)
    min_score : `float`, optional
    stand_alone : `bool`, optional (default = `False`)
    """

    def __init__(
        self,
        ngram_size: int = 3,
        max_skips: int = 3,
        min_score: Optional[float] = None,
        stand_alone: bool = False,
    ) -> None:
        super().__init__(max_skips, min_score, stand_alone)
        if ngram_size < 1:
            raise InputError(f"'ngram_size' is {ngram_size}; give 1 or more")
        self.ngram_size = ngram_size

    def blocking_keys(self, line: str) -> set[tuple[str, ...]]:
        tokens = unicode_tokens(line)
        return set(zip(*(tokens[i:] for i in range(self.ngram_size)), strict=False))


class BestSet(Selector):
    """Takes the set with the best score. The model needs a `set_scorer`.

    With no budget, the set's size is free. A budget is a length that someone asked for, so then
    `fallback` fills it first, and the best set with as many sentences that also fits takes its
    place. If there is none, as for a long summary, the fallback's choice stands.

    # Parameters

    fallback : `Selector`, optional (default = `top_k`)
    stand_alone : `bool`, optional (default = `False`)
        Take only a set of prose that holds all that its sentences lean on, and no near-copies.
        The fallback gets this setting too.
    """

    def __init__(self, fallback: Optional[Selector] = None, stand_alone: bool = False) -> None:
        self.fallback = fallback or TopK()
        self.stand_alone = stand_alone
        if stand_alone:
            self.fallback = copy.copy(self.fallback)
            self.fallback.stand_alone = True

    def select(self, document: Document, scores: Scores, budget: Budget) -> Summary:
        greedy = self.fallback.select(document, scores, budget) if budget else None
        sets = best_sets_first(scores.sets)
        if greedy:
            sets = (members for members in sets if len(members) == len(greedy.selected))
        allowed = _standing_sets if self.stand_alone else _sets_of_candidates
        for members, lines in allowed(document, scores, sets):
            if budget.fits(lines):
                warnings = greedy.warnings if greedy else []
                return Summary.of_sentences(document, members, scores.sentences, warnings)
        return greedy or self.fallback.select(document, scores, USUAL_BUDGET)


def _sets_of_candidates(
    document: Document, scores: Scores, sets: Iterator[Members]
) -> Iterator[tuple[Members, list[str]]]:
    ranked = ranked_candidates(document, scores.sentences)
    lines: dict[int, str] = {}  # Of the candidates, only as far down as a set has reached.
    for members in sets:
        while not all(i in lines for i in members) and (candidate := next(ranked, None)):
            lines[candidate[0]] = candidate[1]
        if all(i in lines for i in members):
            yield members, [lines[i] for i in members]


def _standing_sets(
    document: Document, scores: Scores, sets: Iterator[Members]
) -> Iterator[tuple[Members, list[str]]]:
    draft = Draft(document)
    return ((members, list(map(document.line, members))) for members in filter(draft.stands, sets))
