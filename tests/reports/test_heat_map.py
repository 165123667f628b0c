from xml.etree import ElementTree

import pytest

from allennlp_extractive.data.splitters import RuleSplitter
from allennlp_extractive.inference.result import Keyword
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.reading.records import Record, to_document
from allennlp_extractive.reports.heat_map import heat_map
from allennlp_extractive.reports.labels import direction, place

SENTENCES = ["🎉 Owls hunt <i>mice</i>.", "Mice & voles hide.", "Dawn comes."]
TEXT = "\n".join(SENTENCES)


def draw(scores=(0.9, 0.0, 0.3), extra=(), **fields):
    """The article as a tree. An XML parser is strict, so unescaped text fails here."""
    record = Record({"sentences": SENTENCES, **fields}, "", "<id>")
    document = to_document(Record({"sentences": SENTENCES}, "", "<id>"), RuleSplitter())
    summary = Summary.of_sentences(document, [0, 2], scores)
    for key, value in dict(extra).items():
        setattr(summary, key, value)
    return ElementTree.fromstring(heat_map(record, summary.to_json(), RuleSplitter()))


def texts(tree, path):
    return ["".join(element.itertext()) for element in tree.findall(path)]


@pytest.mark.parametrize(
    ("scores", "shades"),
    [
        ((0.9, 0.0, 0.3), [9, 0, 3]),
        ((6.0, -3.0, 0.0), [9, 0, 3]),
        ((0.0, 0.0, 0.0), [0, 0, 0]),
        ((0.5, 0.4, float("nan")), [9, 0, 0]),
        (None, [0, 0, 0]),
    ],
)
def test_sentences_are_shaded_by_score_and_the_chosen_are_marked(scores, shades):
    classes = [row.get("class") for row in draw(scores).iter("li")]
    assert classes == "shade-{} chosen,shade-{},shade-{} chosen".format(*shades).split(",")


def test_marks_fall_on_their_words_and_change_no_text():
    def place(word):
        return {"text": word, "start": TEXT.index(word), "end": TEXT.index(word) + len(word)}

    keywords = [Keyword(**place(word), score=0.5) for word in ("voles", "Owls", "<i>", "Dawn")]
    tree = draw(extra={"keywords": keywords, "spans": [place("Mice &")]})
    assert texts(tree, ".//span[@class='text']") == SENTENCES
    assert texts(tree, ".//mark") == ["Owls", "<i>", "voles", "Dawn"]
    assert texts(tree, ".//li//span[@class='kept']") == ["Mice &"]


def test_references_terms_and_warnings_are_shown_as_text():
    extra = {"terms": {"absolute_position": [1.0, -0.25, 0.0]}, "warnings": ["<cut>"]}
    tree = draw(extra=extra, references=["Owls <hunt>. Mice hide.", ["Day."]], labels=[1])
    references = texts(tree, ".//section[@class='reference']/p")
    assert references == ["Owls <hunt>.", "Mice hide.", "Day."]
    assert texts(tree, ".//dd") == ["+1.00", "-0.25", "+0.00"]
    assert texts(tree, "h2") + texts(tree, "p") == ["<id>", "Warning: <cut>"]
    assert not draw().findall(".//section[@class='reference']")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Google أعلنت اليوم عن هاتف جديد.", "rtl"),
        ("שלום is the word for peace.", "ltr"),
        ("今日は雨。", "ltr"),
        ("1984 …", "auto"),
    ],
)
def test_a_sentence_runs_the_way_of_most_of_its_words(text, expected):
    assert direction(text) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ({}, ""),
        ({"document": "a.pdf", "page": 3}, "a.pdf, page 3"),
        ({"speaker": "Ann", "time": 65.9}, "Ann, 1:05"),
        ({"time": 3725}, "1:02:05"),
    ],
)
def test_a_place_is_named_by_what_is_known(sentence, expected):
    assert place(sentence) == expected


def test_sentences_are_numbered_from_one_and_the_legend_explains_the_ticks():
    assert texts(draw(), ".//a[@class='place']") == ["sentence 1", "sentence 3"]
    assert "best-scoring one may be unticked" in texts(draw(), ".//p[@class='legend']")[0]


def test_a_bad_record_keeps_its_place():
    html = heat_map(Record({}, "", "1"), {"id": "<1>", "error": "found <5>"}, RuleSplitter())
    assert texts(ElementTree.fromstring(html), "*") == ["<1>", "Not summarized: found <5>"]
