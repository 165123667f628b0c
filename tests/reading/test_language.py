import json

import pytest

from allennlp_extractive.evaluation.references import read_references
from allennlp_extractive.reading.corpus import read_documents
from allennlp_extractive.reading.records import Record, to_document, to_record
from allennlp_extractive.text.splitters import RuleSplitter, Splitter

TEXT = "Sie kam am 3. Oktober an. Es regnete."
GERMAN = ["Sie kam am 3. Oktober an.", "Es regnete."]
ENGLISH = ["Sie kam am 3.", "Oktober an.", "Es regnete."]


def document(splitter, **fields):
    return to_document(Record({"text": TEXT, **fields}, "", "1"), splitter)


@pytest.mark.parametrize("value", ["de", "DE", "de-AT", " de_CH "])
def test_a_records_language_chooses_the_rules_for_that_record_alone(value):
    splitter = RuleSplitter()
    german = document(splitter, language=value, summary=TEXT)
    assert (german.sentences, german.language, german.warnings) == (GERMAN, "de", ())
    assert german.references == (tuple(GERMAN),)
    assert document(splitter).sentences == ENGLISH


@pytest.mark.parametrize("value", ["Python", "js", 3, ["en"], {"code": "en"}, True])
def test_a_value_that_is_no_language_gives_a_warning(value):
    read = document(RuleSplitter("de"), language=value)
    assert (read.sentences, read.language) == (GERMAN, "de")
    (warning,) = read.warnings
    assert "'language' holds" in warning


@pytest.mark.parametrize("value", [None, "", float("nan")])
def test_an_empty_cell_is_no_language(value):
    assert document(RuleSplitter("de"), language=value) == document(RuleSplitter("de"))


def test_a_users_splitters_are_still_used():
    class Whole(Splitter):
        def split(self, text):
            return [(0, len(text))]

    class First(RuleSplitter):
        def __init__(self, count):
            super().__init__()
            self.count = count

        def split(self, text):
            return super().split(text)[: self.count]

    assert document(Whole(), language="de").sentences == [TEXT]
    assert document(First(1), language="de").sentences == GERMAN[:1]


def test_a_prepared_record_keeps_its_language():
    german = document(RuleSplitter(), language="de")
    assert document(RuleSplitter(), **to_record(german)) == german


def test_a_column_gives_the_language(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(f"text,Language\n{TEXT},de\n{TEXT},\n")
    assert [read.sentences for read in read_documents(str(path))] == [GERMAN, ENGLISH]


def test_references_for_scoring_are_split_in_their_language(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text(json.dumps({"summary": TEXT, "language": "de"}))
    (gold,) = read_references(str(path), splitter=RuleSplitter())
    assert gold.references == (tuple(GERMAN),)
