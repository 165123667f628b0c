import datetime
import uuid
from collections import UserDict
from types import MappingProxyType

import numpy as np
import pyarrow as pa
import pyarrow.parquet
import pytest

from allennlp_extractive.data.splitters import RuleSplitter
from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.corpus import read_documents, read_records
from allennlp_extractive.reading.formats.auto import AutoFormat
from allennlp_extractive.reading.records import Record, json_record, to_document, to_record
from allennlp_extractive.text.budget import Budget

TEXT = "The mill shut. We left."


def document(fields):
    return to_document(json_record(fields, origin="", default_id="1"), RuleSplitter())


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"document": "report.pdf", "source": TEXT}, TEXT),
        ({"doc": 12, "src": TEXT}, TEXT),
        ({"sentences": 2, "article": TEXT}, TEXT),
        ({"text": None, "source": TEXT}, TEXT),
        ({"text": None, "article": "no stop"}, "no stop"),
        ({"source": "no stop", "title": "It has a stop.", "lang": "en"}, "no stop"),
        ({"text": "Gazette", "body": TEXT}, "Gazette"),
        ({"Text": None, "source": "Acme Inc."}, ""),
        ({"text": None, "source": "CNN."}, ""),
        ({"article": float("nan"), "doc": "https://example.org/" + "a" * 200}, ""),
    ],
)
def test_an_alias_gives_way_to_a_better_key(fields, expected):
    assert document(fields).text == expected


@pytest.mark.parametrize(
    "fields",
    [
        {"source": "Gazette", "notes": TEXT},
        {"source": "Gazette", "Content": None},
        {"doc": "a.pdf", "body": "no stop"},
        {"doc": "", "body": TEXT},
        {"sentences": "2", "body": TEXT},
        {"source": "https://example.org/a"},
        {"source": "Gazette", "data": [{"text": TEXT}]},
        {"words": TEXT},
        {"sentences": "2"},
    ],
)
def test_no_text_lists_the_keys_and_names_the_option(fields):
    with pytest.raises(InputError, match=f"no text .*{'.*'.join(fields)}.*--text-column"):
        document(fields)


def test_a_short_alias_beside_a_long_text_is_pointed_out():
    found = document({"source": "From our own correspondent.", "body": TEXT * 3})
    assert "if it is in 'body', use --text-column" in found.warnings[0]


def test_an_alias_with_only_a_name_is_pointed_out():
    assert "may be only a name" in document({"id": 2, "source": "Reuters"}).warnings[0]


def test_sentence_tags_are_not_words_but_a_prepared_corpus_stays_as_it_is():
    tagged = "<S> a b . c </S> <S> d </S>"
    assert document({"text": "x", "summary": tagged}).references == (("a b . c", "d"),)
    assert document({"text": "x", "summary": "The <s> tag"}).references == (("The <s> tag",),)
    prepared = {"text": "x", "offsets": [[0, 1]], "references": [[tagged]]}
    assert document(prepared).references == ((tagged,),)


@pytest.mark.parametrize("kind", [dict, UserDict, MappingProxyType])
def test_numpy_values_in_any_mapping_read_as_pythons_own(kind):
    tokens = np.empty(2, dtype=object)
    tokens[:] = [np.array(["a", "b"]), np.array(["c"])]
    given = {
        "id": np.int64(7),
        "sentences": tokens,
        "summary": np.str_("Fall"),
        "abstract": np.nan,
        "labels": [np.float32(0.5), np.int8(1)],
        "max_words": np.uint8(9),
        "ratio": np.float32(0.29),
    }
    expected = {"id": 7, "sentences": ["a b", "c"], "summary": "Fall", "labels": [0.5, 1]}
    expected = to_record(document(expected | {"max_words": 9, "ratio": 0.29}))
    assert repr(to_record(document(kind(given)))) == repr(expected)
    direct = to_document(Record(kind(given), "", "1"), RuleSplitter())
    assert repr(to_record(direct)) == repr(expected)


def test_a_budget_takes_numpy_numbers_but_no_truth_values():
    assert Budget(np.int32(2), np.float64(30)) == Budget(2, 30)
    for value in (np.bool_(True), np.float32(2.5), np.int64(0)):
        with pytest.raises(InputError, match="whole number"):
            Budget(value)


def test_an_id_of_another_type_is_kept_as_text():
    assert document({"id": uuid.UUID(int=1), "text": "x"}).id == str(uuid.UUID(int=1))
    assert document({"id": datetime.date(2031, 4, 1), "text": "x"}).id == "2031-04-01"


def parquet(tmp_path, **columns):
    pyarrow.parquet.write_table(pa.table(columns), tmp_path / "a.parquet")
    return str(tmp_path / "a.parquet")


@pytest.mark.parametrize(
    "unused",
    [
        pa.array([1_700_000_000_123_456_789], pa.timestamp("ns")),
        pa.array([2**60], pa.timestamp("us", "UTC")),
        pa.array([0], pa.timestamp("us", "Mars/Olympus")),
        pa.array([2**30], pa.date32()),
        pa.array([[2**60]], pa.list_(pa.timestamp("us"))),
        pa.array([b"\xff\xd8"]),
    ],
)
def test_an_unused_parquet_column_does_no_harm(tmp_path, unused):
    assert [d.text for d in read_documents(parquet(tmp_path, text=[TEXT], when=unused))] == [TEXT]


def test_parquet_text_may_be_stored_as_binary(tmp_path):
    path = parquet(tmp_path, id=[b"a"], text=["Süd.".encode()], summary=[[b"One", b"Two"]])
    (found,) = read_documents(path)
    assert (found.id, found.text, found.references) == ("a", "Süd.", (("One", "Two"),))
    path = parquet(tmp_path, text=["Süd.".encode("cp1252"), b"Fine."])
    bad, good = read_records(path)
    with pytest.raises(InputError, match=r"row 1: 'text' holds bytes.*--encoding"):
        to_document(bad, RuleSplitter())
    assert good.fields["text"] == "Fine."
    assert next(read_documents(path, document_format=AutoFormat("cp1252"))).text == "Süd."


@pytest.mark.parametrize("shape", [" ".join, list, lambda lines: {"text": " ".join(lines)}])
@pytest.mark.parametrize("key", ["content", "story_text"])
def test_a_credit_that_looks_like_a_sentence_does_not_win_silently(key, shape):
    lines = ["The dairy will close in June after sixty years.", "Its owner blamed feed prices."]
    fields = {"source": "Photo by J. Smith for the agency", key: shape(lines)}
    (warning,) = to_document(Record(fields, "", "1"), RuleSplitter()).warnings
    assert key in warning
