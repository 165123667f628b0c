"""LREG."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Optional

import numpy as np
from allennlp.common.checks import ConfigurationError

from allennlp_extractive.classical.fitted import FittedArray, FittedWords, LogisticModel
from allennlp_extractive.data.entity_recognizers import CapitalsRecognizer, EntityRecognizer
from allennlp_extractive.data.tokenized_document import TokenizedDocument
from allennlp_extractive.data.word_vectors import read_word_vectors
from allennlp_extractive.errors import InputError
from allennlp_extractive.models.scorers.scorer import LabelledDocument, Scorer
from allennlp_extractive.text.entities import find_entities
from allennlp_extractive.text.terms import count_matrix, divide


@Scorer.register("logistic_regression")
class LogisticRegressionScorer(Scorer):
    """The probability of a sentence's label, from five features (Cheng & Lapata 2016, section 5).

    They are length, position, entities, cohesion and relevance. The paper leaves their scales
    open; `features` has ours.

    # Parameters

    pretrained_file : `str`, optional
        Lower-cased word vectors, as for AllenNLP's `Embedding`. The archive keeps those of the
        training set's words. Without a file they come from a truncated SVD of that set.
    embedding_dim : `int`, optional (default = `64`)
        The rank of that SVD. A file's vectors keep their own size.
    max_words : `int`, optional (default = `30000`)
        How many of the training set's words have vectors.
    entity_recognizer : `EntityRecognizer`, optional (default = `capitals`)
    """

    def __init__(
        self,
        pretrained_file: Optional[str] = None,
        embedding_dim: int = 64,
        max_words: int = 30_000,
        entity_recognizer: Optional[EntityRecognizer] = None,
    ) -> None:
        super().__init__()
        if min(embedding_dim, max_words) < 1:
            raise ConfigurationError("give 'embedding_dim' and 'max_words' of 1 or more")
        self._pretrained_file = pretrained_file
        self._embedding_dim = embedding_dim
        self._max_words = max_words
        self._entity_recognizer = entity_recognizer or CapitalsRecognizer()
        self.lexicon = FittedWords()
        self.vectors = FittedArray()  # (words, dim)
        self.classifier = LogisticModel()

    def fit(self, corpus: Iterable[LabelledDocument]) -> None:
        documents, targets = [], []
        for tokenized, labels in corpus:
            if labels is None:
                raise ConfigurationError("LREG learns from labels; give the reader a 'labeler'")
            documents.append(tokenized)
            targets.append(labels)
        self._fit_vectors([_words(tokenized) for tokenized in documents])
        features = np.concatenate([self.features(tokenized) for tokenized in documents])
        self.classifier.fit(features, np.concatenate(targets))

    def _fit_vectors(self, documents: Sequence[list[str]]) -> None:
        from sklearn.utils.extmath import randomized_svd

        idf = self.lexicon.fit(documents, self._max_words)
        if self._pretrained_file is not None:
            is_known = self.lexicon.numbers.__contains__
            found = dict(read_word_vectors(self._pretrained_file, is_known))
            if not found:
                raise InputError(
                    f"{self._pretrained_file} has no word of the training set; give lower-cased "
                    "vectors for its language, or no 'pretrained_file'"
                )
            self.lexicon.store_words(found)
            vectors = np.array(list(found.values()))
        else:  # Latent semantic analysis: words that share documents get like vectors.
            counts = count_matrix(documents, self.lexicon.numbers)
            counts.data = np.log1p(counts.data) * idf[counts.indices]
            rank = min(self._embedding_dim, *counts.shape)
            vectors = randomized_svd(counts, rank, random_state=0)[2].T * idf[:, None]
        self.vectors.store(vectors.astype(np.float32))

    def features(self, tokenized: TokenizedDocument) -> np.ndarray:
        """`(sentences, 5)`. The counts are logarithms, and the similarities shares of the largest.

        Cohesion sums the cosines with the other sentences, and relevance is the cosine with the
        document. Each is a mean of word vectors.
        """
        words, bounds = _words(tokenized), pairwise(accumulate(tokenized.lengths, initial=0))
        counts = count_matrix([words[start:end] for start, end in bounds], self.lexicon.numbers)
        sums = (counts.astype(np.float32) @ self.vectors.array).astype(float)
        units = divide(sums, np.linalg.norm(sums, axis=1, keepdims=True))
        cohesion = (units * (units.sum(axis=0) - units)).sum(axis=1)
        relevance = units @ sums.sum(axis=0)

        document = tokenized.document
        names = self._entity_recognizer.names(document)
        entities = list(map(len, find_entities(names, document.sentences[: len(sums)])))
        return np.column_stack(
            [
                np.log(tokenized.lengths),
                np.log1p(np.arange(len(sums))),
                np.log1p(entities),
                divide(cohesion, np.abs(cohesion).max()),
                divide(relevance, np.abs(relevance).max()),
            ]
        )

    def score(self, tokenized: TokenizedDocument) -> list[float]:
        return self.classifier.probabilities(self.features(tokenized)).tolist()


def _words(tokenized: TokenizedDocument) -> list[str]:
    return [(token.text or "").lower() for token in tokenized.words.tokens]
