"""The general model's answers, through each way of calling it."""

import pytest

import allennlp_extractive
from allennlp_extractive import Pipeline, summarize
from allennlp_extractive.reading.merging import merged
from allennlp_extractive.reading.records import Record
from tests import systems

STORIES = [record["text"] for split in ("train", "test") for record in systems.records(split)]
STORY = (systems.FIXTURES / "story.txt").read_text(encoding="utf-8")
NEEDLE = "The lighthouse keeper hid a brass telescope in the cellar."
QUESTION = "Where did the keeper hide the telescope?"


@pytest.mark.parametrize("budget", [{}, {"max_sentences": 1}, {"max_words": 40}])
@pytest.mark.parametrize("place", [0, 5, len(STORIES)])
def test_the_answer_is_found_wherever_it_stands(place, budget):
    text = "\n".join([*STORIES[:place], NEEDLE, *STORIES[place:]])
    result = summarize(text, query=QUESTION, **budget)
    assert (NEEDLE in result.summary, result.model, result.warnings) == (True, "general", [])


def test_a_short_summary_of_a_long_text_keeps_to_the_passage_asked_about():
    text = "\n".join([*STORIES[:6], STORY, *STORIES[6:]])
    lines = summarize(text, query="the restored marsh", max_sentences=3).summary.splitlines()
    assert [line in STORY for line in lines] == [True] * 3


def test_room_is_not_filled_from_documents_on_other_subjects():
    cluster = {"documents": ["Bananas are rich in potassium. Monkeys like them.", NEEDLE]}
    assert summarize(cluster, query=QUESTION, max_words=100).summary == NEEDLE


def test_merged_records_keep_the_question_and_the_limit_on_which_they_agree():
    fields = [{"text": text, "query": QUESTION, "max_sentences": 1} for text in (STORY, NEEDLE)]
    assert summarize(merged([Record(one, "", "1") for one in fields])).summary == NEEDLE
    fields[0]["query"] = "The marsh?"
    result = summarize(merged([Record(one, "", str(n)) for n, one in enumerate(fields)]))
    assert "differ in 'query'" in result.warnings[0]


def test_files_are_merged_from_python_and_an_empty_cell_is_no_limit():
    documents = [systems.FIXTURES / "story.txt", systems.FIXTURES / "report.pdf"]
    record = {"documents": documents, "query": "What caused the delays?", "max_words": float("nan")}
    result = summarize(record, max_sentences=1)
    assert ("worn signal" in result.summary, len(result.documents)) == (True, 2)


def test_two_sources_wordings_of_one_fact_are_not_both_taken():
    documents = [
        "Toronto police are investigating the deaths of the couple as a double homicide.",
        "On Friday, police in Toronto called the deaths a targeted double homicide by strangers.",
        "The house had been for sale since the autumn.",
    ]
    assert summarize({"documents": documents}, max_words=60).summary.count("homicide") == 1


def test_allennlp_s_predictor_gives_the_same_answer():
    record = {"text": f"{STORY}\n{NEEDLE}", "query": QUESTION, "max_sentences": 1}
    assert allennlp_extractive.load("general").predict_json(record)["summary"] == NEEDLE


def test_a_question_about_something_else_gets_a_warning_and_the_plain_summary():
    result = summarize(STORY, query="Who built the xylophone?")
    assert result.selected == summarize(STORY, model="general").selected
    assert "nothing in the document bears on the question" in result.warnings[0]


@pytest.mark.parametrize("model", ["news", "lead", "lexrank"])
def test_a_model_that_cannot_use_a_question_says_so(model):
    result = summarize(STORY, query=QUESTION, model=model)
    assert result.selected == summarize(STORY, model=model).selected
    assert ["question" in warning for warning in result.warnings] == [True]


def test_a_record_s_question_comes_before_the_call_s():
    record = {"text": f"{STORY}\n{NEEDLE}", "query": QUESTION}
    assert Pipeline(max_sentences=1)(record, query="the marsh").summary == NEEDLE
