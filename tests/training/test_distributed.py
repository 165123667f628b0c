import json

import pytest

import allennlp_extractive
from allennlp_extractive.text.rouge.scorer import RougeScorer
from tests import systems


def test_two_processes_with_uneven_shards_train_and_pool_their_rouge(
    tmp_path, monkeypatch, capfd, archive_of
):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    corpus, records = tmp_path / "five.jsonl", systems.records("train")[:5]
    corpus.write_text("\n".join(map(json.dumps, records)))
    settings = systems.config("nn_se")
    del settings["trainer"]["cuda_device"]
    settings["data_loader"]["batch_sampler"]["batch_size"] = 2  # Two batches here, and one there.
    settings.update(
        train_data_path=str(corpus),
        validation_data_path=str(corpus),
        distributed={"cuda_devices": [-1, -1], "primary_address": "127.0.0.1"},
    )

    archive = systems.train(settings, tmp_path / "run")
    last_lines = capfd.readouterr().out.splitlines()[-8:]

    results = allennlp_extractive.load(archive).predict_batch_json(records)
    scores = [
        RougeScorer().score(result["summary"].splitlines(), [record["summary"].splitlines()])
        for record, result in zip(records, results, strict=True)
    ]
    metrics = json.loads((tmp_path / "run" / "metrics.json").read_text())
    assert metrics["validation_rouge1"] == pytest.approx(sum(s["rouge1"].f1 for s in scores) / 5)
    lead = allennlp_extractive.load(archive_of("lead")).predict_batch_json(records)
    lead_rouge1 = sum(
        RougeScorer()
        .score(result["summary"].splitlines(), [record["summary"].splitlines()])["rouge1"]
        .f1
        for record, result in zip(records, lead, strict=True)
    )
    assert any(line.split()[:2] == ["Lead", f"{100 * lead_rouge1 / 5:.2f}"] for line in last_lines)
    assert " - INFO - " not in last_lines[-1]
