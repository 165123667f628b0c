"""Fit NN-SE's curriculum into the run. A model that is always fed labels learns to lean on them."""

import logging

from allennlp.training import GradientDescentTrainer
from torch import nn

from allennlp_extractive.modules.extractors.cheng_lapata import ChengLapataExtractor

logger = logging.getLogger(__name__)

_SHARE_OF_THE_RUN = 0.5  # The rest trains the model as it will be used, on its own predictions.


def fit_curriculum(trainer: GradientDescentTrainer) -> None:
    """Shorten a curriculum that would not end within the run, and say so."""
    for extractor in _extractors(trainer.model):
        try:
            batches = len(trainer.data_loader) * trainer._num_epochs
        except TypeError:
            logger.warning(
                f"The data is streamed, so the run's length is not known. See that it is longer "
                f"than 'model.extractor.curriculum_batches', {extractor.curriculum_batches}."
            )
            continue
        if extractor.curriculum_batches > batches:
            shorter = int(_SHARE_OF_THE_RUN * batches)
            logger.warning(
                f"'model.extractor.curriculum_batches' is {extractor.curriculum_batches}, but the "
                f"run has only {batches} batches, so the model would never learn to do without "
                f"labels. The curriculum will take {shorter} batches."
            )
            extractor.curriculum_batches = shorter


def curriculum_left(model: nn.Module) -> float:
    """The share of the curriculum that these weights have not been through."""
    return max((extractor.curriculum_left for extractor in _extractors(model)), default=0.0)


def _extractors(model: nn.Module) -> list[ChengLapataExtractor]:
    extractors = (each for each in model.modules() if isinstance(each, ChengLapataExtractor))
    return [extractor for extractor in extractors if extractor.curriculum_batches > 0]
