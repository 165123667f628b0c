import json
import statistics

import pytest
import torch

import allennlp_extractive
from allennlp_extractive.text.rouge.scorer import RougeScorer
from allennlp_extractive.training.closing_lines import closing_lines
from tests import systems


def train(settings, folder, capsys, **options):
    """Return the archive, and what was printed after the last log record."""
    archive = systems.train(settings, folder, **options)
    return archive, capsys.readouterr().out.rpartition("\n\nSaved ")[2].splitlines()


def scores_of(archive, budgets):
    records = systems.records("validation")
    model = allennlp_extractive.load(archive)
    results = model.predict_batch_json([{**r, **b} for r, b in zip(records, budgets, strict=False)])
    return results, [
        RougeScorer().score(result["summary"].splitlines(), [record["summary"].splitlines()])
        for record, result in zip(records, results, strict=True)
    ]


def row(scores):
    names = ("rouge1", "rouge2", "rougeL")
    return [f"{100 * statistics.mean(s[name].f1 for s in scores):.2f}" for name in names]


@pytest.mark.parametrize(
    ("name", "budget"),
    [("nn_se", {"max_words": 40}), ("urank", {"max_sentences": 2}), ("news", {})],
)
def test_the_last_lines_have_rouge_beside_leads(archive_of, tmp_path, capsys, name, budget):
    settings = systems.config(name)
    settings["model"]["budget"] = budget
    archive, lines = train(settings, tmp_path, capsys)

    results, ours = scores_of(archive, [{}] * 100)
    budgets = [budget or {"max_sentences": len(result["selected"])} for result in results]
    _, leads = scores_of(archive_of("lead"), budgets)
    assert lines[0].startswith(str(archive))
    assert f"on {len(ours)} documents" in lines[1]
    assert lines[3].split() == ["This", "model", *row(ours)]
    assert lines[4].split() == ["Lead", *row(leads)]
    gains = [
        50 * (a["rouge1"].f1 + a["rouge2"].f1 - b["rouge1"].f1 - b["rouge2"].f1)
        for a, b in zip(ours, leads, strict=True)
    ]
    margin = 2 * statistics.stdev(gains) / len(gains) ** 0.5
    assert f"{statistics.mean(gains):+.2f} +/- {margin:.2f}" in lines[5]
    assert not any(" - INFO - " in line for line in lines)


def test_a_recovered_run_ends_with_the_same_lines(tmp_path, capsys):
    _, first = train(systems.config("nn_se"), tmp_path, capsys)
    _, again = train(systems.config("nn_se"), tmp_path, capsys, recover=True)
    assert again == first
    assert first[4].startswith("  Lead")


def test_a_run_without_validation_says_so(tmp_path, capsys):
    _, lines = train({**systems.config("urank"), "validation_data_path": None}, tmp_path, capsys)
    assert lines[-1].startswith("WARNING: there is no validation ROUGE")


@pytest.mark.parametrize(
    ("rouge", "verdict"),
    [
        (0.29, "WARNING: the model is no better than Lead: -1.00 +/- 0.40"),
        (0.30, "WARNING: the model is no better than Lead: +0.00"),
        (0.303, "WARNING: the model is no better than Lead, beyond chance: +0.30"),
        (0.305, "The model is better than Lead: +0.50"),
    ],
)
def test_only_a_gain_beyond_chance_escapes_the_warning(rouge, verdict):
    best = {"documents": 9, "same_as_lead": 0, "gain_standard_error": 0.002}
    for name in ("rouge1", "rouge2", "rougeL"):
        best.update({name: rouge, f"lead_{name}": 0.30})
    metrics = {f"best_validation_{key}": value for key, value in best.items()}
    assert closing_lines({"model": {}}, metrics, "model.tar.gz")[-1].startswith(verdict)


def test_a_curriculum_longer_than_the_run_takes_half_of_it(tmp_path):
    def weights(curriculum_batches):
        settings = systems.config("nn_se")
        settings["trainer"].update(num_epochs=4, patience=None)  # The fixtures are one batch.
        settings["model"]["extractor"]["curriculum_batches"] = curriculum_batches
        folder = systems.train(settings, tmp_path / str(curriculum_batches)).parent
        assert json.loads((folder / "metrics.json").read_text())["epoch"] == 3
        warned = "but the run has only 4 batches" in (folder / "out.log").read_text()
        return torch.load(folder / "model_state_e4_b0.th")["extractor.cell.weight_ih"], warned

    (long, warned), (half, _), (whole, warned_needlessly) = weights(800), weights(2), weights(4)
    assert warned
    assert not warned_needlessly
    assert torch.equal(long, half)
    assert not torch.equal(long, whole)
