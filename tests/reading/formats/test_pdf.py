import gzip

import pytest

from allennlp_extractive import InputError
from allennlp_extractive.reading import limits
from tests.reading.formats.made import PICTURE, lines, pdf

LEFT = [
    "The well-known marsh at Wrenmouth held back the",
    "flood for two days. Engineers then wrote a short sum-",
    "mary for the council, which had paid for the well-",
    "known scheme. Members read it with great care and",
]
RIGHT = [
    "voted to double the budget for reeds in the next year.",
    "Farmers further up the river have asked for a marsh",
    "of their own, although the land there is steeper and",
    "the soil holds much less water in winter than does the",
]
LAST = ["clay of the lower valley. A survey will start in the spring."]
SENTENCES = [
    "The well-known marsh at Wrenmouth held back the flood for two days.",
    "Engineers then wrote a short summary for the council, which had paid for the well-known "
    "scheme.",
    "Members read it with great care and voted to double the budget for reeds in the next year.",
    "Farmers further up the river have asked for a marsh of their own, although the land there is "
    "steeper and the soil holds much less water in winter than does the clay of the lower valley.",
    "A survey will start in the spring.",
]


def page(number, *content):
    head = lines(["Journal of Wet Places, volume 3"], top=760, size=8)
    return head + "".join(content) + lines([str(number)], x=300, top=40)


def paper(*columns):
    return pdf(
        page(1, lines(["Marshes and Floods"], top=730, size=16, bold=True), *columns),
        page(2, lines(LAST), lines(["Figure 1: The marsh was flooded in March."], top=600)),
        page(
            3,
            lines(["References"], bold=True),
            lines(["Ada Roy. 2019. Reeds slow the water down. Wet Places, 2."], top=680),
        ),
    )


COLUMNS = lines(LEFT), lines(RIGHT, x=330)
PAPER = paper(*COLUMNS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("paper.pdf", PAPER),
        ("download", PAPER),
        ("paper.pdf.gz", gzip.compress(PAPER)),
        ("right-drawn-first.pdf", paper(*reversed(COLUMNS))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_columns_and_pages_give_whole_sentences_of_the_body_alone(read, name, content):
    result = read(name, content)
    assert result.summary.splitlines() == SENTENCES
    assert [result.sentences[index].page for index in result.selected] == [1, 1, 1, 1, 2]
    assert "Journal" not in result.text
    assert {s.kind for s in result.sentences} == {"heading", "paragraph", "caption", "reference"}


LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >>"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (pdf(PICTURE), "as a scan does; run OCR"),
        (pdf(lines(LAST), trailer=f"{LOCK} /ID [<00> <00>]"), "locked with a password"),
        (PAPER[:60], "damaged or cut short"),
        (b"<!DOCTYPE html><html>Sign in</html>", "a web page, not a PDF"),
        (b"", "is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(read, content, words):
    with pytest.raises(InputError, match=rf"a\.pdf: .*{words}"):
        read("a.pdf", content)


def test_a_scanned_page_among_others_is_reported(read):
    assert "next to no text (2)" in read("a.pdf", pdf(lines(LEFT), PICTURE)).warnings[0]


def test_the_limit_is_on_the_text(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT", 300)
    with pytest.raises(InputError, match="the text in the file"):
        read("a.pdf", PAPER)
