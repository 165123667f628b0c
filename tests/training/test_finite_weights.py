import math
import tarfile

import pytest
import torch
from allennlp.models.archival import archive_model

import allennlp_extractive
from allennlp_extractive.classical.fitted import LogisticModel
from allennlp_extractive.errors import ExtractiveError
from allennlp_extractive.training.finite_weights import NotFiniteError, describe_bad_weights
from tests import systems


@pytest.mark.parametrize("name", ["nn_se", "news", "nn_we"])
@pytest.mark.parametrize("rate", [1e30, math.inf])
def test_a_run_that_diverges_stops_with_the_cause(tmp_path, name, rate):
    settings = systems.config(name)
    settings["trainer"].update(optimizer={"type": "sgd", "lr": rate}, learning_rate_scheduler=None)
    with pytest.raises(NotFiniteError, match=r"after batch 1 of epoch 0.*trainer\.optimizer\.lr"):
        systems.train(settings, tmp_path)
    assert not [*tmp_path.glob("*.th"), *tmp_path.glob("*.tar.gz")]


def test_bad_first_weights_are_named_before_the_first_batch(tmp_path):
    settings = systems.config("nn_se")
    settings["model"]["initializer"] = {
        "regexes": [["embedder", {"type": "constant", "val": math.nan}]]
    }
    with pytest.raises(NotFiniteError, match=r"before the first batch.*embedder.*word vectors"):
        systems.train(settings, tmp_path)


def test_a_bad_fit_is_not_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(LogisticModel, "fit", lambda self, *_: self.store([math.inf]))
    with pytest.raises(NotFiniteError, match="after fitting, the weights 'scorer"):
        systems.train(systems.config("lreg"), tmp_path)
    assert not (tmp_path / "best.th").exists()


@pytest.mark.parametrize("value", [math.nan, -math.inf])
def test_an_archive_with_bad_weights_is_refused(archive_of, tmp_path, value):
    with tarfile.open(archive_of("nn_se")) as archive:
        archive.extractall(tmp_path, filter="data")
    weights = torch.load(tmp_path / "weights.th")
    weights["extractor.mlp_output.bias"][0] = value
    torch.save(weights, tmp_path / "best.th")
    with pytest.raises(ExtractiveError, match=r"model\.tar\.gz .*mlp_output\.bias' are NaN or inf"):
        allennlp_extractive.load(archive_model(tmp_path))


def test_large_weights_and_other_peoples_masks_are_no_fault():
    layer = torch.nn.Linear(4, 4)
    torch.nn.init.constant_(layer.weight, 3e38)  # Their sum overflows.
    layer.register_buffer("mask", torch.tensor([-math.inf]))
    assert describe_bad_weights(layer) is None
