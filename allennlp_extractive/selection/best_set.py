"""Choose among the sets that the model has scored."""

from typing import Optional

from allennlp.common.checks import ConfigurationError

from allennlp_extractive.inference import selectors
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.selection.selector import Scores, Selector
from allennlp_extractive.text.budget import Budget
from allennlp_extractive.text.document import Document


@Selector.register("best_set")
class BestSet(selectors.BestSet, Selector):
    """`inference.selectors.BestSet`. The model needs a `set_scorer`.

    # Parameters

    fallback : `Selector`, optional (default = `top_k`)
    stand_alone : `bool`, optional (default = `False`)
    """

    def __init__(self, fallback: Optional[Selector] = None, stand_alone: bool = False) -> None:
        super().__init__(fallback, stand_alone)

    def select(self, document: Document, scores: Scores, budget: Budget) -> Summary:
        if not scores.sets:
            raise ConfigurationError("the 'best_set' selector needs a model with a 'set_scorer'")
        return super().select(document, scores, budget)
