import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from allennlp_extractive.data.splitters import LineSplitter, RuleSplitter, Splitter
from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.records import Record, parse_json_line, to_document, to_record
from allennlp_extractive.text.budget import Budget

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def document(fields, splitter=None):
    return to_document(Record(fields, "a.jsonl, line 3", "a.jsonl:3"), splitter or RuleSplitter())


@pytest.mark.parametrize("key", ["text", "article", "document", "doc", "src", "source", " Text"])
def test_a_text_key_holds_a_string_or_sentences_or_tokens(key):
    assert document({key: "It fell.  We ran."}).spans == ((0, 8), (10, 17))
    given_as_list = document({key: ["One. Two.", "", ["a", "b"]]})
    assert given_as_list.text == "One. Two.\n\na b"
    assert given_as_list.sentences == ["One. Two.", "", "a b"]


def test_the_first_text_key_that_is_filled_wins():
    assert document({"source": "Gazette", "article": "It fell."}).text == "It fell."
    assert document({"sentences": [], "text": "It fell."}).text == "It fell."
    assert document({"text": "", "source": "Gazette"}).is_empty


@pytest.mark.parametrize("key", ["summary", "highlights", "abstract", "tgt", "target"])
def test_every_line_break_ends_a_reference_sentence(key):
    found = document({"text": "x", key: "Roof of the\nbarn fell. Cows are safe\n\n"})
    assert found.references == (("Roof of the", "barn fell.", "Cows are safe"),)


def test_several_references_and_the_other_keys():
    found = document(
        {
            "text": "It fell. We ran.",
            "references": ["Up. Down.", ["Kept. Whole.", ["a", "b"]], ""],
            "label": [1.0],
            "related": ["Other.", ["One.", "Two."]],
            "entity_names": ["Acme"],
            "max_words": 9,
        }
    )
    assert found.references == (("Up.", "Down."), ("Kept. Whole.", "a b"))
    assert found.labels == (0, 1)
    assert found.related == ("Other.", "One.\nTwo.")
    assert (found.entity_names, found.budget) == (("Acme",), Budget(max_words=9))


def test_a_class_is_neither_an_index_nor_a_reference():
    assert document({"text": "It fell.", "target": 1}).references == ()
    assert document({"text": "It fell.", "label": 0}).labels is None


@pytest.mark.parametrize(
    ("own", "expected"),
    [("x", "x"), (0, 0), (7.0, 7), ("", "d"), (None, "d"), (True, "d"), ([], "d")],
)
def test_id(own, expected):
    assert Record({"id": own}, "o", "d").id == expected


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"body": "x", "text": None}, r"no text among the keys \('body', 'text' \(null\)\)"),
        ({"text": 4}, "'text' holds 4"),
        ({"sentences": ["a", None]}, "'sentences' holds null"),
        ({"text": "a", "summary": {}}, "'summary' holds an object"),
        ({"sentences": ["a", "b", "c"], "labels": [1]}, "3 sentences but 1 labels"),
        ({"sentences": ["a"], "labels": [2]}, "'labels' holds 2"),
        ({"sentences": ["a"], "labels": [float("nan")]}, "'labels' holds nan"),
        ({"sentences": ["a"], "label": [-1]}, "'label' holds -1"),
        ({"text": "ab", "offsets": [[0, 3]]}, "item 0 of 'offsets'"),
        ({"text": "ab", "offsets": [[0, 2], [1, 2]]}, "item 1 of 'offsets'"),
        ({"text": "ab", "offsets": []}, "'offsets' covers none"),
        ({"text": "a", "ratio": 2}, "'ratio' is 2"),
    ],
)
def test_an_error_names_the_place_and_the_cause(fields, message):
    with pytest.raises(InputError, match=f"^a.jsonl, line 3: {message}"):
        document(fields)


def test_the_size_limit_holds_for_sentences_together(monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT", 10)
    with pytest.raises(InputError, match="over the limit of 10 characters"):
        document({"sentences": ["Six. A", "Six. B"]})


def test_a_lone_surrogate_is_replaced_in_place():
    found = document({"id": "\udc00", "text": "A \ud83d fell. Next."})
    assert (found.id, found.sentences) == ("\ufffd", ["A \ufffd fell.", "Next."])
    assert "U+FFFD" in found.warnings[0]


def test_only_the_rule_splitter_cuts_an_overlong_run():
    text = "and so on " * 150
    assert len(document({"text": text}).spans) == 8
    assert "cut into pieces" in document({"text": text}).warnings[0]
    assert len(document({"text": text}, LineSplitter()).spans) == 1
    assert len(document({"sentences": [text]}).spans) == 1


@pytest.mark.parametrize("line", ["", "{", "[1]", "null", "[" * 100_000, '{"a": ' + "9" * 5000])
def test_a_bad_line_is_a_record_with_an_error(line):
    record = pickle.loads(pickle.dumps(parse_json_line(line, origin="here", default_id="1")))
    with pytest.raises(InputError, match=r'^here: .*\{"text"'):
        to_document(record, RuleSplitter())


ANY_TEXT = st.text(st.characters(exclude_categories=()) | st.sampled_from(". \nA"))
TEXT_OR_LIST = ANY_TEXT | st.lists(ANY_TEXT, max_size=4)


@SEEDED
@given(TEXT_OR_LIST, st.lists(TEXT_OR_LIST, max_size=2), st.sampled_from([0, 1, 0.25]))
def test_a_written_record_reads_back_the_same_without_a_splitter(text, references, label):
    fields = {"text": text, "references": references, "related": references, "ratio": 0.5}
    first = document(fields | {"labels": [label] * len(document(fields).spans)})
    line = json.dumps(to_record(first), ensure_ascii=False).encode().decode()
    assert document(json.loads(line), Splitter()) == first
    assert all(type(written) is type(label) for written in json.loads(line)["labels"])


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("k"), inner),
    max_leaves=6,
)
KEYS = "id text sentences summary references labels label related offsets ignore max_words ratio"


@SEEDED
@given(st.dictionaries(st.sampled_from(KEYS.split()), VALUES, max_size=3))
def test_any_values_give_a_document_or_our_error(fields):
    try:
        found = document({"text": "It fell. We ran."} | fields)
    except InputError:
        return
    assert found.is_empty or found.spans
