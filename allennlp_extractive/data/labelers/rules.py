"""Labels from a weighted score of simple rules."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, pairwise
from typing import Optional

import numpy as np
from allennlp.common.checks import ConfigurationError

from allennlp_extractive.data.entity_recognizers import CapitalsRecognizer, EntityRecognizer
from allennlp_extractive.data.labelers.labeler import Labeler
from allennlp_extractive.reading.tally import require_references
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.entities import find_entities
from allennlp_extractive.text.rouge.tokens import unicode_tokens
from allennlp_extractive.text.terms import content_terms, divide

# From benchmarks/fit_rule_labeler.py.
WEIGHTS = {"position": -2.23, "unigrams": 5.24, "bigrams": 1.31, "entities": 1.2}
THRESHOLD = 1.38


@Labeler.register("rules")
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
    entity_recognizer : `EntityRecognizer`, optional (default = `capitals`)
    """

    def __init__(
        self,
        weights: Optional[dict[str, float]] = None,
        threshold: float = THRESHOLD,
        entity_recognizer: Optional[EntityRecognizer] = None,
    ) -> None:
        merged = WEIGHTS | (weights or {})
        if unknown := sorted(merged.keys() - WEIGHTS.keys()):
            raise ConfigurationError(f"'weights' has {unknown}; the rules are {list(WEIGHTS)}")
        self._weights = np.array(list(merged.values()))
        self._threshold = threshold
        self._entity_recognizer = entity_recognizer or CapitalsRecognizer()

    def features(self, document: Document) -> np.ndarray:
        """The value of each rule, `(sentences, rules)`."""
        sentences = document.sentences
        texts = [*sentences, *chain.from_iterable(require_references(document))]
        names = self._entity_recognizer.names(document)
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
