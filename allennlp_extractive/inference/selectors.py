"""Choose a summary's sentences from their scores. `selection` registers these for configs."""

import math
from typing import Optional

from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.scores import Scores, ranked_candidates
from allennlp_extractive.inference.set_scores import best_sets_first
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.text.budget import Budget, count_bytes, count_words
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.rouge.tokens import unicode_tokens

USUAL_BUDGET = Budget(max_sentences=3)
"""The length of a summary in the papers, and of any that nothing else decides."""


class Selector:
    """Chooses the sentences of a summary. A selector has no weights.

    It never picks a blank sentence or the same text twice (`ranked_candidates` sees to both), and
    keeps to the budget, save that it picks one sentence, with a warning, if none fits.
    """

    def select(self, document: Document, scores: Scores, budget: Budget) -> Summary:
        raise NotImplementedError


class TopK(Selector):
    """Takes the best sentences until the budget is used (Cheng & Lapata 2016, section 5).

    # Parameters

    max_skips : `int`, optional (default = `3`)
        How many sentences may be passed over as too long for the words or bytes left. Without a
        limit, a budget would be topped up with bylines; with 0, a lead baseline has no gaps.
        Sentences are always passed over until one fits.
    min_score : `float`, optional
        After the first sentence, take none that scores below this.
    """

    def __init__(self, max_skips: int = 3, min_score: Optional[float] = None) -> None:
        self.max_skips = max_skips
        self.min_score = -math.inf if min_score is None else min_score

    def blocking_keys(self, line: str) -> set[tuple[str, ...]]:
        """No two sentences of a summary share one of these."""
        return set()

    def select(self, document: Document, scores: Scores, budget: Budget) -> Summary:
        limit = budget.sentence_limit(len(document.spans))
        words_left = budget.max_words or math.inf
        bytes_left = (budget.max_bytes or math.inf) + 1  # The last line has no line break.
        selected: list[int] = []
        too_long: list[int] = []
        used_keys: set[tuple[str, ...]] = set()
        warnings: list[str] = []
        blocked = 0
        for index, line in ranked_candidates(document, scores.sentences):
            if selected and (
                scores.sentences[index] < self.min_score or len(too_long) > self.max_skips
            ):
                break
            words, size = count_words(line), count_bytes(line) + 1
            if words > words_left or size > bytes_left:
                too_long.append(index)
                continue
            keys = self.blocking_keys(line)
            if not used_keys.isdisjoint(keys):
                blocked += 1
                continue
            if not selected and len(too_long) > self.max_skips:
                warnings.append(f"the best {len(too_long)} sentence(s) did not fit the budget")
            selected.append(index)
            used_keys |= keys
            words_left -= words
            bytes_left -= size
            if len(selected) == limit:
                break

        if too_long and not selected:
            selected = too_long[:1]
            warnings.append("no sentence fits the budget, so the best one is given whole")
        elif limit is not None and len(selected) < limit:
            warnings.append(shortfall(len(selected), limit, len(document.spans), blocked, too_long))
        elif limit is None and blocked and not too_long:
            warnings.append(f"{blocked} sentences that fit the budget were skipped as redundant")
        return Summary.of_sentences(document, selected, scores.sentences, warnings)


def shortfall(given: int, asked: int, available: int, blocked: int, too_long: list[int]) -> str:
    """The warning for a summary with fewer sentences than were allowed."""
    if given == available:
        cause = "the document has no more"
    elif blocked:
        cause = f"{blocked} were skipped as redundant"
    elif too_long:
        cause = "no more fit the word or byte budget"
    else:
        cause = "the rest are blank, repeated or below the lowest score allowed"
    return f"{given} of the {asked} sentences allowed were chosen: {cause}"


class TrigramBlocking(TopK):
    """As `top_k`, but skips a sentence that shares a trigram with one already chosen.

    This helps on news and hurts on scientific text, where terms must recur.

    # Parameters

    ngram_size : `int`, optional (default = `3`)
    max_skips : `int`, optional (default = `3`)
    min_score : `float`, optional
    """

    def __init__(
        self, ngram_size: int = 3, max_skips: int = 3, min_score: Optional[float] = None
    ) -> None:
        super().__init__(max_skips, min_score)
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
    """

    def __init__(self, fallback: Optional[Selector] = None) -> None:
        self.fallback = fallback or TopK()

    def select(self, document: Document, scores: Scores, budget: Budget) -> Summary:
        greedy = self.fallback.select(document, scores, budget) if budget else None
        ranked = ranked_candidates(document, scores.sentences)
        lines: dict[int, str] = {}  # Of the candidates, only as far down as a set has reached.
        for members in best_sets_first(scores.sets):
            if greedy and len(members) != len(greedy.selected):
                continue
            while not all(i in lines for i in members) and (candidate := next(ranked, None)):
                lines[candidate[0]] = candidate[1]
            if all(i in lines for i in members) and budget.fits([lines[i] for i in members]):
                warnings = greedy.warnings if greedy else []
                return Summary.of_sentences(document, members, scores.sentences, warnings)
        return greedy or self.fallback.select(document, scores, USUAL_BUDGET)
