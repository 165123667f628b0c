import json
from collections import Counter

import pytest
from allennlp.common.checks import ConfigurationError

from allennlp_extractive.data.reader import ExtractiveReader
from allennlp_extractive.text.budget import Budget
from tests import systems

TRAIN, VALIDATION = (str(systems.FIXTURES / f"{n}.jsonl") for n in ("train", "validation"))


def documents(mix):
    return [instance["metadata"].metadata.document for instance in ExtractiveReader().read(mix)]


@pytest.mark.parametrize(
    ("weight", "counts"), [(0, []), (0.5, [1, 1, 1]), (1, [1] * 6), (1.5, [2, 1] * 3)]
)
def test_a_weight_says_how_often_a_document_is_read(weight, counts):
    read = documents({"a": {"path": VALIDATION, "weight": weight}, "b": TRAIN})
    assert list(Counter(d.id for d in read if d.corpus == "a").values()) == counts
    assert sum(d.corpus == "b" for d in read) == len(systems.records("train"))


def test_a_corpus_has_its_own_budget():
    read = documents({"a": {"path": VALIDATION, "max_words": 30}, "b": VALIDATION})
    assert {(d.corpus, d.budget) for d in read} == {("a", Budget(max_words=30)), ("b", Budget())}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"weight": 2}, "has no path"),
        ({"path": TRAIN, "wieght": 2}, "wieght"),
        ({"path": TRAIN, "weight": -1}, "weight of 'a'"),
        ({"path": TRAIN, "weight": 0}, "no corpus with a weight"),
        ({"path": TRAIN, "max_words": 0}, "in the corpus 'a'"),
    ],
)
def test_a_mistake_names_its_corpus(settings, message):
    with pytest.raises(ConfigurationError, match=message):
        documents({"a": settings})


def test_validation_reports_each_corpus_beside_lead(tmp_path, capsys):
    def best(name, path):
        systems.train(systems.config("lexrank") | {"validation_data_path": path}, tmp_path / name)
        metrics = json.loads((tmp_path / name / "metrics.json").read_text())
        return {key.removeprefix("best_validation_"): value for key, value in metrics.items()}

    alone, mixed = best("alone", VALIDATION), best("mixed", {"few": VALIDATION, "many": TRAIN})

    for key in ("rouge1", "lead_rouge2", "documents"):
        assert mixed[f"{key}/few"] == pytest.approx(alone[key])
        assert mixed[f"{key}/many"] != pytest.approx(alone[key])
    row = next(line for line in capsys.readouterr().out.splitlines() if line.startswith("  few"))
    assert f"{100 * alone['rouge1']:.2f} /" in row
    assert f"{100 * alone['lead_rouge1']:.2f} /" in row
