import json
import sys

import pytest
from allennlp.commands import main as allennlp

import allennlp_extractive
from allennlp_extractive.errors import InputError
from tests import systems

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


def test_predict_takes_a_language(lead):
    result = lead.predict("Sie kam am 3. Oktober an. Es regnete.", max_sentences=1, language="de")
    assert result["summary"] == "Sie kam am 3. Oktober an."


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


@pytest.mark.parametrize("name", [*systems.SYSTEMS, "bundled"])
def test_allennlps_ways_into_a_model_give_the_same_summary(archive_of, name):
    load = allennlp_extractive.load
    summarizer = load() if name == "bundled" else load(archive_of(name))
    record = systems.records()[0]
    expected = summarizer.predict_json(record)

    with summarizer.capture_model_internals() as internals:
        assert summarizer.predict_json(record) == expected
    json.dumps(internals)

    instance = summarizer._json_to_instance(record)
    assert summarizer._model.forward_on_instance(instance)["summaries"].to_json() == expected
    assert summarizer.predict_instance(instance) == expected


def test_the_internals_hold_the_extractors_scores(archive_of):
    summarizer = allennlp_extractive.load(archive_of("nn_se"))
    with summarizer.capture_model_internals("extractor") as internals:
        result = summarizer.predict(TEXT)
    (captured,) = internals.values()
    (raw,) = captured["output"]["scores"]
    scores = [sentence["score"] for sentence in result["sentences"]]
    assert raw == pytest.approx(scores, abs=1e-4)


def test_capturing_stops_after_an_error(archive_of):
    summarizer = allennlp_extractive.load(archive_of("nn_se"))
    with pytest.raises(InputError), summarizer.capture_model_internals() as internals:
        summarizer.predict(5)
    summarizer.predict(TEXT)
    assert internals == {}


def test_a_batch_of_instances_is_numbered_as_a_batch_of_records_is(lead):
    records = [{"text": TEXT}, {"text": "Sun came."}]
    instances = lead._batch_json_to_instances(records)
    assert lead.predict_batch_instance(instances) == lead.predict_batch_json(records)


@pytest.mark.parametrize(("text", "message"), [(" ", "empty document"), (5, "'text' holds 5")])
def test_a_record_that_can_have_no_instance_is_refused(lead, text, message):
    with pytest.raises(InputError, match=message):
        lead._json_to_instance({"text": text})
