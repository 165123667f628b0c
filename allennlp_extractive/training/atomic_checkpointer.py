"""Checkpoints that `--recover` can use however the run was stopped."""

import os
import shutil
from pathlib import Path
from typing import Any

import torch
from allennlp.training import Checkpointer, Trainer
from allennlp.training.trainer import TrainerCheckpoint


@Checkpointer.register("atomic")
class AtomicCheckpointer(Checkpointer):
    """As AllenNLP's own, with the same parameters, but a kill never leaves half a checkpoint."""

    def save_checkpoint(self, trainer: Trainer) -> None:
        checkpoint = trainer.get_checkpoint_state()
        if checkpoint is not None:
            state = checkpoint.trainer_state
            moment = state["epochs_completed"], state["batches_in_epoch_completed"]
            # A checkpoint is found by its model file, so that comes last.
            _save(state, self._training_state_path(*moment))
            _save(checkpoint.model_state, self._model_state_path(*moment))
        super().save_checkpoint(trainer)  # It finds the files there, and removes older ones.

    def load_checkpoint(self) -> TrainerCheckpoint | None:
        checkpoint = super().load_checkpoint()
        if checkpoint is None or self.state_is_sharded:
            return checkpoint
        # The trainer writes best.th just after the checkpoint, and may have been stopped between.
        state, best = checkpoint.trainer_state, Path(self._serialization_dir, "best.th")
        tracker = state["metric_tracker"]
        ends_best_epoch = tracker["is_best_so_far"] and not state["batches_in_epoch_completed"]
        if ends_best_epoch and "moving_average" not in state:
            state["best_model_filename"] = str(best)
            if self._is_primary:
                weights = self._model_state_path(state["epochs_completed"], 0)
                os.replace(shutil.copyfile(weights, f"{best}.partial"), best)
        return checkpoint


def _save(state: dict[str, Any], path: str) -> None:
    with open(f"{path}.partial", "wb") as file:
        torch.save(state, file)
        file.flush()
        os.fsync(file.fileno())
    os.replace(f"{path}.partial", path)
