import json
import re
from statistics import mean

import pytest

import allennlp_extractive
from allennlp_extractive.commands.main import main
from allennlp_extractive.text.rouge.scorer import RougeScorer
from tests import systems

CORPUS = str(systems.FIXTURES / "validation.jsonl")


def rouge1(archive):
    records = systems.records("validation")
    results = allennlp_extractive.load(archive).predict_batch_json(records)
    scores = (
        RougeScorer().score(result["summary"].splitlines(), [record["summary"].splitlines()])
        for record, result in zip(records, results, strict=True)
    )
    return 100 * mean(score["rouge1"].f1 for score in scores)


def test_the_new_archive_predicts_with_the_gain_that_was_reported(archive_of, tmp_path, capsys):
    archive, tuned = archive_of("nn_we"), tmp_path / "tuned.tar.gz"
    capsys.readouterr()

    status = main(
        ["tune", CORPUS, "--model", str(archive), "--output", str(tuned), "--metric", "rouge1"]
    )

    printed = capsys.readouterr()
    before, after = map(float, re.search(r"(\S+) before, (\S+) after", printed.err).groups())
    assert status == 0
    assert "bigrams" in json.loads(printed.out)
    assert after > before
    assert (rouge1(archive), rouge1(tuned)) == pytest.approx((before, after), abs=0.01)


@pytest.mark.parametrize(
    ("name", "corpus", "message"),
    [
        ("lead", CORPUS, "has no reranker"),
        ("nn_we", str(systems.FIXTURES / "story.txt"), "no reference"),
    ],
)
def test_a_mistake_writes_nothing(archive_of, tmp_path, capsys, name, corpus, message):
    archive = str(archive_of(name))

    status = main(["tune", corpus, "--model", archive, "--output", str(tmp_path / "out.tar.gz")])

    assert status == 1
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_model_is_not_overwritten(archive_of, capsys):
    archive = str(archive_of("nn_we"))
    assert main(["tune", CORPUS, "--model", archive, "--output", archive]) == 1
    assert "also an input" in capsys.readouterr().err
