"""Every system trains, is archived, and is evaluated, through AllenNLP."""

import json
from statistics import mean

import pytest
import torch
from allennlp.common import Params
from allennlp.data import DataLoader
from allennlp.models.archival import load_archive
from allennlp.nn.util import move_to_device
from allennlp.training.util import evaluate

import allennlp_extractive
from allennlp_extractive.text.rouge.scorer import RougeScorer
from tests import systems

NEURAL = [s for s in systems.SYSTEMS if "type" not in systems.config(s.values[0])["trainer"]]


def test_evaluate_scores_what_predict_gives(system):
    """`evaluate` hands the model labels and targets, and `predict` does not."""
    archive = load_archive(system.archive)
    loader = DataLoader.from_params(
        archive.config["validation_data_loader"],
        reader=archive.validation_dataset_reader,
        data_path=str(systems.FIXTURES / "test.jsonl"),
    )
    loader.index_with(archive.model.vocab)

    metrics = evaluate(archive.model, loader)

    records = systems.records()
    expected = [
        RougeScorer().score(result["summary"].splitlines(), [record["summary"].splitlines()])
        for record, result in zip(
            records, system.predictor.predict_batch_json(records), strict=True
        )
    ]
    for name in ("rouge1", "rouge2", "rougeL"):
        assert metrics[name] == pytest.approx(mean(scores[name].f1 for scores in expected))


def test_training_validates_with_rouge(system):
    metrics = json.loads((system.archive.parent / "metrics.json").read_text())
    assert 0 <= metrics["best_validation_rouge2"] <= metrics["best_validation_rouge1"] <= 1


@pytest.mark.parametrize("name", NEURAL)
def test_overfits_one_batch(name):
    torch.manual_seed(0)
    model, batch = systems.untrained(systems.config(name), documents=2)
    optimizer = torch.optim.Adam(model.parameters(), lr=3e-4 if name == "transformer" else 0.03)
    for module in model.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.0

    losses = []
    while len(losses) < 150 and not (losses and losses[-1] < 0.4 * losses[0]):
        optimizer.zero_grad()
        loss = model(**batch)["loss"]
        loss.backward()
        optimizer.step()
        losses.append(loss.item())

    assert losses[-1] < 0.4 * losses[0]


@pytest.mark.parametrize("name", [s for s in NEURAL if s.values[0] not in systems.NEED_A_DOWNLOAD])
def test_the_config_at_full_size_takes_a_step(name):
    settings = Params.from_file(str(systems.CONFIGS / f"{name}.jsonnet")).as_dict(quiet=True)
    model, batch = systems.untrained(settings, documents=2)

    model(**batch)["loss"].backward()

    gradients = {key: p.grad for key, p in model.named_parameters() if p.requires_grad}
    assert [key for key, g in gradients.items() if g is None or not g.isfinite().all()] == []


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
@pytest.mark.parametrize("name", NEURAL)
def test_gpu_agrees_with_cpu(name, archive_of):
    records = systems.records()
    on_cpu, on_gpu = (
        allennlp_extractive.load(archive_of(name), cuda_device=device).predict_batch_json(records)
        for device in (-1, 0)
    )
    for first, second in zip(on_cpu, on_gpu, strict=True):
        assert first["summary"] == second["summary"]
        assert [s.get("score", 0) for s in first["sentences"]] == pytest.approx(
            [s.get("score", 0) for s in second["sentences"]], abs=2e-3
        )

    model, batch = systems.untrained(systems.config(name))
    with torch.autocast("cuda"):
        loss = model.cuda()(**move_to_device(batch, 0))["loss"]
    assert loss.isfinite()
