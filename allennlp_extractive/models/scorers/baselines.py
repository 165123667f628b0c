"""The usual floor and ceiling of a results table."""

import random
from typing import Optional

from allennlp_extractive.data.tokenized_document import TokenizedDocument
from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.baselines import lead
from allennlp_extractive.models.scorers.scorer import Scorer
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.lexrank import lexrank
from allennlp_extractive.text.oracle import greedy_oracle


@Scorer.register("lead")
class LeadScorer(Scorer):
    """The earlier the better: 1, 1/2, 1/3 and so on."""

    def score(self, tokenized: TokenizedDocument) -> list[float]:
        return lead(tokenized.document.sentences[: len(tokenized.lengths)])


@Scorer.register("lexrank")
class LexRankScorer(Scorer):
    """Sentences that resemble many others score best (Erkan & Radev 2004); see `text.lexrank`."""

    def score(self, tokenized: TokenizedDocument) -> list[float]:
        return lexrank(tokenized.document.sentences[: len(tokenized.lengths)])


@Scorer.register("random")
class RandomScorer(Scorer):
    """Uniform scores, which depend only on the seed and the text.

    # Parameters

    seed : `int`, optional (default = `0`)
    """

    def __init__(self, seed: int = 0) -> None:
        super().__init__()
        self._seed = seed

    def score(self, tokenized: TokenizedDocument) -> list[float]:
        generator = random.Random(f"{self._seed} {tokenized.document.text}")
        return [generator.random() for _ in tokenized.lengths]


@Scorer.register("oracle")
class OracleScorer(Scorer):
    """Reads the reference. The greedy oracle's picks score from 1 down to 1/2, and the rest 0.

    # Parameters

    max_sentences : `int`, optional
    """

    reads_references = True

    def __init__(self, max_sentences: Optional[int] = None) -> None:
        super().__init__()
        self._max_sentences = max_sentences

    def check(self, document: Document) -> None:
        if not document.references:
            raise InputError("the oracle needs a reference; give one under 'summary'")

    def score(self, tokenized: TokenizedDocument) -> list[float]:
        document = tokenized.document
        sentences = document.sentences[: len(tokenized.lengths)]
        scores = [0.0] * len(sentences)
        picks = greedy_oracle(sentences, document.references, max_sentences=self._max_sentences)
        for rank, index in enumerate(picks, start=1):
            scores[index] = 0.5 + 0.5 / rank
        return scores
