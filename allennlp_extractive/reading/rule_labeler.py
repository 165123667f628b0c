"""Labels from a weighted score of simple rules."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, pairwise
from typing import Optional

import numpy as np

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.labelers import Labeler
from allennlp_extractive.reading.tally import require_references
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.entities import capitalised_names, find_entities
from allennlp_extractive.text.rouge.tokens import unicode_tokens
from allennlp_extractive.text.terms import content_terms, divide

# From benchmarks/fit_rule_labeler.py.
WEIGHTS = {"position": -2.23, "unigrams": 5.24, "bigrams": 1.31, "entities": 1.2}
THRESHOLD = 1.38


class RuleLabeler(Labeler):
    """Labels 1 each sentence whose rules score above a threshold (Cheng & Lapata 2016, section 3).

    The paper names the rules, but not their form or weights. Ours are these counts, each as a share
    of its largest value in the document, weighted to agree with the labels that its authors
    released:

    - `position`: earlier sentences
    - `unigrams`: distinct stemmed content words that a reference has too
    - `bigrams`: the same for pairs of any words
    - `entities`: the same for named entities

    A sentence that shares none of these with a reference is 0 wherever it stands.

    # Parameters

    weights : `dict[str, float]`, optional
        Replaces the fitted weight of each rule named.
    threshold : `float`, optional
        Raise it for fewer positive labels.
    """

    def __init__(
        self,
        weights: Optional[dict[str, float]] = None,
        threshold: float = THRESHOLD,
    ) -> None:
        merged = WEIGHTS | (weights or {})
        if unknown := sorted(merged.keys() - WEIGHTS.keys()):
            raise InputError(f"'weights' has {unknown}; the rules are {list(WEIGHTS)}")
        self._weights = np.array(list(merged.values()))
        self._threshold = threshold

    def _names(self, document: Document) -> list[str]:
        return list(document.entity_names) or capitalised_names(document.sentences)

    def features(self, document: Document) -> np.ndarray:
        """The value of each rule, `(sentences, rules)`."""
        sentences = document.sentences
        texts = [*sentences, *chain.from_iterable(require_references(document))]
        names = self._names(document)
        counts = [
            _shared(items, len(sentences))
            for items in (
                list(map(content_terms, texts)),
                [pairwise(unicode_tokens(text)) for text in texts],
                find_entities(names, texts),
            )
        ]
        table = np.column_stack([np.arange(len(sentences)), *counts])
        return divide(table, table.max(axis=0))

    def label(self, document: Document) -> list[float]:
        features = self.features(document)
        positive = (features @ self._weights > self._threshold) & features[:, 1:].any(axis=1)
        return positive.astype(float).tolist()


def _shared(items: Sequence[Iterable[Hashable]], sentences: int) -> list[int]:
    """For each of the first `sentences` texts, how many of its items the later texts have."""
    in_references = set().union(*items[sentences:])
    return [len(in_references.intersection(own)) for own in items[:sentences]]
