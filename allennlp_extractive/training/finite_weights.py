"""Stop as soon as a model's numbers are NaN or infinite, before they are saved or printed."""

import math
from collections.abc import Iterator
from typing import Any, Optional

import torch
from allennlp.training import GradientDescentTrainer, TrainerCallback
from torch import Tensor, nn

from allennlp_extractive.errors import ExtractiveError

LOWER_THE_RATE = (
    "The usual cause is too high a learning rate: lower 'trainer.optimizer.lr', "
    "and keep 'trainer.grad_norm' set."
)
_CHECK_THE_FILES = "Check the word vectors, or other weights, that the config names."


class NotFiniteError(ExtractiveError):
    """A model's weights, loss or scores are NaN or infinite."""


class NotFiniteScores(NotFiniteError):
    """Finite weights can still be so large that a document's scores overflow."""


def describe_bad_weights(model: nn.Module) -> str | None:
    """Say which weights are NaN or infinite, if any are."""
    weights = dict(_weights(model))
    # A sum is finite only if every term is, and costs far less than a test of each.
    if math.isfinite(sum(tensor.sum(dtype=torch.float32) for tensor in weights.values())):
        return None
    bad = [name for name, tensor in weights.items() if not tensor.isfinite().all()]
    if not bad:
        return None
    others = f" and {len(bad) - 1} more" if bad[1:] else ""
    return f"the weights '{bad[0]}'{others} are NaN or infinite"


def require_finite(model: nn.Module, moment: str, advice: str = _CHECK_THE_FILES) -> None:
    if problem := describe_bad_weights(model):
        raise stopped(f"{moment}, {problem}", advice)


def stopped(problem: str, advice: str = LOWER_THE_RATE) -> NotFiniteError:
    return NotFiniteError(f"Training stopped, and no archive was written: {problem}. {advice}")


def _weights(model: nn.Module) -> Iterator[tuple[str, Tensor]]:
    for prefix, module in model.named_modules():
        tensors: list[tuple[str, Tensor]] = list(module.named_parameters(prefix, recurse=False))
        # Our buffers hold what was fitted. Another's may be a mask, of minus infinity.
        if type(module).__module__.startswith("allennlp_extractive."):
            tensors += module.named_buffers(prefix, recurse=False)
        yield from ((name, each.detach()) for name, each in tensors if each.is_floating_point())


class FiniteWeights(TrainerCallback):
    """Checks after every step, which comes before any checkpoint. `moment` is the last checked."""

    moment = "at the first batch"

    def on_start(self, trainer: GradientDescentTrainer, *args: Any, **kwargs: Any) -> None:
        require_finite(trainer.model, "before the first batch")

    def on_batch(  # type: ignore[override]
        self,
        trainer: GradientDescentTrainer,
        batch_inputs: Any,
        batch_outputs: Any,
        batch_metrics: dict[str, Any],
        epoch: int,
        batch_number: int,
        is_training: bool,
        batch_grad_norm: Optional[float] = None,
        **kwargs: Any,
    ) -> None:
        if is_training:
            self.moment = f"after batch {batch_number} of epoch {epoch}"
            if problem := describe_bad_weights(trainer.model):
                norm = "" if batch_grad_norm is None else f", gradient norm {batch_grad_norm:.3g}"
                loss = batch_metrics["batch_loss"]
                raise stopped(f"{self.moment} (loss {loss:.3g}{norm}), {problem}")
        if not math.isfinite(loss := batch_metrics["loss"]):
            split = "training" if is_training else "validation"
            raise stopped(f"{self.moment}, the {split} loss is {loss}")
