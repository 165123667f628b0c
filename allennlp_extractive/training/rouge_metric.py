"""ROUGE for validation and `allennlp evaluate`."""

import logging
from collections.abc import Sequence
from typing import TypeVar

import torch
import torch.distributed as dist
from allennlp.common import FromParams
from allennlp.common.util import is_distributed

from allennlp_extractive.text.document import Reference
from allennlp_extractive.text.rouge.scorer import RougeScorer

logger = logging.getLogger(__name__)

T = TypeVar("T")

NAMES = ("rouge1", "rouge2", "rougeL")


def pooled(sums: list[float]) -> list[float]:
    """Add up each of these over the processes of a distributed run. All must call it."""
    if not is_distributed():
        return sums
    device = "cuda" if dist.get_backend() == "nccl" else "cpu"
    shared = torch.tensor(sums, dtype=torch.float64, device=device)
    dist.all_reduce(shared)
    return shared.tolist()


def gathered(value: T) -> list[T]:
    """This value of each process of a distributed run. All must call it."""
    if not is_distributed():
        return [value]
    values = [value] * dist.get_world_size()
    dist.all_gather_object(values, value)
    return values


class SummaryRouge(FromParams):
    """The mean over documents of full-length F1, from 0 to 1; ROUGE-L is summary-level.

    # Parameters

    dialect : `str`, optional (default = `"perl"`)
        As in `allennlp-extractive score`. Use `"unicode"` for text that is not English.
    """

    def __init__(self, dialect: str = "perl") -> None:
        self._scorer = RougeScorer(dialect=dialect)
        self._has_warned = False
        self.reset()

    def __call__(self, summary: Sequence[str], references: Sequence[Reference]) -> dict[str, float]:
        """Count this summary, and return its scores."""
        if not self._has_warned and self._scorer.drops_most_of(" ".join(references[0])):
            self._has_warned = True
            logger.warning(
                "ROUGE reads only ASCII, and so drops most of a reference here. "
                "Set the model's 'rouge' to {dialect: 'unicode'}."
            )
        scores = self.score(summary, references)
        for i, name in enumerate(NAMES):
            self._sums[i] += scores[name]
        self._count += 1
        return scores

    def score(self, summary: Sequence[str], references: Sequence[Reference]) -> dict[str, float]:
        """One summary's scores, without counting it."""
        scores = self._scorer.score(summary, references)
        return {name: scores[name].f1 for name in NAMES}

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        totals = [*self._sums, self._count]
        if reset:
            # Only here is every process sure to take part: they may see different batch counts.
            totals = pooled(totals)
            self.reset()
        if not totals[-1]:  # Zeros would make the first epoch the best for ever.
            if reset:
                logger.warning(
                    "No document has a reference, so there is no ROUGE. "
                    "To validate on labels, set the trainer's 'validation_metric' to '-loss'."
                )
            return {}
        return {name: totals[i] / totals[-1] for i, name in enumerate(NAMES)}

    def reset(self) -> None:
        self._sums = [0.0] * len(NAMES)
        self._count = 0
