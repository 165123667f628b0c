"""Choose among the sets that the model has scored."""

from itertools import takewhile
from typing import Optional

from allennlp.common.checks import ConfigurationError

from allennlp_extractive.selection.selector import Scores, Selector, ranked_candidates
from allennlp_extractive.selection.summary import Summary
from allennlp_extractive.selection.top_k import TopK
from allennlp_extractive.text.budget import Budget
from allennlp_extractive.text.document import Document


@Selector.register("best_set")
class BestSet(Selector):
    """Takes the set with the best score. The model needs a `set_scorer`.

    With no budget, the set's size is free. A budget is a length that someone asked for, so then
    `fallback` fills it first, and the best set with as many sentences that also fits takes its
    place. If there is none, as for a long summary, the fallback's choice stands.

    # Parameters

    fallback : `Selector`, optional (default = `top_k`)
    """

    def __init__(self, fallback: Optional[Selector] = None) -> None:
        self._fallback = fallback or TopK()

    def select(self, document: Document, scores: Scores, budget: Budget) -> Summary:
        if not scores.sets:
            raise ConfigurationError("the 'best_set' selector needs a model with a 'set_scorer'")
        greedy = self._fallback.select(document, scores, budget) if budget else None
        lowest = min(scores.sentences[index] for index in set().union(*scores.sets))
        ranked = ranked_candidates(document, scores.sentences)
        lines = dict(takewhile(lambda pair: scores.sentences[pair[0]] >= lowest, ranked))
        for members in sorted(scores.sets, key=scores.sets.__getitem__, reverse=True):
            if greedy and len(members) != len(greedy.selected):
                continue
            if all(i in lines for i in members) and budget.fits([lines[i] for i in members]):
                warnings = greedy.warnings if greedy else []
                return Summary.of_sentences(document, members, scores.sentences, warnings)
        return greedy or self._fallback.select(document, scores, Budget(max_sentences=3))
