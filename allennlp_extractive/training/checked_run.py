"""Refuse, before training, a setting that would fail only after it."""

from typing import Any

from allennlp.commands.train import TrainModel
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import is_distributed


@TrainModel.register("extractive", constructor="from_partial_objects")
class CheckedRun(TrainModel):
    """AllenNLP's own training run. The shipped configs name it in their top-level `type`."""

    @classmethod
    def from_params(cls, params: Params, *args: Any, **extras: Any) -> Any:
        if is_distributed() and params.get("evaluate_on_test", False):
            raise ConfigurationError(
                "'evaluate_on_test' would score only one process's share of the test set under "
                "'distributed'; remove it, and run `allennlp evaluate` on the archive"
            )
        return super().from_params(params, *args, **extras)
