"""A document's unigrams and bigrams as ROUGE sees them, each named by where it first starts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from allennlp_extractive.text.mentions import first_positions

NO_NGRAM = -1


class NgramCounts(NamedTuple):
    """The n-grams of one order that some sentences have.

    # Parameters

    counts : `np.ndarray`
        Shape `(sentences, n-grams)`.
    places : `np.ndarray`
        Shape `(n-grams,)`: the token at which each first starts in the document.
    """

    counts: np.ndarray
    places: np.ndarray


def first_ngrams(first: np.ndarray, is_word: np.ndarray, sentence: np.ndarray) -> np.ndarray:
    """`(tokens, 2)`: where the unigram and the bigram that start at each token first start.

    Each argument is `(tokens,)`: the first mention of the token's stem, whether ROUGE counts the
    token, and its sentence. Punctuation is passed over, and no bigram leaves its sentence.
    """
    places = is_word.nonzero()[0]
    words, sentence = first[places].astype(np.int64, copy=False), sentence[places]
    joined = (sentence[:-1] == sentence[1:]).nonzero()[0]
    left = places[joined]
    ngrams = np.full((len(first), 2), NO_NGRAM, np.int64)
    ngrams[places, 0] = words
    ngrams[left, 1] = left[first_positions(words[joined] * len(first) + words[joined + 1])]
    return ngrams


def count_ngrams(ngrams: np.ndarray, spans: Sequence[tuple[int, int]]) -> list[NgramCounts]:
    """The unigrams and the bigrams in these spans of tokens, given the `first_ngrams`.

    There is always one column, even if it is all zeros.
    """
    taken = np.concatenate([ngrams[start:end] for start, end in spans])
    rows = np.arange(len(spans)).repeat([end - start for start, end in spans])
    orders = []
    for first in taken.T:
        real = (first != NO_NGRAM).nonzero()[0]
        found = first[real]
        places = np.bincount(found).nonzero()[0] if len(found) else np.zeros(1, np.int64)
        cells = rows[real] * len(places) + places.searchsorted(found)
        counts = np.bincount(cells, minlength=len(spans) * len(places)).astype(np.float32)
        orders.append(NgramCounts(counts.reshape(len(spans), -1), places))
    return orders
