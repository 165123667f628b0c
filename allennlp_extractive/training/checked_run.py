"""A training run that refuses misleading settings at the start, and watches what it learns."""

import logging
from typing import Any

from allennlp.commands.train import TrainModel
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import is_distributed
from allennlp.training import GradientDescentTrainer

from allennlp_extractive.training.config_keys import check_keys
from allennlp_extractive.training.curriculum import curriculum_left, fit_curriculum
from allennlp_extractive.training.finite_weights import (
    FiniteWeights,
    NotFiniteScores,
    require_finite,
    stopped,
)
from allennlp_extractive.training.train_command import RUN_TYPE

logger = logging.getLogger(__name__)

_SHAPE_THE_INPUT = ("tokenizer", "token_indexers", "entity_recognizer", "prose_only")


@TrainModel.register(RUN_TYPE, constructor="from_partial_objects")
class CheckedRun(TrainModel):
    """AllenNLP's own training run. The shipped configs name it in their top-level `type`."""

    @classmethod
    def from_params(cls, params: Params, *args: Any, **extras: Any) -> Any:
        if is_distributed() and params.get("evaluate_on_test", False):
            raise ConfigurationError(
                "'evaluate_on_test' would score only one process's share of the test set under "
                "'distributed'; remove it, and run `allennlp evaluate` on the archive"
            )
        if is_distributed() and params["trainer"].get("type") == "fit_once":
            raise ConfigurationError("'fit_once' runs in one process: remove 'distributed'")
        _check(params.as_dict(quiet=True))
        return super().from_params(params, *args, **extras)

    def run(self) -> dict[str, Any]:
        if compare_with_lead := getattr(self.model, "compare_with_lead", None):
            compare_with_lead()
        if isinstance(self.trainer, GradientDescentTrainer):
            metrics = _descend(self.trainer, self.serialization_dir)
        else:
            metrics = super().run()
        require_finite(self.model, "at the end")
        if left := curriculum_left(self.model):
            metrics["curriculum_left"] = left
        return metrics


def _descend(trainer: GradientDescentTrainer, folder: str) -> dict[str, Any]:
    fit_curriculum(trainer)
    watch = FiniteWeights(folder)
    trainer._callbacks.append(watch)  # Last, because checkpoints keep callbacks by their order.
    try:
        return trainer.train()
    except NotFiniteScores as error:
        raise stopped(f"{watch.moment}, the model's validation scores are NaN") from error
    except ValueError as error:
        if str(error) == "nan loss encountered":  # AllenNLP's words.
            raise stopped(f"{watch.moment}, the training loss is NaN") from None
        raise


def _check(config: dict[str, Any]) -> None:
    check_keys(config)
    if config["model"].get("type") == "from_archive":
        raise ConfigurationError(
            "a 'from_archive' model cannot predict once it is archived again; "
            "start from an archive's weights as training_config/fine_tune/news.jsonnet does"
        )
    training = config["dataset_reader"]
    validation = config.get("validation_dataset_reader") or training
    for key in _SHAPE_THE_INPUT:
        if training.get(key) != validation.get(key):
            raise ConfigurationError(
                f"'dataset_reader' and 'validation_dataset_reader' differ in '{key}', so the model "
                "would predict from other input than it learned from; set it in both"
            )
    on_fixtures = [
        str(config.get(f"{split}_data_path")).endswith(f"fixtures/{split}.jsonl")
        for split in ("train", "validation")
    ]
    if on_fixtures == [False, True]:
        logger.warning("The fixtures will choose the best epoch; set 'validation_data_path' too.")
