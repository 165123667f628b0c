"""Greedy selection, by score alone or with redundant sentences skipped."""

from typing import Optional

from allennlp.common.checks import ConfigurationError

from allennlp_extractive.errors import InputError
from allennlp_extractive.inference import selectors
from allennlp_extractive.selection.selector import Selector


@Selector.register("top_k")
class TopK(selectors.TopK, Selector):
    """`inference.selectors.TopK`, whose parameters are its config keys."""


@Selector.register("trigram_blocking")
class TrigramBlocking(selectors.TrigramBlocking, TopK):
    """`inference.selectors.TrigramBlocking`, whose parameters are its config keys."""

    def __init__(
        self,
        ngram_size: int = 3,
        max_skips: int = 3,
        min_score: Optional[float] = None,
        stand_alone: bool = False,
    ) -> None:
        try:
            super().__init__(ngram_size, max_skips, min_score, stand_alone)
        except InputError as error:
            raise ConfigurationError(str(error)) from None
