"""A trainer for systems that learn without gradients, or not at all."""

import os
import time
from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import is_distributed
from allennlp.data import DataLoader
from allennlp.models import Model
from allennlp.training import Trainer
from allennlp.training.util import evaluate

from allennlp_extractive.training.finite_weights import require_finite


@Trainer.register("fit_once")
class FitOnceTrainer(Trainer):
    """Calls the model's `fit` with the training instances, validates, and saves the state dict."""

    def __init__(
        self,
        serialization_dir: str,
        model: Model,
        data_loader: DataLoader,
        validation_data_loader: Optional[DataLoader] = None,
    ) -> None:
        super().__init__(serialization_dir, cuda_device=-1)
        if not hasattr(model, "fit"):
            raise ConfigurationError(
                f"{type(model).__name__} learns by gradient descent: remove the trainer's 'type'"
            )
        if is_distributed():
            raise ConfigurationError("'fit_once' runs in one process: remove 'distributed'")
        self.model = model
        self._data_loader = data_loader
        self._validation_data_loader = validation_data_loader
        self._weights_path = os.path.join(serialization_dir, "best.th")

    def train(self) -> dict[str, Any]:
        start = time.monotonic()
        self.model.fit(self._data_loader.iter_instances())  # type: ignore[operator]
        metrics: dict[str, Any] = {"fitting_seconds": time.monotonic() - start}
        require_finite(self.model, "after fitting")
        torch.save(self.model.state_dict(), self._weights_path)
        if self._validation_data_loader is not None:
            for name, value in evaluate(self.model, self._validation_data_loader).items():
                metrics[f"validation_{name}"] = metrics[f"best_validation_{name}"] = value
        return metrics

    def get_best_weights_path(self) -> str:
        return self._weights_path
