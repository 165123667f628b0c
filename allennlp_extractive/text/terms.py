"""Sentences as bags of content words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from allennlp_extractive.text.function_words import FUNCTION_WORDS
from allennlp_extractive.text.rouge.tokens import stem, unicode_words

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

_STOP_WORDS = FUNCTION_WORDS["en"]


def content_terms(text: str) -> list[str]:
    """The stems of the words, in any script, that are not English stop words."""
    return [stem(w) for w in unicode_words(text) if w not in _STOP_WORDS]


def count_matrix(
    rows: Sequence[Iterable[str]], columns: Mapping[str, int] | None = None
) -> "csr_matrix":
    """How often each row has each word of `columns`, which by default holds every word."""
    from scipy.sparse import csr_matrix

    if columns is None:
        words = dict.fromkeys(word for row in rows for word in row)
        columns = {word: column for column, word in enumerate(words)}
    known = [[columns[word] for word in row if word in columns] for row in rows]
    indices = np.array([column for row in known for column in row], dtype=np.int32)
    counts = csr_matrix(
        (np.ones(len(indices)), indices, np.cumsum([0, *map(len, known)])),
        shape=(len(rows), len(columns)),
    )
    counts.sum_duplicates()
    return counts


def divide(numerator: np.ndarray, denominator: np.ndarray | float) -> np.ndarray:
    """The quotient, but 0 where the denominator is not positive, as for a sentence of no words."""
    zeros = np.zeros(np.broadcast(numerator, denominator).shape)
    return np.divide(numerator, denominator, out=zeros, where=np.asarray(denominator) > 0)
