"""Choose among the summaries that a beam search found."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Optional

import numpy as np
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError

from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.rouge.tokens import unicode_words
from allennlp_extractive.text.stop_words import STOP_WORDS

_ORDERS = {"unigrams": 1, "bigrams": 2, "trigrams": 3, "fourgrams": 4}
FEATURES = ("score", "length", *_ORDERS, "repeated_words", "repeated_bigrams", "early_bigrams")


@dataclass(frozen=True, slots=True)
class Candidate:
    """A summary as it would be printed, with the score that the search gave it."""

    lines: list[str]
    score: float
    warnings: list[str] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class RankedSummary(Summary):
    """A summary with all the candidates that it was chosen from, in the search's order."""

    candidates: list[Candidate]


def _ngrams(sentences: Sequence[Sequence[str]], order: int) -> Iterator[tuple[str, ...]]:
    for words in sentences:
        yield from zip(*(words[start:] for start in range(order)), strict=False)


def candidate_features(document: Document, candidates: Sequence[Candidate]) -> np.ndarray:
    """Shape `(candidates, FEATURES)`. No n-gram crosses the end of a sentence."""
    source = [unicode_words(sentence) for sentence in document.sentences]
    known = {order: Counter(_ngrams(source, order)) for order in _ORDERS.values()}
    earliness: dict[tuple[str, ...], float] = {}
    for number, words in reversed(list(enumerate(source, start=1))):
        earliness.update(dict.fromkeys(_ngrams([words], 2), 1 / number))
    prominence = [
        (1, {word: math.log(n) for word, n in known[1].items() if word[0] not in STOP_WORDS}),
        (2, {bigram: math.log(n) for bigram, n in known[2].items()}),
        (2, earliness),
    ]
    rows = []
    for candidate in candidates:
        lines = [unicode_words(line) for line in candidate.lines]
        row = [candidate.score, sum(map(len, lines))]
        for order, in_document in known.items():
            found = [ngram in in_document for ngram in _ngrams(lines, order)]
            row.append(sum(found) / max(len(found), 1))
        for order, values in prominence:
            ngrams = list(_ngrams(lines, order))
            row.append(
                math.fsum(values.get(ngram, 0) for ngram in set(ngrams)) / (len(ngrams) or 1)
            )
        rows.append(row)
    return np.array(rows, dtype=np.float64)


class Reranker(FromParams):
    """The log-linear reranker of Cheng & Lapata 2016, section 4.3.

    Its features are the search's `score`, the `length` in words, and the shares of `unigrams`,
    `bigrams`, `trigrams` and `fourgrams` that the document has. Three more say how prominent its
    n-grams are there, as a sum over the distinct ones divided by the number of all:
    `repeated_words` (stop words aside) and `repeated_bigrams` sum the logarithm of the count in the
    document, and `early_bigrams` one over the number of the first sentence with it.

    # Parameters

    weights : `dict[str, float]`, optional (default = `{score: 1}`, the search's own choice)
        By feature; one left out is 0. `allennlp-extractive tune` fits them.
    """

    def __init__(self, weights: Optional[dict[str, float]] = None) -> None:
        weights = {"score": 1.0} if weights is None else weights
        if unknown := sorted(weights.keys() - set(FEATURES)):
            raise ConfigurationError(f"the reranker has weights for {unknown}; use {FEATURES}")
        self.weights = np.array([weights.get(name, 0.0) for name in FEATURES], dtype=np.float64)

    def choose(self, document: Document, candidates: list[Candidate]) -> RankedSummary:
        best = candidates[int(np.argmax(candidate_features(document, candidates) @ self.weights))]
        return RankedSummary(
            document=document, lines=best.lines, warnings=list(best.warnings), candidates=candidates
        )
