"""What every system promises of its records out."""

import json

import pytest

from tests import systems

STORY = systems.records()[0]


def scores(record):
    return [sentence.get("score", 0.0) for sentence in record["sentences"]]


def evidence(record):
    terms = (value for s in record["sentences"] for value in s.get("terms", {}).values())
    keywords = (k[key] for k in record.get("keywords", []) for key in ("start", "score"))
    return [*scores(record), *terms, *keywords]


def assert_same_prediction(first, second):
    assert (first["summary"], first["selected"]) == (second["summary"], second["selected"])
    assert evidence(first) == pytest.approx(evidence(second), abs=1e-4)


def test_record_describes_the_document(system):
    record = system.predictor.predict_json(STORY)

    assert record == json.loads(json.dumps(record, allow_nan=False))
    assert record["id"] == STORY["id"]
    assert len(record["sentences"]) == 11
    assert " ".join(s["text"] for s in record["sentences"]).split() == STORY["text"].split()
    assert record["summary"].strip()
    for part in record["sentences"] + record.get("keywords", []) + record.get("spans", []):
        assert STORY["text"][part["start"] : part["end"]] == part["text"]
    assert all(("score" in s) != system.writes_words for s in record["sentences"])
    assert record["selected"] == sorted(set(record["selected"]))
    assert bool(record["selected"]) != system.writes_words
    assert "@entity" not in record["summary"]
    if system.picks_whole_sentences:
        chosen = [record["sentences"][i]["text"] for i in record["selected"]]
        assert record["summary"].splitlines() == chosen


def test_a_system_gives_its_own_evidence_and_no_other(system):
    records = system.predictor.predict_batch_json(systems.records())

    assert all(("keywords" in record) == (system.name == "swap_net") for record in records)
    assert all(bool(record.get("spans")) == (system.name == "ilp") for record in records)
    has_terms = system.name.startswith("summarunner")
    assert all(bool(s.get("terms")) == has_terms for r in records for s in r["sentences"])


def test_scores_come_from_the_words(system):
    if system.writes_words:
        pytest.skip("the system does not score sentences")
    sentences = [s["text"] for s in system.predict(**STORY)["sentences"]]

    forwards, backwards = (
        scores(system.predict(sentences=order, summary=STORY["summary"]))
        for order in (sentences, sentences[::-1])
    )

    assert len(set(forwards)) > 1
    assert (forwards == pytest.approx(backwards, abs=1e-6)) == (system.name == "lead")


def test_a_record_without_an_id_gets_its_number(system):
    record = {"text": "Frost is due tonight.", "summary": "Frost."}
    found = system.predictor.predict_batch_json([record, {**record, "id": 0}, record])
    assert [result["id"] for result in found] == ["1", 0, "3"]


def test_what_was_changed_in_reading_is_reported(system):
    record = system.predict(text="Frost is \ud83d due tonight. Cover the plants.")
    assert any("U+FFFD" in warning for warning in record["warnings"])


def test_a_summary_has_one_sentence_a_line(system):
    sentences = ["Rents  rose\nagain in\tthe city.", "Tenants\r\nmet  at noon."]

    summary = system.predict(sentences=sentences, max_sentences=2)["summary"]

    assert 1 <= len(summary.splitlines()) <= 2
    assert summary == "\n".join(" ".join(line.split()) for line in summary.splitlines())


def test_same_result_alone_and_in_a_batch(system):
    long = {"text": "\n".join(r["text"] for r in systems.records()), "summary": "A long one."}
    short = {"sentences": ["Go.", "Frost tonight."], "summary": "Frost."}
    batch = [short, *systems.records()[:3], long]

    together = system.predictor.predict_batch_json(batch)

    for record, result in zip(batch, together, strict=True):
        assert_same_prediction(result, system.predictor.predict_json(record))


def test_references_and_labels_do_not_reach_a_prediction(system):
    bare = system.predictor.predict_json({"text": STORY["text"]})
    if system.name == "oracle":
        assert "needs a reference" in bare["error"]
    else:
        assert_same_prediction(bare, system.predictor.predict_json({**STORY, "label": [7]}))


def test_a_bad_record_harms_no_other(system):
    batch = [{"id": "a", "text": 7}, STORY, {"id": "b", "text": " \n"}, {**STORY, "ratio": 2}]

    bad, good, empty, over = system.predictor.predict_batch_json(batch)

    assert bad.keys() == {"id", "error"}
    assert "'ratio' is 2" in over["error"]
    assert (empty["id"], empty["summary"], empty["selected"]) == ("b", "", [])
    assert "empty" in empty["warnings"][0]
    assert_same_prediction(good, system.predictor.predict_json(STORY))


@pytest.mark.parametrize(
    "text",
    [
        "Snow",
        "?!",
        "[SEP] @@PADDING@@ @entity1 is text. So is @@UNKNOWN@@ and \ud83d here.",
        "图书馆今天闭馆。明天上午重新开放。",
        "and so on " * 400,
    ],
    ids=["one word", "punctuation", "markers", "chinese", "unpunctuated"],
)
def test_odd_text_gets_a_summary(system, text):
    record = system.predict(text=text)

    assert "error" not in record
    json.dumps(record, allow_nan=False)
    assert record["summary"].strip()


def test_blank_and_repeated_sentences_are_not_picked(system):
    if not system.picks_whole_sentences:
        pytest.skip("the system does not pick whole sentences")
    sentences = ["", "Rents rose again.", "\u200b", "Rents  rose again.", "Tenants met at noon."]

    record = system.predict(sentences=sentences, max_sentences=5)

    assert len(record["sentences"]) == 5
    assert sorted(record["summary"].splitlines()) == ["Rents rose again.", "Tenants met at noon."]


def test_a_document_past_the_training_limits_is_scored_whole(system):
    if not system.picks_whole_sentences:
        pytest.skip("the system does not score sentences")
    sentences = [f"Keeper {n} counted {n * 7} puffins on ledge {n % 9}." for n in range(160)]

    record = system.predict(sentences=sentences, summary=sentences[-1])

    assert len(scores(record)) == 160
    assert "unread" not in " ".join(record.get("warnings", []))
    assert len(set(scores(record)[120:])) > 1
