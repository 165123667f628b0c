"""The contract of a labeler, and the two that compute nothing."""

from collections.abc import Sequence
from typing import Optional

from allennlp.common import Registrable

from allennlp_extractive.text.document import Document


class Labeler(Registrable):
    """Says how much each sentence of a document belongs in its summary."""

    default_implementation = "given"

    def label(self, document: Document) -> Sequence[float] | None:
        """One label a sentence, from 0 to 1, or None if this labeler gives no labels.

        Raise `Unusable` if the document lacks what the labels are made from.
        """
        raise NotImplementedError


@Labeler.register("given")
class GivenLabeler(Labeler):
    """Takes the record's own labels, and asks `fallback` for a record that has none.

    # Parameters

    fallback : `Labeler`, optional (default = `greedy_rouge`)
    """

    def __init__(self, fallback: Optional[Labeler] = None) -> None:
        from allennlp_extractive.data.labelers.greedy_rouge import GreedyRougeLabeler

        self._fallback = fallback or GreedyRougeLabeler()

    def label(self, document: Document) -> Sequence[float] | None:
        return self._fallback.label(document) if document.labels is None else document.labels


@Labeler.register("none")
class NoLabeler(Labeler):
    """For systems that do not learn from sentence labels."""

    def label(self, document: Document) -> None:
        return None
