"""Two additions to `allennlp train`, for configs whose `type` is `extractive` and no others.

A `TrainModel` is made after the config file is read, and ends before the archive is written, in
another process if the run is distributed. A plugin cannot replace the `train` subcommand either.
So this module wraps the two functions that the command calls at those moments.
"""

import json
import logging
from functools import wraps
from os import PathLike
from pathlib import Path
from typing import Any

from allennlp.commands import train
from allennlp.common.params import parse_overrides, with_overrides

from allennlp_extractive.training.closing_lines import closing_lines
from allennlp_extractive.training.config_keys import check_keys
from allennlp_extractive.training.hidden_fields import ConfigFile

logger = logging.getLogger(__name__)

RUN_TYPE = "extractive"

_train_model_from_file = train.train_model_from_file
_archive_model = train.archive_model


def check_config_file(path: str | PathLike[str], overrides: str | dict[str, Any] = "") -> list[str]:
    """Raise `ConfigurationError` for a mistyped key or field, and return any warnings."""
    try:
        config = ConfigFile(path)
    except (RuntimeError, ValueError):
        return []  # It is a URL, or AllenNLP is about to report what is wrong with it.
    if config.visible.get("type") != RUN_TYPE:
        return []
    changes = overrides if isinstance(overrides, dict) else parse_overrides(overrides)
    config.check_overrides(changes)
    warnings = config.check_hidden_fields()
    settings = with_overrides(config.visible, changes)
    if settings["type"] == RUN_TYPE:
        check_keys(settings)
    return warnings


@wraps(_train_model_from_file)
def _check_then_train(
    parameter_filename: Any, serialization_dir: Any, overrides: Any = "", *args: Any, **kwargs: Any
) -> Any:
    warnings = check_config_file(parameter_filename, overrides)
    for warning in warnings:
        logger.warning(warning)
    model = _train_model_from_file(
        parameter_filename, serialization_dir, overrides, *args, **kwargs
    )
    for warning in warnings:  # By now the first is far up the log.
        print(f"WARNING: {warning}", flush=True)
    return model


@wraps(_archive_model)
def _archive_then_report(serialization_dir: Any, *args: Any, **kwargs: Any) -> str:
    archive = _archive_model(serialization_dir, *args, **kwargs)
    config = json.loads(Path(serialization_dir, "config.json").read_bytes())
    metrics = Path(serialization_dir, "metrics.json")
    was_interrupted = "weights" in kwargs
    if config.get("type") == RUN_TYPE and metrics.exists() and not was_interrupted:
        lines = closing_lines(config, json.loads(metrics.read_bytes()), archive)
        print("", *lines, sep="\n", flush=True)
    return archive


train.train_model_from_file = _check_then_train
train.archive_model = _archive_then_report
