"""The contract of a selector."""

from allennlp.common import Registrable

from allennlp_extractive.inference import selectors
from allennlp_extractive.inference.scores import Scores, ranked_candidates

__all__ = ["Scores", "Selector", "ranked_candidates"]


class Selector(selectors.Selector, Registrable):
    """Chooses the sentences of a summary, in `select`. A selector has no weights.

    It never picks a blank sentence or the same text twice (`ranked_candidates` sees to both), and
    keeps to the budget, save that it picks one sentence, with a warning, if none fits.
    """

    default_implementation = "top_k"
