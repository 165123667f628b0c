import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from allennlp_extractive.errors import InputError
from allennlp_extractive.text.document import is_blank
from allennlp_extractive.text.splitting import cut_overlong, split_sentences
from allennlp_extractive.text.splitting.lines import split_lines

# A bar marks each boundary.
ENGLISH = {
    "titles": "Prof. Okoro met ex-Gov. Hale and Lt. Col. Marsh.| They talked.",
    "titles_as_words": "It took 30 ms.| The sales rep.| She has MS.| So Ms. An met ex-Gen. So.",
    "dotted": "Some crops, e.g. Rye, ripen by 5 p.m. Friday.| The U.K. Treasury agreed.",
    "dotted_at_the_end": "She moved to the U.S.| Her son stayed at Acme Inc.| He was glad.",
    "initials": "The prize went to J. A. Lindqvist.| Nobody chose plan B.| It was dull.",
    "numbers": "Yields fell 2.5 percent (see Fig. 4 and No. 7).| He said no.| Two agreed.",
    "long_quotation": '"We lost the roof.| We kept the walls," she said.| "That is a start."| Yes.',
    "speaker": '"Who pays?" Mira Holt asked.| "Not us!" he said.| "Why?"| He left.',
    "curly_quotes": "He said, “Go home.”| “No,” she said.| (It was late.)| They stayed.",
    "ellipsis": "We waited ... and waited. ...| Nobody came . . . at all.",
    "headline": "Mill to shut after a century\n|The owners gave notice today.\n|What comes next",
    "list": "Bring these:\n|- a warm coat\n|- boots\n|1. Check the tide.\n|2. Tell a friend",
    "plain_list": "Bring these:\n|apples\n|pears",
    "brand_opens_a_line": "More on this story below\n|eBay has no comment.",
    "hard_wrap": "The council will meet again in\r\nMarch to hear from the tenants\r\nof the mill."
    "| Nobody from Acme or\r\nNorthway is expected.",
    "lost_space": "The gate was shut.|Police came.|I left.",
    "addresses": "See Example.Com or mail jo.Smith@example.org for os.path.Join today.",
    "capitals": "ROAD SHUT AT ST. ANNE.| DR. WU IS SAFE.| USE THE BRIDGE.",
    "lower_case": "the u.s. team won.| mr. ito was glad.| who knew?| nobody.",
    "treebank": "`` It broke , '' Mr. Ito said .| `` We tried . ''| -LRB- It sank . -RRB-| Yes .",
    "treebank_lower_case": "-LRB- ap -RRB- it rained .| `` why ? ''| nobody knew .",
    "stray_stops": "He was sent off. .| The crowd jeered. 🎉",
    "footnote": "The dam burst in 1911.[3]| It was rebuilt.",
    "markers": "Use [SEP] or @@PADDING@@ here.| @entity1 agreed.",
    "chinese": "雨停了。|他说：“走吧！”|我们走了？|是的",
    "japanese": "「行こう。」と彼は言った。|雨が止んだ。",
    "hindi": "बारिश रुक गई।| हम घर गए।",
    "arabic": "هل توقف المطر؟| نعم توقف.| ذهبنا.",
    "russian": "Дождь кончился.| А. С. Иванов ушёл.",
}


def sentences(text, language="en"):
    return [text[start:end] for start, end in split_sentences(text, language)]


def check(marked, language="en"):
    expected = [part.strip() for part in marked.split("|")]
    assert sentences(marked.replace("|", ""), language) == expected


@pytest.mark.parametrize("name", ENGLISH)
def test_splits_at_the_marks(name):
    check(ENGLISH[name])


def test_german_ordinals_and_abbreviations():
    check("Am 3. Mai kamen ca. 40 Gäste, z. B. Dr. Roth.| Er wurde 80.| Das Fest war schön.", "de")


def test_a_language_must_be_a_code():
    check("Il pleut.| « Partons ! »| Mme. Roy attend.", "fr-CA")
    with pytest.raises(InputError, match="two-letter code"):
        split_sentences("Text.", "german")


@pytest.mark.parametrize("width", [30, 41, 55, 72, 80])
@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_wrapping_does_not_change_the_sentences(width, case):
    expected = [
        case(sentence)
        for sentence in [
            "Engineers from Northway Rail reached Upper Tarn Valley on Tuesday after heavy snow.",
            "They found that the signal box had lost its roof and most of its windows.",
            "Councillor Ada Brandt said repairs would take until Easter at the earliest.",
            "Buses will run between Tarn Junction and Port Ellis while the line is shut.",
        ]
    ]
    text = textwrap.fill(" ".join(expected), width)
    assert [sentence.replace("\n", " ") for sentence in sentences(text)] == expected


def test_a_caption_among_long_paragraphs_is_not_a_wrap():
    paragraph = "The river rose " + "and rose " * 20 + "again."
    check(f"{paragraph}\n|Seen from the bridge at dawn,\n|{paragraph}")


def test_an_overlong_run_is_cut_between_words():
    text = "Short one. " + "and so on " * 200
    pieces = [text[a:b] for a, b in cut_overlong(text, split_sentences(text), 1000)]
    assert max(map(len, pieces)) <= 200
    assert " ".join(pieces).split() == text.split()


TRICKY = [
    *".!?…。．\"'”)( \n\r\t\u200b\u2029\ud800-,1Aa雨",
    "Dr",
    "The",
    "U.S",
    " ''",
    "-RRB-",
    " . ",
    *"[]《》「」:;🎉\u200f।İ",
    "1) A",
    " 2) B",
    "Sec",
    " said",
    "Jo: ",
    "\n(2) ",
]
TEXTS = st.text() | st.lists(st.sampled_from(TRICKY), max_size=60).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(TEXTS, st.sampled_from(["en", "de", "el", "hy", "ru"]), st.integers(1, 30))
def test_spans_are_ordered_and_lose_nothing_visible(text, language, limit):
    whole = split_sentences(text, language)
    for spans in (whole, cut_overlong(text, whole, limit), split_lines(text)):
        position = 0
        for start, end in spans:
            assert position <= start < end <= len(text)
            assert is_blank(text[position:start])
            assert not is_blank(text[start:end])
            assert text[start:end] == text[start:end].strip()
            position = end
        assert is_blank(text[position:])
