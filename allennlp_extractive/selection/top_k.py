"""Greedy selection, by score alone or with redundant sentences skipped."""

import math
from typing import Optional

from allennlp.common.checks import ConfigurationError

from allennlp_extractive.selection.selector import Scores, Selector, ranked_candidates
from allennlp_extractive.selection.summary import Summary
from allennlp_extractive.text.budget import Budget, count_bytes, count_words
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.rouge.tokens import unicode_tokens


@Selector.register("top_k")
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
        self._max_skips = max_skips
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
                scores.sentences[index] < self.min_score or len(too_long) > self._max_skips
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
            if not selected and len(too_long) > self._max_skips:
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


@Selector.register("trigram_blocking")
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
            raise ConfigurationError(f"'ngram_size' is {ngram_size}; give 1 or more")
        self._ngram_size = ngram_size

    def blocking_keys(self, line: str) -> set[tuple[str, ...]]:
        tokens = unicode_tokens(line)
        return set(zip(*(tokens[i:] for i in range(self._ngram_size)), strict=False))
