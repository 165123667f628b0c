"""Refuse, before training, the settings that would fail or mislead only after it."""

import logging
from typing import Any

from allennlp.commands.train import TrainModel
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import is_distributed

logger = logging.getLogger(__name__)

_SHAPE_THE_INPUT = ("tokenizer", "token_indexers", "entity_recognizer")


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
        _check(params.as_dict(quiet=True))
        return super().from_params(params, *args, **extras)


def _check(config: dict[str, Any]) -> None:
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
