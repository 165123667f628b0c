"""The class to extend for labels of your own, and the labelers of `reading.labelers`."""

from typing import Optional

from allennlp.common import Registrable

from allennlp_extractive.reading import labelers


class Labeler(labelers.Labeler, Registrable):
    """Says, in `label`, how much each sentence of a document belongs in its summary."""

    default_implementation = "given"


@Labeler.register("greedy_rouge")
class GreedyRougeLabeler(labelers.GreedyRougeLabeler, Labeler):
    """`reading.labelers.GreedyRougeLabeler`, whose parameters are its config keys."""


@Labeler.register("given")
class GivenLabeler(labelers.GivenLabeler, Labeler):
    """Takes the record's own labels, and asks `fallback` for a record that has none.

    # Parameters

    fallback : `Labeler`, optional (default = `greedy_rouge`)
    """

    def __init__(self, fallback: Optional[Labeler] = None) -> None:
        super().__init__(fallback)


@Labeler.register("none")
class NoLabeler(labelers.NoLabeler, Labeler):
    """For systems that do not learn from sentence labels."""
