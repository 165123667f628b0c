import bz2
import gzip
import io
import lzma
import os
import tarfile
import tracemalloc

import pytest
from allennlp.common import Params, Registrable

from allennlp_extractive.data.formats.document_format import DocumentFormat
from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.corpus import read_documents, read_records
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import expand_paths

LINES = '{"text": "Café “Süd” shut."}\n\n{"text": "It cost £3."}\n'
TEXTS = ["Café “Süd” shut.", "It cost £3."]
STORY = b"It fell.\n\n@highlight\n\nFall"


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


def texts(path, **options):
    return [document.text for document in read_documents(path, **options)]


def tar(members, mode="w"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            if content is None:
                member.type, member.linkname = tarfile.SYMTYPE, "a.story"
            member.size = len(content or b"")
            archive.addfile(member, io.BytesIO(content or b""))
    return data.getvalue()


def test_a_path_is_a_file_a_folder_a_glob_or_several(write):
    for name in ["d/b.txt", "d/a.txt", "d/e/c.txt", "d/.hidden", "x,[1].txt", "z.txt"]:
        write(name, "Text.")
    assert list(map(str, expand_paths("z.txt, d"))) == ["z.txt", "d/a.txt", "d/b.txt", "d/e/c.txt"]
    assert list(map(str, expand_paths("d/*.txt,d/a.txt"))) == ["d/a.txt", "d/b.txt"]
    assert list(map(str, expand_paths("x,[1].txt"))) == ["x,[1].txt"]
    assert [record.id for record in read_records("d")] == ["a.txt", "b.txt", "e/c.txt"]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("a.jsonl,gone", "gone: no such file"),
        ("*.csv", "no file matches"),
        ("", "names no file"),
        ("empty", "has no files"),
        ("a.jsonl", "no records found"),
        ("pictures", "no records found .skipped 1 file"),
        ("pictures/a.png", "this is not text"),
        ("a.tgz", "not a tar archive"),
    ],
)
def test_nothing_usable_is_an_error(write, path, message):
    os.mkdir("empty")
    write("a.jsonl", "\n")
    write("a.tgz", "Not found")
    write("pictures/a.png", bytes(range(256)))
    with pytest.raises(InputError, match=message):
        list(read_records(path))


def test_forcing_text_reads_a_folder_whatever_the_endings(write):
    write("d/1001", "One.")
    write("d/2.article", "Two.")
    write("d/3.png", bytes(range(256)))
    assert texts("d", document_format=DocumentFormat.by_name("text")()) == ["One.", "Two."]


def test_a_folder_reports_what_it_skips_and_survives_a_bad_file(write, caplog):
    write("d/a.jsonl.gz", gzip.compress(LINES.encode())[:-12])
    write("d/b.txt", "Text.")
    write("d/README.md", "About the corpus.")
    write("d/run.py", "print()")
    bad, good = read_records("d")
    assert (bad.origin, good.error) == ("d/a.jsonl.gz", None)
    assert "cut short" in bad.error
    assert "skipped 2 file(s) not recognised as documents: d/README.md, d/run.py" in caplog.text


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_compression_and_encoding_are_found_from_the_bytes(write, compress, encoding):
    assert texts(write("data", compress(LINES.replace("\n", "\r\n").encode(encoding)))) == TEXTS


def test_windows_text_far_into_a_file(write, caplog):
    write("a.jsonl", b'{"text": "Plain."}\n' * 5000 + LINES.encode("cp1252"))
    assert [record.fields["text"] for record in read_records("a.jsonl")][-2:] == TEXTS
    assert "read as Windows-1252" in caplog.text


@pytest.mark.parametrize("text", ["Süd.", "It’s 5 €", "£5", "Hyvää päivää, äiti.", "• a\n• b"])
def test_short_windows_text_that_statistical_detectors_misread(write, text):
    assert texts(write("a.txt", text.encode("cp1252"))) == [text]


def test_one_bad_byte_does_not_garble_utf8(write):
    (found,) = read_documents(write("a.txt", "Café Süd ".encode() + b"\xff shut."))
    assert found.text == "Café Süd \ufffd shut."
    assert "invalid characters" in found.warnings[0]


def test_another_code_page_is_refused_until_it_is_named(write):
    write("a.txt", "Дождь кончился утром.".encode("cp1251"))
    with pytest.raises(InputError, match=r"a\.txt: .*--encoding"):
        texts("a.txt")
    named = DocumentFormat.from_params(Params({"encoding": "cp1251"}))
    assert texts("a.txt", document_format=named) == ["Дождь кончился утром."]


@pytest.mark.parametrize(("content", "expected"), [(LINES, TEXTS), ("{A} b.", ["{A} b."])])
def test_standard_input_is_text_or_json_lines(monkeypatch, content, expected):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert texts("-") == expected


def test_an_archive_is_streamed_and_never_unpacked(write, caplog):
    write("s.tgz", tar({"x/a.story": STORY, "../b.story": STORY, "x/l.story": None}, "w:gz"))
    assert [(d.id, d.text) for d in read_documents("s.tgz")] == [
        ("a.story", "It fell."),
        ("b.story", "It fell."),
    ]
    assert "s.tgz, x/l.story" in caplog.text
    assert os.listdir() == ["s.tgz"]


def test_an_archive_that_is_cut_between_members_is_noticed(write):
    first, rest = read_records(write("s.tar", tar({"a.story": STORY, "b.story": STORY})[:1024]))
    assert first.error is None
    assert "the archive is damaged" in rest.error


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.jsonl", '{"text": "', '"}\n{"text": "Next."}'),
        ("a.source", "", "\nNext."),
        ("a.sgml", "<DOC><TEXT>", "</TEXT></DOC><DOC><TEXT>Next.</TEXT></DOC>"),
        ("a.json", '[{"text": "', '"}]'),
        ("a.csv", "text\n", ""),
        ("a.txt", "", ""),
    ],
)
def test_a_record_over_the_limit_is_refused_unread(write, monkeypatch, name, before, after):
    monkeypatch.setattr(limits, "MAX_RECORD", 2_000_000)
    monkeypatch.setattr(limits, "MAX_DOCUMENT", 1_000_000)
    size = 20_000_000
    write(f"d/{name}.gz", gzip.compress(f"{before}{'a' * size}{after}".encode(), 1))
    write("d/z.txt", "Last.")
    tracemalloc.start()
    refused, *rest = read_records("d")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "over the limit" in refused.error
    assert [record.fields["text"] for record in rest] == ["Next."] * ("Next." in after) + ["Last."]
    assert peak < size / 2


def test_a_format_from_another_package_is_detected(write, monkeypatch):
    class Memo(DocumentFormat):
        def __init__(self):
            self.prefix = "MEMO "

        @classmethod
        def recognises(cls, source):
            return source.head.startswith("MEMO ")

        def read(self, source):
            yield Record({"text": source.text().removeprefix(self.prefix)}, source.origin, "m")

    monkeypatch.setitem(Registrable._registry[DocumentFormat], "memo", (Memo, None))
    assert texts(write("a.txt", "MEMO Lunch is late.")) == ["Lunch is late."]
