"""URANK."""

from typing import Optional

from allennlp.common.checks import ConfigurationError

from allennlp_extractive.classical.urank.ranking import unified_ranks
from allennlp_extractive.data.splitters import RuleSplitter, Splitter
from allennlp_extractive.data.tokenized_document import TokenizedDocument
from allennlp_extractive.models.scorers.scorer import Scorer
from allennlp_extractive.text.terms import content_terms


@Scorer.register("unified_rank")
class UnifiedRankScorer(Scorer):
    """A sentence's local salience in the cluster of its record and the `related` documents.

    After Wan (2010); `unified_ranks` has the equations. Nothing is learned. The best sentence
    scores 1. For a record with `documents`, the score is the global salience, which is what the
    paper ranks by for a summary of the whole cluster.

    # Parameters

    alpha : `float`, optional (default = `0.25`)
        The weight of a salience on others of its own kind, local or global.
    beta : `float`, optional (default = `0.25`)
        The weight of each kind on the other. The rest, up to 1, goes to position.
    position_decay : `float`, optional (default = `0.5`)
        The prior of the n-th sentence falls as n to this power. At 0 position plays no part.
    splitter : `Splitter`, optional (default = `rules`)
        For the related documents.
    """

    def __init__(
        self,
        alpha: float = 0.25,
        beta: float = 0.25,
        position_decay: float = 0.5,
        splitter: Optional[Splitter] = None,
    ) -> None:
        super().__init__()
        if not (min(alpha, beta, position_decay) >= 0 and alpha + beta < 0.999):
            raise ConfigurationError(
                "give 'alpha', 'beta' and 'position_decay' of 0 or more, and the first two "
                "a sum below 0.999"
            )
        self._settings = {"alpha": alpha, "beta": beta, "decay": position_decay}
        self._splitter = splitter or RuleSplitter()

    def score(self, tokenized: TokenizedDocument) -> list[float]:
        document, read = tokenized.document, len(tokenized.lengths)
        own = [member.sentences for member in document.members] or [document.sentences[:read]]
        cluster = own + [
            [text[start:end] for start, end in self._splitter.split(text)]
            for text in document.related
        ]
        terms = [list(map(content_terms, sentences)) for sentences in cluster]
        local, overall = unified_ranks(terms, **self._settings)
        ranks = (overall if document.members else local)[:read]
        return (ranks / ranks.max()).tolist()
