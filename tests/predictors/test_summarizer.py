import json
import sys

import pytest
from allennlp.commands import main as allennlp

import allennlp_extractive
from allennlp_extractive.errors import InputError

TEXT = "Hail broke the greenhouse. The tomatoes survived. Glass arrives on Friday. Ida is glad."


@pytest.fixture(scope="module")
def lead(archive_of):
    return allennlp_extractive.load(archive_of("lead"))


def test_predict_gives_the_record(lead):
    record = lead.predict("Hail\tfell. It  stopped. Sun came.", max_sentences=2)
    assert record["summary"] == "Hail fell.\nIt stopped."
    assert record["selected"] == [0, 1]
    assert record["sentences"][1] == {"text": "It  stopped.", "start": 11, "end": 23, "score": 0.5}


def test_a_budget_replaces_the_models_own(lead):
    assert lead.predict(TEXT)["selected"] == [0, 1, 2]
    assert lead.predict(TEXT, max_words=100)["selected"] == [0, 1, 2, 3]


def test_predict_raises_for_a_mistake(lead):
    with pytest.raises(InputError, match="'text' holds 5"):
        lead.predict(5)


def test_a_line_that_is_no_record_gives_an_error_record(lead):
    assert "not valid JSON" in lead.predict_json(lead.load_line("{oops"))["error"]


@pytest.mark.parametrize("flags", [[], ["--batch-size", "4"], ["--use-dataset-reader"]])
def test_allennlp_predict_goes_on_past_bad_lines(archive_of, tmp_path, monkeypatch, flags):
    good = json.dumps({"text": TEXT}).encode()
    source, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_bytes(b"\n".join([good, b"", b'{"text": \xff', b"[1]", b'{"text": ""}', good]))
    arguments = [archive_of("lead"), source, "--silent", "--output-file", output, *flags]
    monkeypatch.setattr(sys, "argv", ["allennlp", "predict", *map(str, arguments)])

    allennlp()

    results = [json.loads(line) for line in output.read_text().splitlines()]
    assert [r["id"] for r in results] == [f"in.jsonl:{n}" for n in range(1, 6)]
    assert [r.get("selected") for r in results] == [[0, 1, 2], None, None, [], [0, 1, 2]]
    assert "in.jsonl, line 3" in results[1]["error"]


def test_fields_that_a_prediction_does_not_use_cannot_stop_it(lead):
    record = {"text": TEXT, "references": [{"title": "On hail"}], "Labels": ["weather"]}
    assert lead.predict_json(record)["selected"] == [0, 1, 2]
