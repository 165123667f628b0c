"""Files in the layouts of real ones, each with its right reading. The texts are model-written."""

import bz2
import gzip
import json
import lzma
from pathlib import Path

import pytest

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.compression import open_decompressed
from allennlp_extractive.reading.corpus import read_documents, read_records
from allennlp_extractive.reading.formats.auto import AutoFormat

FILES = Path(__file__).parent / "files"
STORY = [
    "The Tarn Valley dairy will close in June after ninety years.",
    "Its owner blamed the price of feed and fuel.",
    "Forty workers were told on Friday morning.",
    "Farmers must now drive their milk to Oxbury.",
]


def documents(path, **options):
    return list(read_documents(str(FILES / path), document_format=AutoFormat(**options)))


@pytest.fixture
def saved(tmp_path):
    def saved(name, content):
        content = json.dumps(content) if isinstance(content, dict) else content
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return saved


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("source-beside-data.json", [["Rain fell.", "Roads shut."], ["A bridge opened."]]),
        ("null-text.jsonl", [[], ["Rain fell."]]),
        ("count-in-sentences.csv", [["The mill will shut in May.", "Staff were told on Monday."]]),
        ("duc-stray-text-close", [STORY]),
        ("duc-second-text-block", [STORY]),
        ("duc-typesetting-codes", [STORY[:3]]),
        ("multi-news", [STORY]),
        ("xsum-summary", [STORY[1:]]),
    ],
)
def test_sentences(name, expected):
    found = documents(name)
    assert [document.sentences for document in found] == expected
    assert not any(document.warnings for document in found)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("damaged-second-stream.jsonl.xz", "damaged or cut short"),
        ("damaged-second-stream.jsonl.bz2", "damaged or cut short"),
        ("url-in-source.csv", r"line 2: .*\('id', 'source', 'content'\).*--text-column"),
        ("columns.json", "a table stored by columns"),
    ],
)
def test_errors(name, message):
    with pytest.raises(InputError, match=message):
        documents(name)


def test_padding_between_streams_hides_nothing():
    assert len(documents("padded-streams.jsonl.xz")) == 100


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_every_stream_is_read_or_the_damage_is_reported(saved, compress):
    half = b'{"text": "Rain fell."}\n' * 5000
    stream = compress(half)
    with open_decompressed(saved("a", stream + bytes(1 << 17) + stream + bytes(4))) as file:
        assert file.read() == half * 2
    for rest in (stream[:3], stream[:-5], b"?" + stream[1:], bytes(8) + b"left over"):
        *_, last = read_records(str(saved("a.jsonl", stream + rest)))
        assert "damaged or cut short" in last.error


def test_stray_quotation_marks_do_not_join_rows():
    found = documents("stray-quotes.tsv")
    assert [document.id for document in found] == list("12345")
    assert found[0].text == '"We will fight on. The mill stays open.'
    assert found[3].text == 'He bought a TV of 42"'
    assert "closes on line 5" in found[0].warnings[0]


def test_stray_quotation_marks_between_commas_are_an_error(saved):
    content = (FILES / "stray-quotes.tsv").read_text().replace("\t", ",")
    with pytest.raises(InputError, match=r"line 2: the quotation mark .* closes on line 5"):
        documents(saved("a.csv", content))


@pytest.mark.parametrize(("gap", "text"), [("\t", "One.\n\tTwo."), (",", "One.\n5,000 came.")])
def test_a_quoted_cell_may_hold_lines_with_the_delimiter(saved, gap, text):
    assert [d.text for d in documents(saved("a.csv", f'id{gap}text\n1{gap}"{text}"\n'))] == [text]


@pytest.mark.parametrize("indent", [None, 1])
def test_a_wrapper_may_have_any_name_and_other_arrays(saved, indent):
    wrapper = {"doc": "a.pdf", "links": [{"to": 1}], "stories": [{"text": "A."}, {"text": "B."}]}
    assert [d.text for d in documents(saved("a.json", json.dumps(wrapper, indent=indent)))] == [
        "A.",
        "B.",
    ]


def test_a_wrapped_record_without_text_is_one_bad_record(saved):
    path = saved("a.json", {"source": "CNN", "data": [{"id": 1}, {"text": "B."}]})
    assert [record.fields for record in read_records(str(path))] == [{"id": 1}, {"text": "B."}]


def test_comments_are_not_taken_for_the_records(saved):
    path = saved("a.json", {"body": "It fell.", "comments": [{"text": "Sad."}]})
    with pytest.raises(InputError, match=r"'body', 'comments'.*--text-column"):
        documents(path)
    assert documents(path, text_column="body")[0].text == "It fell."


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ({"id": [1], "article": ["A."], "version": 2}, {}),
        ({"id": [1, 2], "body": ["A.", "B."]}, {"text_column": "body"}),
        ({"title": ["a", "b"], "text": ["A.", "B."]}, {}),
        ({"id": {"0": 1}, "text": {"0": "A."}}, {}),
    ],
)
def test_a_table_by_columns_is_named(saved, table, options):
    with pytest.raises(InputError, match="stored by columns"):
        documents(saved("a.json", table), **options)


def test_what_may_be_a_table_by_columns_is_pointed_out(saved):
    table = {"text": ["Rain fell. Roads shut.", "Sun shone. Roads dried."], "summary": ["a", "b"]}
    assert "column of documents" in documents(saved("a.json", table))[0].warnings[0]


def test_pubmed_needs_no_options():
    (found,) = documents("pubmed-s-tags/references.jsonl")
    tokenized = [sentence.lower().replace(".", " .") for sentence in STORY]
    assert (found.id, found.sentences) == ("Pa", tokenized)
    assert found.references == (tuple(tokenized[:2]),)


def test_summarunner_has_an_item_a_line():
    (found,) = documents("summarunner-json")
    assert found.sentences == [sentence.replace(".", " .") for sentence in STORY]
    assert found.labels == (1, 0, 1, 0)
    assert found.references == ((STORY[0][:-1], STORY[2][:-1]),)


def test_xsum_has_its_first_sentence_for_a_reference():
    assert documents("xsum-summary")[0].references == ((STORY[0],),)


@pytest.mark.parametrize("mark", ["|||||", "story_separator_special_tag", "NEWLINE_CHAR" * 2])
def test_multi_news_marks_are_boundaries_in_a_record_too(saved, mark):
    (found,) = documents(saved("a.jsonl", {"document": f"Rain fell on {mark} the roads shut."}))
    assert found.sentences == ["Rain fell on", "the roads shut."]


def test_a_document_in_two_sets_has_each_sets_own_references():
    found = documents("duc-same-docno-two-sets")
    assert [document.references for document in found] == [((STORY[0],),), ((STORY[1],),)]


def sentence(name, text):
    return f'<s docid="{name}" num="1"> {text}</s>\n'


def test_bare_duc_sentences_of_several_documents(saved):
    content = "".join(
        [
            f"<TEXT>{sentence('A', 'One.')}</TEXT><HEAD>{sentence('B', 'Head')}</HEAD>",
            f"{sentence('B', 'Lead.')}</LP><TEXT>{sentence('B', 'Two.')}</TEXT>",
            f"<TEXT>{sentence('C', 'Three.')}{sentence('C', '&QL;')}",
        ]
    )
    found = documents(saved("d901a", content))
    assert [d.sentences for d in found] == [["One."], ["Lead.", "Two."], ["Three."]]


@pytest.mark.parametrize(
    ("name", "body", "expected"),
    [
        ("SJMN91-1", "<TEXT>Mills;    It shut; we left.;    Rain fell.;</TEXT>", None),
        ("SJMN91-1", "<LEADPARA>Mills</LEADPARA><TEXT>It shut; we left.; Rain fell.</TEXT>", None),
        ("AP1", "<HEAD>No</HEAD>Mills</TEXT><TEXT>It shut; we left.<P>Rain fell.</TEXT>", None),
        (
            "SJMN91-1",
            "<TEXT>Reno, Nev.; Ely &amp;  Co.;   End</TEXT>",
            "Reno, Nev.; Ely & Co.\n\nEnd",
        ),
        ("AP1", "<TEXT>AT&SF; R&D;  x &MD; y&QC; &HT;z &AMP;</TEXT>", "AT&SF; R&D; x — y z &"),
    ],
)
def test_duc_paragraphs(saved, name, body, expected):
    (found,) = documents(saved("a.sgml", f"<DOC><DOCNO>{name}</DOCNO>{body}</DOC>"))
    assert found.text == (expected or "Mills\n\nIt shut; we left.\n\nRain fell.")


def test_the_mercurys_separators_are_not_in_its_sentences(saved):
    content = "".join(sentence("SJMN91-1", text) for text in ("It shut.;", ";", "; We left; sad."))
    assert documents(saved("d901a", content))[0].sentences == ["It shut.", "We left; sad."]
