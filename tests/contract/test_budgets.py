"""Every system keeps to a budget, uses it, and spends it on what it scored best."""

import re
from statistics import mean

import pytest

from tests import systems

STORY = systems.records()[0]
TEXT = STORY["text"]
SENTENCES = 11
WHOLE = {"max_words": len(TEXT.split()), "max_bytes": len(TEXT.encode())}
"""The size of a summary of every sentence. The story has a £, so bytes are not characters."""


@pytest.fixture
def extractor(system):
    if not system.picks_whole_sentences:
        pytest.skip("the system does not pick whole sentences")
    return system


@pytest.fixture
def writer(system):
    if not system.writes_words:
        pytest.skip("the system does not write word by word")
    return system


def trigrams(text):
    words = re.findall(r"\w+", text.lower())
    return set(zip(words, words[1:], words[2:], strict=False))


def ranking(record):
    scores = [sentence["score"] for sentence in record["sentences"]]
    return sorted(range(len(scores)), key=lambda index: -scores[index])


def assert_picks(system, record, count):
    """Only a system that blocks trigrams may pick fewer, and only if all the others repeat one."""
    if system.selector == "trigram_blocking" and len(record["selected"]) < count:
        used = set().union(*map(trigrams, record["summary"].splitlines()))
        assert all(used & trigrams(sentence["text"]) for sentence in record["sentences"])
        assert "redundant" in record["warnings"][0]
    else:
        assert len(record["selected"]) == count


@pytest.mark.parametrize(
    "budget",
    [
        {"max_words": 40},
        {"max_bytes": 200},
        {"max_sentences": 1},
        {"max_sentences": 2, "max_words": 30},
    ],
    ids=str,
)
def test_budget_holds(system, budget):
    for story in systems.records()[:3]:
        summary = system.predict(**story, **budget)["summary"]

        sizes = {
            "max_words": len(summary.split()),
            "max_bytes": len(summary.encode()),
            "max_sentences": len(summary.splitlines()),
        }
        assert all(0 < sizes[key] <= limit for key, limit in budget.items())


@pytest.mark.parametrize(
    ("budget", "count"),
    [
        *(({"max_sentences": count}, count) for count in (1, 2, 5)),
        ({"max_sentences": 50}, SENTENCES),
        ({"ratio": 0.45}, 4),
        ({"ratio": 0.01}, 1),
    ],
    ids=str,
)
def test_asking_for_sentences_gives_that_many(extractor, budget, count):
    record = extractor.predict(text=TEXT, **budget)

    assert_picks(extractor, record, count)
    assert ("warnings" in record) == (len(record["selected"]) < budget.get("max_sentences", count))


def test_without_a_budget_the_configs_holds(extractor):
    record = extractor.predict(**STORY)

    if limit := extractor.model["budget"].get("max_sentences"):
        assert_picks(extractor, record, limit)
    else:
        assert 1 <= len(record["selected"]) <= SENTENCES // 2


@pytest.mark.parametrize("key", WHOLE)
def test_a_records_budget_replaces_the_configs_and_is_used_to_the_last(extractor, key):
    exact, short = (extractor.predict(text=TEXT, **{key: WHOLE[key] - less}) for less in (0, 1))

    assert_picks(extractor, exact, SENTENCES)
    assert_picks(extractor, short, SENTENCES - 1)


def test_the_picks_follow_the_scores(extractor):
    for story in systems.records():
        record = extractor.predict(text=story["text"], max_sentences=2)
        selected, ranked = record["selected"], ranking(record)

        if extractor.selector == "top_k":
            assert selected == sorted(ranked[:2])
        elif extractor.selector == "best_set":
            assert set(selected) <= set(ranked[: extractor.model["set_scorer"]["candidates"]])
        else:  # Redundancy or coverage may outweigh a score.
            scores = [sentence["score"] for sentence in record["sentences"]]
            assert mean(scores[index] for index in selected) > mean(scores)


def test_when_no_sentence_fits_the_best_is_given_with_a_warning(extractor):
    record = extractor.predict(text=TEXT, max_words=1)

    assert record["selected"] == ranking(record)[:1]
    assert "fits" in record["warnings"][0]


def test_a_written_summary_is_cut_to_its_budget_with_a_warning(writer):
    whole, cut = writer.predict(text=TEXT), writer.predict(text=TEXT, max_sentences=3, max_words=2)

    assert len(whole["summary"].split()) > 2
    assert cut["summary"].split() == whole["summary"].split()[:2]
    assert "cut" in cut["warnings"][0]


@pytest.mark.parametrize(
    "budget", [{"max_sentences": 1}, {"max_words": 2}, {"max_bytes": 6}, {"ratio": 0.1}], ids=str
)
def test_predict_takes_a_budget_as_a_record_does(system, budget):
    if system.name == "oracle":
        pytest.skip("`predict` takes no reference")
    assert system.predictor.predict(TEXT, **budget) == system.predict(text=TEXT, **budget)
