import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from allennlp_extractive.reading.records import Record, to_document, to_record
from allennlp_extractive.text.parts import Kind
from allennlp_extractive.text.splitters import RuleSplitter

BEFORE = (
    "The harbour board met on Monday to settle the winter timetable for the island ferry. "
    "Its members had put off the matter twice since the summer."
)
AFTER = "The ferry will run every hour until midnight, and fares will stay as they are until May."

NOT_PROSE = {
    Kind.HEADING: [
        "What the islanders want",
        "## Costs and who pays them.",
        "== History ==",
        "SEC. 4. GRANTS TO U.S. PORTS; REPORT.",
        "SEC. 7. PAYMENTS TO OPERATORS OF FERRIES THAT SERVE REMOTE\n          ISLAND TOWNS.",
        "``Sec. 1204. Definitions and general rules.",
        "(b) Eligible Operators.--",
        "Chapter 3. The long winter",
        "ARTICLE IV",
        "3.2 Passenger numbers",
        "2. Related Work.",
        "Side effects:",
        "BACKGROUND AND PURPOSE.",
        "Die Folgen für die Insel",
        "冬季时刻表",
    ],
    Kind.BYLINE: [
        "By Ines Marrow and Tom Aldous",
        "March 4, 2031",
        "Updated 9:15 a.m., March 4",
        "Ines Marrow in Oxbury contributed to this report.",
        "(Reporting by Ines Marrow; editing by Tom Aldous)",
        "Subject: The ferry is late again.",
    ],
    Kind.CAPTION: [
        "Figure 2: Crossings by month. The bars show a five-year mean.",
        "Fig. 3. The north pier at low tide.",
        "Photo: The ferry leaves Orle at dawn.",
        "Abbildung 1: Die Fähre im Winter.",
    ],
    Kind.CODE: [
        "```python\n# Count the crossings. Then print them.\nprint(total)\n```",
        "total = sum(crossings)",
        "$ pip install ferries",
        "if (late) {",
    ],
    Kind.TABLE: [
        "| Month | Crossings |\n| May | 410 |",
        "Month\tCrossings\tLate",
        "Fares . . . . . . . . 12",
    ],
    Kind.RULE: ["------", "* * *"],
    Kind.REFERENCE: [
        "[4] I. Marrow and T. Aldous. Ferries in winter. Harbour Review, 2019.",
        "Marrow, I. (2019). Ferries in winter. Harbour Review.",
    ],
    Kind.QUOTED_REPLY: ["> Is the ferry running today? I have a train to catch."],
    Kind.BOILERPLATE: [
        "Read more: Why the ferry is always late.",
        "Sign up for our morning newsletter.",
        "© 2031 The Orle Gazette. All rights reserved.",
        "We use cookies to improve this site.",
        "Best regards,",
        "Page 3 of 12",
    ],
}
PROSE = [
    "Figure 2 shows that crossings fall by half in winter.",
    "Section 4 of the Ferries Act of 1902 gave the board that power.",
    "Article 1. All crossings shall be free for children.",
    "A. K. Marrow.",
    "By March the pier will be open.",
    "Copyright law does not cover a timetable.",
    "The pier closed in 1998.[12]",
    "The board gave three reasons for the delay:",
    "Who will pay?",
    '"Click here and you are charged twice," one passenger said.',
    "Bad weather contributed to this delay.",
    "- Repair the north pier\n- Dredge the channel",
    "1. Repair The North Pier\n2. Dredge The Channel",
    "The board needs:\nnew ropes\nTwo more deckhands for the winter",
    "Ina: are you coming\nPaul: Soon\nIna: Fine\nPaul: Sorry",
]


def read(text, **fields):
    return to_document(Record({"text": text, **fields}, "", "1"), RuleSplitter())


def kinds_between(passage):
    document = read(f"{BEFORE}\n\n{passage}\n\n{AFTER}")
    assert {*document.kinds[:2], document.kinds[-1]} == {Kind.PARAGRAPH}
    return set(document.kinds[2:-1])


@pytest.mark.parametrize(
    ("kind", "passage"), [(kind, one) for kind, passages in NOT_PROSE.items() for one in passages]
)
def test_what_is_not_prose_is_known_in_plain_text(kind, passage):
    assert kinds_between(passage) == {kind}


@pytest.mark.parametrize("passage", PROSE)
def test_prose_that_looks_like_something_else_is_prose(passage):
    assert all(kind.is_prose for kind in kinds_between(passage))


@pytest.mark.parametrize(
    "text",
    [
        "GALE WARNING FOR THE BAY.\nALL BOATS MUST RETURN BY NOON.\nTHE GALE WILL EASE TONIGHT.",
        "Call the harbour office\n\nBuy two tickets for Friday\n\nAsk about the dog",
        f"{BEFORE}\n\nThe ferry will run every hour",
    ],
    ids=["capitals", "notes", "last stop missing"],
)
def test_a_style_of_the_whole_text_makes_no_headings(text):
    assert set(read(text).kinds) == {Kind.PARAGRAPH}


def test_a_list_of_references_runs_from_its_heading_to_the_appendix():
    entries = "Ines Marrow. Why ferries run late in the winter months. Harbour Review, 2019."
    document = read(f"{BEFORE}\n\nReferences\n\n{entries}\n\n{entries}\n\nAppendix A\n\n{AFTER}")

    assert document.kinds[2:] == (Kind.HEADING, *[Kind.REFERENCE] * 6, Kind.HEADING, Kind.PARAGRAPH)


def test_a_given_kind_wins_and_speech_has_no_headings():
    text = f"Good evening\n{AFTER}\nThe Winter Timetable\n{AFTER}"
    parts = [
        {"start": 0, "end": 12, "time": 1.5},
        {"start": 13, "end": 13 + len(AFTER), "kind": "footnote"},
        {"start": 14 + len(AFTER), "end": len(text)},
    ]

    kinds = read(text, parts=parts).kinds

    assert kinds == (Kind.PARAGRAPH, Kind.FOOTNOTE, Kind.HEADING, Kind.PARAGRAPH)


def test_a_prepared_record_has_the_same_kinds_without_storing_them():
    document = read(f"Winter timetable\n\n{BEFORE}")
    record = to_record(document)

    assert "parts" not in record
    assert read(**record).kinds == document.kinds == (Kind.HEADING, *[Kind.PARAGRAPH] * 2)


PIECES = [*"\n\n\n \t|#>:.-=\u200bİ", "```", "::\n\n  ", "References", "SEC. 2.", "Read", "a", "1"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), min_size=1, max_size=6))
def test_any_sentences_get_one_kind_each(sentences):
    for document in (read(sentences), read("".join(sentences))):
        assert len(document.kinds) == len(document.spans)
