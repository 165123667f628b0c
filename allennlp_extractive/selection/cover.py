"""Choose the sentences that cover the model's forecast of the reference."""

from allennlp_extractive.inference import cover
from allennlp_extractive.selection.selector import Selector


@Selector.register("cover")
class Cover(cover.Cover, Selector):
    """`inference.cover.Cover`, whose parameters are its config keys."""
