import json

import pytest

from allennlp_extractive.commands.main import main
from allennlp_extractive.data.reader import ExtractiveReader
from allennlp_extractive.reading import limits


@pytest.fixture
def prepare(tmp_path):
    """Write files of records, prepare them, and give each output's `related` by its text."""

    def run(files, *options):
        for name, records in files.items():
            path = tmp_path / "in" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(map(json.dumps, records)))
        output = tmp_path / "out.jsonl"
        if main(["prepare", str(tmp_path / "in"), "--output", str(output), *options]):
            return None
        records = map(json.loads, output.read_text().splitlines())
        return [(record["text"], record.get("related", [])) for record in records]

    return run


def story(text, **fields):
    return {"text": text, "summary": text, **fields}


def test_a_key_groups_records_across_files(prepare, capsys):
    files = {
        "a.jsonl": [story("A.", Set=0), story("B.", Set=1), story("C.", Set=0, related=["Z."])],
        "b.jsonl": [story("D."), story("E."), {"text": "Unlabelled.", "set": 0}],
    }

    assert prepare(files, "--related-by", "set") == [
        ("A.", ["C.", "Unlabelled."]),
        ("B.", []),
        ("C.", ["Z.", "A.", "Unlabelled."]),
        ("D.", []),
        ("E.", []),
    ]
    assert "3 kept with no related document" in capsys.readouterr().err


def test_a_folder_groups_records_and_without_labels_needs_no_reference(prepare):
    texts = {"x/1.jsonl": "A.", "x/2.jsonl": "B.", "x/3.jsonl": "A.", "y/1.jsonl": "C."}
    files = {name: [{"text": text}] for name, text in texts.items()}

    result = prepare(files, "--related-by-folder", "--labeler", "none")

    assert result == [("A.", ["B."]), ("B.", ["A."]), ("A.", ["B."]), ("C.", [])]


def test_duc_documents_are_grouped_by_their_set(tmp_path):
    for name, text in {"d061j/AP1": "A.", "d061j/AP2": "B.", "d062j/FT1": "C."}.items():
        path = tmp_path / "docs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"<DOC><DOCNO>{path.name}</DOCNO><TEXT>{text}</TEXT></DOC>")
    output = tmp_path / "out.jsonl"
    options = ["--related-by", "cluster", "--labeler", "none", "--output", str(output)]

    assert main(["prepare", str(tmp_path / "docs"), *options]) == 0

    records = map(json.loads, output.read_text().splitlines())
    assert [record.get("related") for record in records] == [["B."], ["A."], None]


def test_grouping_while_reading_gives_what_a_prepared_file_gives(summarize, tmp_path):
    texts = ["Cats purr. The dam burst. Dogs bark.", "The dam burst at noon.", "Dogs bark loudly."]
    records = [story(text, id=n, set=n // 2) for n, text in enumerate(texts)]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert main(["prepare", "in.jsonl", "--related-by", "set", "--output", "copied.jsonl"]) == 0

    def results(*arguments):
        return summarize(*arguments, "--format", "jsonl", model="urank").out

    assert results("in.jsonl", "--related-by", "set") == results("copied.jsonl")
    assert results("in.jsonl") != results("copied.jsonl")
    assert results("in.jsonl") != results("in.jsonl", "--related-by-folder")
    instances = ExtractiveReader(related_by="set").read("in.jsonl")
    related = [instance["metadata"].metadata.document.related for instance in instances]
    assert related == [(texts[1],), (texts[0],), ()]


def test_an_empty_key_is_refused(prepare, capsys):
    with pytest.raises(SystemExit):
        prepare({"a.jsonl": [story("A.")]}, "--related-by", "")
    assert "--related-by: it is empty" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("records", "message"),
    [
        ([story("A.")], "no record has this key"),
        ([story("A.", set=[1, 2])], "line 1: 'set' holds several values"),
        ([story(letter * 90, set="big") for letter in "abc"], "the group 'big' has over 250"),
    ],
)
def test_a_grouping_that_cannot_work_is_refused(prepare, capsys, monkeypatch, records, message):
    monkeypatch.setattr(limits, "MAX_RECORD", 500)

    assert prepare({"a.jsonl": records}, "--related-by", "set") is None
    assert message in capsys.readouterr().err
