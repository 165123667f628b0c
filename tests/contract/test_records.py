"""What every system promises of its records out."""

import json

import pytest

from tests import systems

STORY = systems.records()[0]


def scores(record):
    return [sentence.get("score", 0.0) for sentence in record["sentences"]]


def assert_same_prediction(first, second):
    assert (first["summary"], first["selected"]) == (second["summary"], second["selected"])
    assert scores(first) == pytest.approx(scores(second), abs=1e-4)


def test_record_describes_the_document(system):
    record = system.predictor.predict_json(STORY)

    assert record == json.loads(json.dumps(record, allow_nan=False))
    assert record["id"] == STORY["id"]
    assert len(record["sentences"]) >= 8
    for part in record["sentences"] + record.get("keywords", []):
        assert STORY["text"][part["start"] : part["end"]] == part["text"]
    assert all(("score" in s) != system.writes_words for s in record["sentences"])
    assert record["selected"] == sorted(set(record["selected"]))
    assert bool(record["selected"]) != system.writes_words
    assert "@entity" not in record["summary"]
    if system.picks_whole_sentences:
        chosen = [record["sentences"][i]["text"] for i in record["selected"]]
        assert record["summary"].splitlines() == chosen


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


@pytest.mark.parametrize("budget", [{"max_words": 40}, {"max_bytes": 200}, {"max_sentences": 1}])
def test_budget_holds(system, budget):
    summary = system.predict(**STORY, **budget)["summary"]

    sizes = {
        "max_words": len(summary.split()),
        "max_bytes": len(summary.encode()),
        "max_sentences": len(summary.splitlines()),
    }
    assert all(0 < sizes[key] <= limit for key, limit in budget.items())


@pytest.mark.parametrize("count", [1, 2, 5, 50])
def test_asking_for_sentences_gives_that_many(system, count):
    if not system.picks_whole_sentences or system.name == "oracle":
        pytest.skip("the system decides its own length")
    record = system.predict(text=STORY["text"], max_sentences=count)

    if len(record["selected"]) != min(count, len(record["sentences"])):
        assert "redundant" in record["warnings"][0]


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
    assert record["summary"] or system.writes_words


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
    assert "warnings" not in record or "unread" not in " ".join(record["warnings"])
    assert any(scores(record)[120:])
