import json
from pathlib import Path

import pytest

from allennlp_extractive.commands.main import main

FILES = Path(__file__).parents[1] / "reading" / "files"
OWLS, TUGS = "Owls hunt at dusk.\nMice hide.", "Tugs will refloat it."


@pytest.fixture
def score(tmp_path, monkeypatch, capsys):
    """Write the files, a list as JSON Lines, and give the results or the error."""
    monkeypatch.chdir(tmp_path)

    def score(predictions, references, *options, files=None, status=0):
        for name, content in (files or {}).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            is_text = isinstance(content, str)
            Path(name).write_text(content if is_text else "\n".join(map(json.dumps, content)))
        arguments = [predictions, "--references", references, "--json", *options]
        assert main(["score", *map(str, arguments)]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out)[str(predictions)]

    return score


@pytest.mark.parametrize("ending", [".txt", "", ".summary", "_reference.txt", ".A.txt", ".ref"])
@pytest.mark.parametrize("ids", [(2, 10), ("2.txt", "10.story")])
def test_a_folder_of_references_pairs_by_name(score, ending, ids):
    files = {f"refs/2{ending}": OWLS, f"refs/10{ending}": TUGS, "refs/README.md": "About."}
    files["p.jsonl"] = [{"id": ids[0], "summary": OWLS}, {"id": ids[1], "summary": TUGS}]
    result = score("p.jsonl", "refs", files=files)
    assert (result["documents"], result["rougeL"]) == (2, 100)


@pytest.mark.parametrize("names", [["a"], ["a", "x/b"]])
def test_predictions_may_then_be_a_folder_too(score, names):
    files = {
        path: text
        for name, text in zip(names, (OWLS, TUGS), strict=False)
        for path in (f"refs/{name}_reference.txt", f"out/{name}_decoded.txt")
    }
    result = score("out", "refs", files=files)
    assert (result["documents"], result["rouge2"]) == (len(names), 100)


def test_files_named_after_one_document_are_its_references(score):
    files = {"refs/a.A.txt": "one two", "refs/a.B.txt": "one six", "out/a.txt": "one two"}
    result = score("out", "refs", files=files)
    assert (result["documents"], result["recall"]["rouge1"]) == (1, 75)


def test_a_folders_only_file_may_have_a_reference_a_line(score):
    result = score("p.txt", "refs", files={"refs/all.txt": "a b\nc d", "p.txt": "a b\nc d"})
    assert (result["documents"], result["rouge1"]) == (2, 100)


@pytest.mark.parametrize(
    ("predictions", "second", "message"),
    [
        ([{"id": "a", "summary": "x"}], "x", "documents without a prediction: 1 ('b')"),
        ("x\ny\n", "x", "no ids to match the names"),
        ("x\ny\n", "", "b.txt: the file is empty"),
    ],
)
def test_what_does_not_pair_by_name_is_an_error(score, predictions, second, message):
    files = {"refs/a.txt": "x", "refs/b.txt": second, "p.out": predictions}
    assert message in score("p.out", "refs", files=files, status=1)


@pytest.mark.parametrize(
    "options", [(), ("--summary-column", "abstract_text", "--id-column", "article_id")]
)
def test_pubmeds_tags_are_no_words(score, options):
    folder = FILES / "pubmed-s-tags"
    result = score(folder / "predictions.jsonl", folder / "references.jsonl", *options)
    assert (result["rouge1"], result["rouge2"], result["rougeL"]) == (100, 100, 100)


def test_predictions_may_have_the_default_ids_of_a_corpus_with_its_own(score):
    files = {"p.jsonl": [{"id": "references.jsonl:1", "summary": "<S> the tarn </S>"}]}
    result = score("p.jsonl", FILES / "pubmed-s-tags" / "references.jsonl", files=files)
    assert result["precision"]["rouge1"] == 100


@pytest.mark.parametrize("references", ["", "docs", "summaries", "prepared"])
def test_a_document_in_two_sets_is_scored_against_each(score, references):
    corpus = FILES / "duc-same-docno-two-sets"
    if references == "prepared":
        assert main(["prepare", str(corpus), "--output", "prepared.jsonl"]) == 0
    path = "prepared.jsonl" if references == "prepared" else corpus / references
    first = "The Tarn Valley dairy will close in June after ninety years."
    second = "Its owner blamed the price of feed and fuel."
    records = [{"id": "AP999999-0003", "summary": summary} for summary in (first, second)]
    result = score("p.jsonl", path, files={"p.jsonl": records})
    assert (result["documents"], result["rouge2"]) == (2, 100)
    assert score("p.jsonl", path, files={"p.jsonl": records[:1]})["rouge2"] == 50
    assert "repeated ids" in score("p.jsonl", path, files={"p.jsonl": records * 2}, status=1)
