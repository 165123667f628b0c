"""LexRank (Erkan & Radev 2004): sentences that resemble many others are central."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from allennlp_extractive.text.terms import content_terms, divide

_DAMPING = 0.85
_TOLERANCE = 1e-6
_MAX_STEPS = 100  # The damping alone brings the change under the tolerance within 90.
_DECIMALS = 9


def lexrank(sentences: Sequence[str]) -> list[float]:
    """The paper's continuous LexRank, scaled so that the best sentence scores 1:

        p(u) = (1 - d) / N + d Σ_v p(v) cos(u, v) / Σ_z cos(z, v)

    The cosines are of tf-idf vectors, with the idf taken over the document's own sentences. Unlike
    in the paper, no sentence links to itself, which would give a stray line the mean rank. The
    matrix of cosines is never formed, so time and memory are linear in the number of words.
    """
    count = len(sentences)
    columns: dict[str, int] = {}
    cells = [
        (row, columns.setdefault(term, len(columns)), frequency)
        for row, sentence in enumerate(sentences)
        for term, frequency in Counter(content_terms(sentence)).items()
    ]
    if not cells:
        return [1.0] * count
    rows, terms, frequencies = np.array(cells).T
    weights = frequencies * np.log((count + 1) / np.bincount(terms))[terms]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]

    def times_cosines(values: np.ndarray) -> np.ndarray:
        own = weights * values[rows]
        return np.bincount(rows, weights * (np.bincount(terms, own)[terms] - own), count)

    degrees = times_cosines(np.ones(count))
    ranks = np.full(count, 1 / count)
    for _ in range(_MAX_STEPS):
        previous = ranks
        ranks = (1 - _DAMPING) / count + _DAMPING * times_cosines(divide(ranks, degrees))
        if np.abs(ranks - previous).sum() < _TOLERANCE:
            break
    return (ranks / ranks.max()).round(_DECIMALS).tolist()  # So that equal ranks tie.
