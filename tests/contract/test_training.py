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
# SWAP-NET adds its keywords' scores, and the rest have no labels.
_RANK_OTHERWISE = {"abs", "general", "nn_abs", "nn_we", "summarunner_abs", "swap_net"}
LEARN_FROM_LABELS = [s for s in NEURAL if s.values[0] not in _RANK_OTHERWISE]


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return str(path)


def with_references(records, count=1):
    """The second reference is the story's first paragraph, which scores unlike its highlights."""
    for record in records:
        references = [record.pop("summary").splitlines(), record["text"].splitlines()[:1]]
        yield record | {"references": references[:count]}


def rouge_of_predictions(system, records):
    dialect = system.model.get("rouge", {}).get("dialect", "perl")
    scores = [
        RougeScorer(dialect=dialect).score(result["summary"].splitlines(), record["references"])
        for record, result in zip(
            records, system.predictor.predict_batch_json(records), strict=True
        )
    ]
    return {name: mean(s[name].f1 for s in scores) for name in ("rouge1", "rouge2", "rougeL")}


def test_evaluate_scores_what_predict_gives(system, tmp_path):
    """`evaluate` hands the model labels and targets, and `predict` does not."""
    records = list(with_references(systems.records(), count=2))
    archive = load_archive(system.archive)

    for some in (records[:1], records):  # Nothing of one pass may count in the next.
        loader = DataLoader.from_params(
            archive.config.duplicate()["validation_data_loader"],
            reader=archive.validation_dataset_reader,
            data_path=write(tmp_path / "test.jsonl", some),
        )
        loader.index_with(archive.model.vocab)
        metrics = evaluate(archive.model, loader)

    expected = rouge_of_predictions(system, records)
    assert {name: metrics[name] for name in expected} == pytest.approx(expected)
    assert expected["rouge1"] > 0


def test_training_reports_the_archived_models_rouge_on_the_validation_set(system):
    metrics = json.loads((system.archive.parent / "metrics.json").read_text())

    expected = rouge_of_predictions(system, list(with_references(systems.records("validation"))))

    assert {name: metrics[f"best_validation_{name}"] for name in expected} == pytest.approx(
        expected
    )
    assert expected["rouge1"] > 0


def ready_to_overfit(name, settings):
    """A new model without dropout, a batch of two, and a function that takes a step on that."""
    torch.manual_seed(0)
    model, batch = systems.untrained(settings, documents=2)
    optimizer = torch.optim.Adam(model.parameters(), lr=3e-4 if name == "transformer" else 0.03)
    for module in model.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.0

    def step():
        optimizer.zero_grad()
        loss = model.train()(**batch)["loss"]
        loss.backward()
        optimizer.step()
        return loss.item()

    return model, batch, step


@pytest.mark.parametrize("name", NEURAL)
def test_overfits_one_batch(name):
    _, _, step = ready_to_overfit(name, systems.config(name))

    first = step()

    assert any(step() < 0.4 * first for _ in range(150))


@pytest.mark.parametrize("name", LEARN_FROM_LABELS)
def test_learns_to_rank_the_labelled_sentences_first(name, tmp_path):
    """A loss can fall while labels, sentences and scores are out of step."""
    labels = [[2, 7], [1, 5]]
    records = [r | {"label": label} for r, label in zip(systems.records(), labels, strict=False)]
    settings = systems.config(name) | {"train_data_path": write(tmp_path / "two.jsonl", records)}
    model, batch, step = ready_to_overfit(name, settings)

    for _ in range(30):
        for _ in range(5):
            step()
        with torch.no_grad():
            summaries = model.eval()(**batch)["summaries"]
        best = [sorted(torch.tensor(s.scores).topk(2).indices.tolist()) for s in summaries]
        if best == labels:
            break

    assert best == labels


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
