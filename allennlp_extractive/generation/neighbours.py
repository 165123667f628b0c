"""The nearest neighbours of a word, in a file of word vectors."""

from functools import cached_property

import numpy as np
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError

from allennlp_extractive.data.word_vectors import read_word_vectors
from allennlp_extractive.errors import InputError


class Neighbours(FromParams):
    """Finds substitutes by cosine similarity. Only words made of letters have or are any.

    The file is opened at the first look-up, so an archive loads without it.

    # Parameters

    word_vectors : `str`
        In word2vec's or GloVe's text format, frequent words first.
    count : `int`, optional (default = `10`)
        Neighbours of each word.
    max_words : `int`, optional (default = `50000`)
        Lines of the file to read.
    """

    def __init__(self, word_vectors: str, count: int = 10, max_words: int = 50_000) -> None:
        if min(count, max_words) < 1:
            raise ConfigurationError("the neighbours' 'count' and 'max_words' must be 1 or more")
        self._path = word_vectors
        self._count = count
        self._max_words = max_words
        self._found: dict[str, list[str]] = {}

    def __call__(self, word: str) -> list[str]:
        """The neighbours of a lower-case word, nearest first."""
        rows, words, vectors = self._table
        if word not in rows:
            return []
        if word not in self._found:
            distances = -(vectors @ vectors[rows[word]])
            count = min(self._count + 1, len(words))
            nearest = np.argpartition(distances, count - 1)[:count]
            ranked = (words[row] for row in nearest[np.argsort(distances[nearest])])
            self._found[word] = [other for other in ranked if other != word][: self._count]
        return self._found[word]

    @cached_property
    def _table(self) -> tuple[dict[str, int], list[str], np.ndarray]:
        by_word: dict[str, np.ndarray] = {}
        for word, vector in read_word_vectors(self._path, str.isalpha, max_lines=self._max_words):
            by_word.setdefault(word.lower(), vector)
        if not by_word:
            raise InputError(
                f"{self._path} has no vector for a word of letters; "
                "give a file from `allennlp-extractive embed`"
            )
        vectors = np.stack(list(by_word.values()))
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12)
        return {word: row for row, word in enumerate(by_word)}, list(by_word), vectors
