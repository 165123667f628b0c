"""Sentence labels for training. `data.labelers` registers these for configs."""

from collections.abc import Sequence
from typing import Optional

from allennlp_extractive.reading.tally import require_references
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.oracle import greedy_oracle


class Labeler:
    """Says how much each sentence of a document belongs in its summary."""

    def label(self, document: Document) -> Sequence[float] | None:
        """One label a sentence, from 0 to 1, or None if this labeler gives no labels.

        Raise `Unusable` if the document lacks what the labels are made from.
        """
        raise NotImplementedError


class GreedyRougeLabeler(Labeler):
    """Adds the sentence that most raises ROUGE-1 + ROUGE-2 F1, until none does.

    After Nallapati et al. 2017. ROUGE is in its Unicode mode, so any script gets labels.

    # Parameters

    max_sentences : `int`, optional
        The most sentences to label 1.
    """

    def __init__(self, max_sentences: Optional[int] = None) -> None:
        self._max_sentences = max_sentences

    def label(self, document: Document) -> list[float]:
        references = require_references(document)
        picks = greedy_oracle(document.sentences, references, max_sentences=self._max_sentences)
        picked = set(picks)
        return [float(index in picked) for index in range(len(document.spans))]


class GivenLabeler(Labeler):
    """Takes the record's own labels, and asks `fallback` for a record that has none.

    # Parameters

    fallback : `Labeler`, optional (default = `greedy_rouge`)
    """

    def __init__(self, fallback: Optional[Labeler] = None) -> None:
        self._fallback = fallback or GreedyRougeLabeler()

    def label(self, document: Document) -> Sequence[float] | None:
        return self._fallback.label(document) if document.labels is None else document.labels


class NoLabeler(Labeler):
    """For systems that do not learn from sentence labels."""

    def label(self, document: Document) -> None:
        return None
