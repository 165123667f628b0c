import pytest
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.training import gradient_descent_trainer

import allennlp_extractive
from allennlp_extractive.training import checked_run
from tests import systems


class Killed(BaseException):
    """Nothing in the trainer handles this, so the files stay as a kill would leave them."""


def settings(epochs):
    settings = systems.config("nn_se")
    settings["trainer"].update(num_epochs=epochs, patience=None, validation_metric="-loss")
    return settings


@pytest.mark.parametrize("victim", ["training_state_e2", "model_state_e2"])
def test_the_curriculum_goes_on_after_a_kill_inside_a_checkpoint(tmp_path, monkeypatch, victim):
    save = torch.save

    def save_half(state, file):
        if victim in file.name:
            file.write(b"PK")
            raise Killed
        save(state, file)

    with monkeypatch.context() as patch:
        patch.setattr(torch, "save", save_half)
        with pytest.raises(Killed):
            systems.train(settings(3), tmp_path)

    systems.train(settings(3), tmp_path, recover=True)

    last = torch.load(tmp_path / "model_state_e3_b0.th")
    assert last["extractor.batches_seen"] == 3  # The fixtures are one batch.


def test_a_kill_just_before_the_best_weights_are_written_loses_nothing(tmp_path, monkeypatch):
    def kill(*paths):
        raise Killed

    with monkeypatch.context() as patch:
        patch.setattr(gradient_descent_trainer, "hardlink_or_copy", kill)
        with pytest.raises(Killed):
            systems.train(settings(1), tmp_path)

    archive = systems.train(settings(1), tmp_path, recover=True)

    assert allennlp_extractive.load(archive)._model.extractor.batches_seen == 1


def test_evaluate_on_test_is_refused_when_distributed(tmp_path, monkeypatch):
    monkeypatch.setattr(checked_run, "is_distributed", lambda: True)
    with pytest.raises(ConfigurationError, match="run `allennlp evaluate`"):
        systems.train({**settings(1), "evaluate_on_test": True}, tmp_path)
