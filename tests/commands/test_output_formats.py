import csv
import gzip
import io
import json
import os
from pathlib import Path

import pytest

from allennlp_extractive.commands.bulk.partial_file import PartialFile
from allennlp_extractive.commands.main import main
from allennlp_extractive.text.cells import as_text


def rows(data, delimiter=","):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(
        csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter)
    )


def read_parquet(name):
    return pytest.importorskip("pyarrow.parquet").read_table(name).to_pylist()


READERS = {
    "o.csv": lambda path: rows(path.read_bytes()),
    "o.TSV.gz": lambda path: rows(gzip.decompress(path.read_bytes()), "\t"),
    "o.parquet": read_parquet,
    "o.json": lambda path: json.loads(path.read_bytes()),
}


@pytest.mark.parametrize("name", READERS)
def test_a_resumed_run_with_workers_writes_the_format(summarize, corpus, monkeypatch, name):
    if name == "o.parquet":
        pytest.importorskip("pyarrow")
    lines = summarize(corpus, "--format", "jsonl", model="lead", status=1).out.splitlines()
    command = [corpus, "--output", name, "--workers", 2] + ["--format", "json"] * (name == "o.json")
    save = PartialFile.save

    def save_and_stop(file, chunk, outcome):
        save(file, chunk, outcome)
        raise KeyboardInterrupt

    with monkeypatch.context() as patches:
        patches.setattr(PartialFile, "save", save_and_stop)
        summarize(*command, model="lead", status=130)
    assert "after 8 records" in summarize(*command, "--resume", model="lead", status=1).err

    def essentials(record):
        return str(record["id"]), record.get("summary") or "", bool(record.get("error"))

    found = READERS[name](Path(name))
    assert list(map(essentials, found)) == [essentials(json.loads(line)) for line in lines]
    assert sorted(os.listdir()) == ["corpus.jsonl", name]


@pytest.mark.parametrize("name", ["o.csv", "o.tsv", "o.parquet", "o.jsonl"])
def test_score_reads_back_what_summarize_wrote(summarize, capsys, name):
    pytest.importorskip("pyarrow")
    records = [{"id": i, "text": "=Rain fell.", "summary": "Rain fell."} for i in ("007", "3-4")]
    Path("a.jsonl").write_text("\n".join(map(json.dumps, records)))
    summarize("a.jsonl", "--output", name, model="lead")
    assert main(["score", name, "--references", "a.jsonl", "--json"]) == 0
    scores = json.loads(capsys.readouterr().out)[name]
    assert (scores["documents"], scores["words"], scores["errors"]) == (2, 2, 0)


def test_a_row_has_the_model_and_the_keywords(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text("Barn owls hunt. Barn owls nest.")
    assert main(["summarize", "a.txt", "--output", "o.csv", "--keywords", "1"]) == 0
    (found,) = rows(Path("o.csv").read_bytes())
    assert (found["model"], found["keywords"]) == ("news", "Barn owls")


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


def test_parquet_keeps_the_whole_record(summarize):
    pytest.importorskip("pyarrow")
    cluster = {"id": 8, "documents": [{"id": "x", "text": "Owls hunt mice."}], "keywords": 1}
    Path("a.jsonl").write_text('{"id": 7, "text": "Rain fell. We ran."}\n' + json.dumps(cluster))
    expected = summarize("a.jsonl", "--format", "jsonl", model="summarunner").out.splitlines()
    summarize("a.jsonl", "--output", "o.parquet", model="summarunner")
    found = read_parquet("o.parquet")
    for sentence in (sentence for record in found for sentence in record["sentences"]):
        sentence["terms"] = {term["name"]: term["value"] for term in sentence["terms"]}
    assert without_nulls(found) == list(map(json.loads, expected))


def test_parquet_takes_any_id_and_text(summarize):
    pytest.importorskip("pyarrow")
    records = [{"id": id_, "text": "Rain \ud800 fell."} for id_ in (1, 10**30, "x")]
    Path("a.jsonl").write_text("\n".join(map(json.dumps, records)))
    summarize("a.jsonl", "--output", "o.parquet", model="lead")
    assert [row["id"] for row in read_parquet("o.parquet")] == ["1", str(10**30), "x"]


@pytest.mark.parametrize(
    "cell",
    [
        *("=1+1", "+1", "-5 was the low.", "@SUM(A1)", " =1", "\tx", "\uff1d1", "'=1"),
        *("007", "1234567890123456789", "1e5", "12E3", "3-4", "1.10", "12:30", "MARCH1", "TRUE"),
    ],
)
def test_what_a_spreadsheet_would_change_is_marked_as_text(cell):
    assert as_text(cell) == f"'{cell}"


@pytest.mark.parametrize(
    "cell", ["", "0", "42", "a.txt:1", "'We won,' she said.", "5 died.", "May", "[0, 1]", "3fa9e1"]
)
def test_other_cells_are_unchanged(cell):
    assert as_text(cell) == cell


def test_ids_and_summaries_stay_text_on_standard_output(summarize):
    record = {"id": 1234567890123456789, "sentences": ['=HYPERLINK("x", "é")', "Next, one."]}
    Path("a.jsonl").write_text(json.dumps(record))
    (row,) = rows(
        summarize("a.jsonl", "--format", "csv", "--sentences", 2, model="lead").out.encode()
    )
    assert row.pop("model").startswith("lead")
    assert row == {
        "keywords": "",
        "id": "'1234567890123456789",
        "summary": '\'=HYPERLINK("x", "é")\nNext, one.',
        "selected": "[0, 1]",
        "warnings": "",
        "error": "",
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("summarize --output o.xlsx", ".xlsx files are not written"),
        ("summarize --output o.jsonl.zst", "compress with .gz"),
        ("summarize --output o.tar.gz", ".tar files are not written"),
        ("summarize --output o.parquet.gz", "compressed already"),
        ("summarize --format parquet", "only to a file"),
        ("prepare --output o.csv", "writes no .csv files"),
        ("prepare --output o.parquet", "writes no .parquet files"),
    ],
)
def test_a_promise_that_would_be_broken_is_refused(corpus, monkeypatch, capsys, line, message):
    monkeypatch.chdir(corpus.parent)
    assert main([*line.split(), str(corpus)]) == 1
    assert message in capsys.readouterr().err
    assert os.listdir() == [corpus.name]


def test_json_lines_under_a_json_name_are_pointed_out(summarize, corpus, caplog):
    summarize(corpus, "--output", "o.json", model="lead", status=1)
    assert len(list(map(json.loads, Path("o.json").read_bytes().splitlines()))) == 130
    assert "--format json writes one array" in caplog.text
