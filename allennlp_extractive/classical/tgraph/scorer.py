"""TGRAPH's scores. Its integer program is the `ilp` selector."""

from collections.abc import Iterable, Sequence

import numpy as np
from allennlp.common.checks import ConfigurationError

from allennlp_extractive.classical.fitted import FittedArray, FittedWords
from allennlp_extractive.classical.tgraph.graph import hits, out_degrees, topic_edges
from allennlp_extractive.data.tokenized_document import TokenizedDocument
from allennlp_extractive.errors import InputError
from allennlp_extractive.models.scorers.scorer import LabelledDocument, Scorer
from allennlp_extractive.selection.selector import Scores
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.terms import content_terms, count_matrix, divide

_COVERING_SHARE = 0.2
"""A sentence covers the topics that have at least this share of its edges' weight."""


@Scorer.register("topic_graph")
class TopicGraphScorer(Scorer):
    """Importance plus coherence, in a graph of sentences and LDA topics.

    After Parveen et al. (2015). Importance is the rank by weighted HITS, and coherence the
    out-degree towards later sentences; each is divided by its largest value in the document.

    # Parameters

    num_topics : `int`, optional (default = `50`)
    max_words : `int`, optional (default = `10000`)
        The size of LDA's vocabulary.
    passes : `int`, optional (default = `2`)
        Of online LDA, over the training set.
    coherence_weight : `float`, optional (default = `4.0`)
        Importance weighs 1.
    max_sentences : `int`, optional (default = `100000`)
        A longer document is refused: the graph has a weight for every sentence and topic.
    seed : `int`, optional (default = `0`)
    """

    def __init__(
        self,
        num_topics: int = 50,
        max_words: int = 10_000,
        passes: int = 2,
        coherence_weight: float = 4.0,
        max_sentences: int = 100_000,
        seed: int = 0,
    ) -> None:
        super().__init__()
        if min(num_topics, max_words, passes, max_sentences) < 1:
            raise ConfigurationError(
                "give 'num_topics', 'max_words', 'passes' and 'max_sentences' of 1 or more"
            )
        self._num_topics = num_topics
        self._max_words = max_words
        self._passes = passes
        self._coherence_weight = coherence_weight
        self._max_sentences = max_sentences
        self._seed = seed
        self.lexicon = FittedWords()
        self.topics = FittedArray()  # (words, topics)

    def fit(self, corpus: Iterable[LabelledDocument]) -> None:
        from sklearn.decomposition import LatentDirichletAllocation

        documents = [content_terms(tokenized.document.text) for tokenized, _ in corpus]
        self.lexicon.fit(documents, self._max_words)
        lda = LatentDirichletAllocation(
            self._num_topics,
            learning_method="online",
            max_iter=self._passes,
            random_state=self._seed,
        ).fit(count_matrix(documents, self.lexicon.numbers))
        topics = lda.components_ / lda.components_.sum(axis=1, keepdims=True)
        self.topics.store(topics.T.astype(np.float32))

    def check(self, document: Document) -> None:
        if len(document.spans) > self._max_sentences:
            raise InputError(
                f"{len(document.spans):,} sentences are over the topic graph's limit of "
                f"{self._max_sentences:,}; divide the document, or raise the scorer's "
                "'max_sentences'"
            )

    def score(self, tokenized: TokenizedDocument) -> Sequence[float]:
        return self.assess(tokenized).sentences

    def assess(self, tokenized: TokenizedDocument) -> Scores:
        sentences = tokenized.document.sentences[: len(tokenized.lengths)]
        counts = count_matrix(list(map(content_terms, sentences)), self.lexicon.numbers)
        lengths = np.array(tokenized.lengths, dtype=float)
        edges = topic_edges(counts, self.topics.array, lengths, prior=1 / self._num_topics)
        importance, coherence = (divide(x, x.max()) for x in (hits(edges), out_degrees(edges)))
        covered = divide(edges, edges.sum(axis=1, keepdims=True)) >= _COVERING_SHARE
        return Scores(
            (importance + self._coherence_weight * coherence).tolist(),
            topics={index: np.flatnonzero(row).tolist() for index, row in enumerate(covered)},
        )
