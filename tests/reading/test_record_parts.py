import json

import pytest

from allennlp_extractive.reading.records import Record, to_document, to_record
from allennlp_extractive.text.parts import Kind, Part
from allennlp_extractive.text.splitters import LineSplitter, RuleSplitter

TEXT = "Mill shuts The staff were told on Monday. They left. It rained."
PARTS = [
    {"start": 0, "end": 10, "kind": "heading", "page": 1},
    {"start": 11, "end": 25, "kind": "paragraph", "page": 1, "speaker": "Ada", "time": 0},
    {"start": 26, "end": 52, "kind": "paragraph", "page": 2, "document": 0, "continues": True},
]


def read(splitter=None, **fields):
    return to_document(Record({"text": TEXT, **fields}, "", "a"), splitter or RuleSplitter())


def test_a_sentence_crosses_no_border_but_where_a_part_continues():
    document = read(parts=PARTS)
    assert document.sentences == [
        "Mill shuts",
        "The staff were told on Monday.",
        "They left.",
        "It rained.",
    ]
    assert [part and (part.kind, part.page) for part in document.sentence_parts] == [
        (Kind.HEADING, 1),
        (Kind.PARAGRAPH, 1),
        (Kind.PARAGRAPH, 2),
        None,
    ]


def test_parts_that_touch_are_kept_apart_by_any_splitter():
    document = read(LineSplitter(), parts=[Part((0, 11)), Part((11, 41))])
    assert document.sentences == ["Mill shuts", TEXT[11:41], "They left. It rained."]


def test_a_prepared_record_keeps_the_parts_and_the_title():
    document = read(parts=PARTS, title="Mill")
    record = json.loads(json.dumps(to_record(document)))
    assert record["parts"] == PARTS
    assert read(**record) == document
    assert document.title == "Mill"


@pytest.mark.parametrize(
    "fields",
    [
        {"parts": 3},
        {"parts": ["bolt", "nut"]},
        {"parts": [{"start": 0, "end": 999}]},
        {"parts": [{"start": 5, "end": 9}, {"start": 0, "end": 4}]},
        {"parts": [{"start": 0, "end": 4, "kind": "chorus"}]},
        {"parts": [{"start": 0, "end": 4, "time": "0:01"}]},
        {"title": {"en": "Mill"}},
    ],
)
def test_a_key_that_means_something_else_gives_only_a_warning(fields):
    document = read(**fields)
    assert (document.spans, document.parts, document.title) == (read().spans, (), "")
    [warning] = document.warnings
    assert warning.startswith(f"'{next(iter(fields))}' was not used")
