import csv
import gzip
import io
import json
import random
import sys
from pathlib import Path

import numpy
import pyarrow
import pyarrow.parquet
import pytest
from allennlp.common import Params

from allennlp_extractive.data.formats.document_format import DocumentFormat
from allennlp_extractive.data.splitters import RuleSplitter
from allennlp_extractive.errors import ExtractiveError, InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.corpus import input_files, read_documents, read_records
from allennlp_extractive.reading.records import to_document

ROWS = [
    {"id": "a", "article": 'The "Süd" mill shut.\nStaff left; all, too.', "highlights": "It shut"},
    {"id": "b", "article": "Rain fell.", "highlights": "Wet\nCold"},
]
EXPECTED = [
    ("a", ['The "Süd" mill shut.', "Staff left; all, too."], (("It shut",),)),
    ("b", ["Rain fell."], (("Wet", "Cold"),)),
]


def table(header=("id", "article", "highlights"), index=False, **dialect):
    stream = io.StringIO()
    rows = [[n] * index + list(row.values()) for n, row in enumerate(ROWS)]
    csv.writer(stream, **dialect).writerows([[""] * index + list(header), *rows])
    return stream.getvalue()


def parquet():
    stream = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(ROWS), stream, row_group_size=1)
    return stream.getvalue()


JSON_LINES = "\n".join(map(json.dumps, ROWS))
SAME_ROWS = {
    "lines.jsonl": JSON_LINES,
    "lines.json": JSON_LINES,
    "lines.txt": JSON_LINES,
    "array.json": json.dumps(ROWS),
    "array.jsonl": json.dumps(ROWS, indent=2),
    "indented.jsonl": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "wrapped.json": json.dumps({"version": 1, "data": ROWS}),
    "clean.csv": table(),
    "clean.txt": table(),
    "tabs.tsv": table(delimiter="\t"),
    "semicolons.CSV": "sep=;\n" + table(delimiter=";"),
    "header.csv": table([" ID", "Article ", "HIGHLIGHTS"], quoting=csv.QUOTE_ALL),
    "title.csv": "Text\nExported on Monday,,\n\n" + table(),
    "empty_rows.csv": table(lineterminator="\n,,\n\n"),
    "index.csv": table(index=True),
    "windows.csv": table(lineterminator="\n").replace("\n", "\r\n").encode("cp1252"),
    "rows.parquet": parquet(),
    "rows.parquet.gz": gzip.compress(parquet(), mtime=0),
}
NEURALSUM = (
    "http://example.org/1\n\n@entity1 met @entity12\t\t\t1\nit was 2\t\t\t2\nf * * *\t\t\t0\n\n"
    "@entity1 *greets* **old** friend\n\n@entity12:Bo: The Band\n@entity1:Ada Roy"
)
DUC = """<DOC>
<DOCNO> XY01-1 </DOCNO>
<HEAD>Not the body</HEAD>
<TEXT>
   Smith &amp; Sons hired Mayor
Ada Roy
   She starts soon.
</TEXT>
</DOC>
<DOC><DOCNO>XY01-2</DOCNO><TEXT><P>
No stop here
</P><P>Costs < gains.</P></TEXT></DOC>
"""
PERDOCS = '<SUM\nDOCSET="D007"\nDOCREF="XY01-1"\nSIZE="100">\n{} was\nhired. Good.\n</SUM>\n'
MARKDOWN = (
    "---\ntitle: Notes\n---\n# The state of the\nmill shut. It was *very*\nold.\n\n"
    "```py\nx = 1. Y\n```\n<!-- a\nb -->\n- first item\n2. second item\n\n| a | b |\n|-|-|\n\n"
    "> We are sad about this\n> news.\n"
)
OTHERS = {
    "a.story": "Top line\n\nIt fell. We ran.\n\n@highlight\n\nA fall\n\n@highlight\n\nA run",
    "a.summary": NEURALSUM,
    "a.sgml": DUC,
    "perdocs": PERDOCS.format("Roy"),
    "a.md": MARKDOWN,
    "ref.txt": "<t> one . </t> <t> two . three . </t>\n<t> four   five . six . </t>\n",
    "a.txt": "It fell.\r\n",
    "a.eml": (Path(__file__).parents[1] / "files" / "reply.eml").read_bytes(),
}


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, content=None):
    content = (SAME_ROWS | OTHERS)[name] if content is None else content
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def documents(path, **options):
    return list(read_documents(path, document_format=DocumentFormat.from_params(Params(options))))


def read(path, **options):
    return [(d.id, d.sentences, d.references) for d in documents(path, **options)]


@pytest.mark.parametrize("name", SAME_ROWS)
def test_the_same_rows_however_they_were_saved(name):
    assert read(write(name)) == EXPECTED


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_options_name_the_columns(name):
    rows = {"a.csv": "Key,Body Text,text,Gist\nk,It fell.,no,Fall"}
    fields = {"Key": "k", "Body Text": "It fell.", "text": "no", "Gist": "Fall"}
    write(name, rows.get(name, json.dumps(fields)))
    options = {"text_column": "body text", "id_column": "Key"}
    assert read(name, summary_column="Gist", **options) == [("k", ["It fell."], (("Fall",),))]
    with pytest.raises(InputError, match=r"column 'gits'; name one of .*ist"):
        read(name, summary_column="gits", **options)


def test_a_format_can_be_forced():
    assert documents(write("lines.jsonl"), type="text")[0].text == JSON_LINES


def test_a_bad_json_line_does_not_stop_the_rest():
    records = list(read_records(write("a.jsonl", '{"text": "a\n\n{"text": "b"}\n')))
    assert [(r.origin, r.id, r.error is None) for r in records] == [
        ("a.jsonl, line 1", "a.jsonl:1", False),
        ("a.jsonl, line 3", "a.jsonl:2", True),
    ]


def test_a_json_array_is_read_across_windows():
    rows = [{"src": [["é", str(n)] * n], "tgt": [["x"]], "flag": True} for n in range(300)]
    rows.append({"text": "long " * 50_000})
    assert [r.fields for r in read_records(write("a.json", json.dumps(rows, indent=1)))] == rows


def test_cells_hold_lists_numbers_and_long_texts():
    long = "word " * 40_000
    write("a.csv", f"text;labels;ratio\n['A.', \"B's.\"];[0, 1];0,5\n{long};;\n[1] Cited.;;")
    first, second, third = documents("a.csv")
    assert (first.sentences, first.labels, first.budget.ratio) == (["A.", "B's."], (0, 1), 0.5)
    assert (second.text, second.labels, third.text) == (long.strip(), None, "[1] Cited.")


def test_a_tsv_cell_may_open_with_a_quotation():
    write("a.tsv", 'text\tid\n"Go," he said.\t1\n"Unclosed\t2\nPlain.\t3\n')
    assert [d.text for d in documents("a.tsv")] == ['"Go," he said.', '"Unclosed', "Plain."]


@pytest.mark.parametrize(
    ("name", "layout"),
    [("a.csv", "source,body\nGazette,%s"), ("a.jsonl", '{"source": "Gazette", "body": "%s"}')],
)
def test_a_source_that_holds_a_name_is_pointed_out(name, layout):
    write(name, layout % ("Word. " * 50))
    with pytest.raises(InputError, match=r"'source', 'body'.*only 'Gazette'.*--text-column"):
        documents(name)
    assert not documents(name, text_column="source")[0].warnings


def test_a_cell_may_hold_an_array_as_numpy_prints_it():
    sentences = ["It fell.", "Ada's 'big' \"barn\" shut. " * 4, "a' 'b", "Rain\\"]
    with open("a.csv", "w", newline="") as file:
        csv.writer(file).writerows([["sentences"], [numpy.array(sentences, dtype=object)]])
    assert documents("a.csv")[0].sentences == sentences


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "title,body\na,b", "line 1 has 'title', 'body'.*--text-column"),
        ("a.csv", "text,Text\na,b", "two 'text' columns"),
        ("a.csv", 'id,text\n1,"a\nb"\n2,c,d', "line 4: 3 cell.s. under a header of 2"),
        ("a.csv", 'id,text\n1,"a\n2,b\n', "line 2: the quotes do not pair up by line 3"),
        ("a.json", '[{"text": "a"},\n{"text": b}]', "line 2 is not valid JSON"),
        ("a.json", '[{"text": "a"}', "end of the file"),
        ("a.json", '["a"]', "record 1: found 'a'; a record is an object"),
        ("a.parquet", "text", "not a whole Parquet file"),
        ("a.summary", NEURALSUM.replace("\t2", "\t7"), "line 4 .*0, 1 or 2"),
        ("a.sgml", DUC[:-10], "line 10: the <DOC> is not closed"),
        ("a.sgml", "<DOC><DOCNO>1</DOCNO>a</DOC>", "has no <TEXT>"),
        ("perdocs", PERDOCS[:-8], "line 1 is not closed"),
    ],
)
def test_an_error_names_the_file_and_the_cause(name, content, message):
    with pytest.raises(InputError, match=f"^{name}.*{message}"):
        documents(write(name, content))


def test_parquet_refuses_a_group_of_huge_rows(monkeypatch):
    monkeypatch.setattr(limits, "MAX_RECORD", 10)
    assert ["over the limit" in r.error for r in read_records(write("rows.parquet"))] == [True] * 2


def test_parquet_without_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(ExtractiveError, match=r"pip install 'allennlp-extractive\[parquet\]'"):
        documents(write("rows.parquet"))


def test_plain_text_is_kept_as_it_is():
    assert documents(write("a.txt"))[0].text == "It fell.\r\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_markdown_keeps_its_offsets_and_only_its_prose(line_end):
    text = MARKDOWN.replace("\n", line_end)
    (found,) = documents(write("a.md", text))
    assert found.text == text
    assert [sentence.replace(line_end, " ") for sentence in found.sentences] == [
        "The state of the",
        "mill shut.",
        "It was *very* old.",
        "first item",
        "second item",
        "We are sad about this > news.",
    ]
    assert found.warnings[0].endswith("front matter (3), code (3), HTML (2), table (2)")


@pytest.mark.parametrize("name", ["a.story", "story.txt"])
def test_story(name):
    expected = (name, ["Top line", "It fell.", "We ran."], (("A fall", "A run"),))
    assert read(write(name, OTHERS["a.story"])) == [expected]


def test_neuralsum_restores_names_and_keeps_labels():
    (found,) = documents(write("a.summary"))
    assert found.sentences == ["Ada Roy met Bo: The Band", "it was 2", "f * * *"]
    assert found.references == (("Ada Roy greets old friend",),)
    assert (found.labels, found.entity_names) == ((1, 0, 0), ("Bo: The Band", "Ada Roy"))
    assert documents("a.summary", type="neuralsum", maybe_label=0.5)[0].labels == (1, 0.5, 0)


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("val.source", "val.target"),
        ("val.txt.src", "val.txt.tgt.tagged"),
        ("src-val.txt", "tgt-val.txt.gz"),
    ],
)
def test_parallel_files_pair_by_line_whichever_is_named(source, target):
    write(f"d/{source}", "It fell. We ran.\n\nRain.\n\n")
    write(f"d/{target}", "<t> a . b </t> <t> c </t>\nOrphan\nWet<q>Cold")
    for path in ("d", f"d/{source}", f"d/{target}"):
        assert read(path) == [
            (f"{source}:1", ["It fell.", "We ran."], (("a . b", "c"),)),
            (f"{source}:2", [], (("Orphan",),)),
            (f"{source}:3", ["Rain."], (("Wet", "Cold"),)),
        ]
    assert input_files(f"d/{source}") == [Path("d", source), Path("d", target)]


def test_parallel_files_of_unequal_length_give_no_pair():
    write("a.target", "x\n")
    with pytest.raises(InputError, match=r"a\.source has 2 lines but a\.target has 1"):
        next(read_records(write("a.source", "a\nb\n")))


def test_tagged_references_without_documents():
    assert read(write("ref.txt")) == [
        ("ref.txt:1", [], (("one .", "two . three ."),)),
        ("ref.txt:2", [], (("four", "five .", "six ."),)),
    ]


def test_duc_finds_the_references_of_its_document_set():
    write("duc/docs/d007a/XY01", DUC)
    write("duc/summaries/d007ab/perdocs", PERDOCS.format("Roy"))
    write("duc/summaries/d007ac/perdocs", PERDOCS.format("She"))
    for path in ("duc", "duc/docs"):
        assert read(path) == [
            (
                "XY01-1",
                ["Smith & Sons hired Mayor Ada Roy", "She starts soon."],
                (("Roy was hired.", "Good."), ("She was hired.", "Good.")),
            ),
            ("XY01-2", ["No stop here", "Costs < gains."], ()),
        ]
    assert [record.fields["cluster"] for record in read_records("duc")] == ["d007", "d007"]


def test_duc_takes_references_from_the_data_path():
    write("x/news", DUC)
    first, second = read_records("x/news," + write("y/perdocs", OTHERS["perdocs"]))
    assert first.fields["references"] == ["Roy was hired. Good."]
    assert (first.fields["cluster"], second.fields.get("cluster")) == ("d007", None)
    assert read("y/perdocs") == [("XY01-1", [], (("Roy was hired.", "Good."),))]


def test_duc_sentences_are_kept_as_given():
    one, two = '<s docid="A" num="2"> One. Two.</s>\n', "<s docid=B num=1>Three</s>\n"
    write("block", f'<DOC><HL><s docid="A" num="1">Head</s></HL><TEXT>{one}</TEXT></DOC>')
    assert read("block") == [("A", ["One. Two."], ())]
    assert read(write("bare", one * 2 + two)) == [
        ("A", ["One. Two."] * 2, ()),
        ("B", ["Three"], ()),
    ]


def damage(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        scraps = [b"", rng.randbytes(2), bytes([rng.choice(b'"\n\r\t,<>[]{}\\\0')]), data[:at]]
        data[at : at + rng.choice([0, 1, 8, len(data)])] = rng.choice(scraps)
    return bytes(data)


@pytest.mark.parametrize("name", SAME_ROWS | OTHERS)
def test_a_damaged_file_gives_documents_or_our_error(name):
    rng = random.Random(name)
    clean = Path(write(name)).read_bytes()
    for _ in range(40):
        write(name, damage(rng.choice([clean] * 4 + [gzip.compress(clean, mtime=0)]), rng))
        try:
            outcomes = [to_document(record, RuleSplitter()).origin for record in read_records(name)]
        except InputError as error:
            outcomes = [str(error)]
        assert outcomes
        assert all(outcome.startswith(name) for outcome in outcomes)
