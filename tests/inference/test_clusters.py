import json
from pathlib import Path

import pytest

from allennlp_extractive import InputError, Pipeline, summarize
from allennlp_extractive.commands.main import main
from allennlp_extractive.reading.records import Record, to_document, to_record
from allennlp_extractive.text.splitters import RuleSplitter

REPORTS = [
    "Parking fees will rise in June. The ferry to Holm was cancelled after a storm broke its ramp.",
    "A storm broke the ramp of the Holm ferry on Monday. The school choir won a prize in Leeds.",
    "Bakers want a later market. Holm has no ferry until the storm damage to the ramp is mended.",
]


@pytest.mark.parametrize("model", ["lead", "lexrank", "news"])
def test_offsets_point_into_each_sentence_s_own_document(model):
    result = summarize({"documents": REPORTS}, model=model, keywords=3).to_json()
    assert [s["document"] for s in result["sentences"]] == [0, 0, 1, 1, 2, 2]
    for item in result["sentences"] + result["keywords"]:
        assert REPORTS[item["document"]][item["start"] : item["end"]] == item["text"]


def test_a_document_may_be_a_record_or_a_list_of_sentences():
    documents = [{"id": "a", "text": REPORTS[0], "max_words": -1}, ["One. Two."], {"text": "Go."}]
    result = summarize({"documents": documents}, model="lead")
    assert [s.document for s in result.sentences] == ["a", "a", 1, 2]
    assert result.documents == [{"id": "a"}, {"id": 1}, {"id": 2}]


def test_a_copy_changes_nothing_but_the_warnings():
    plain = summarize({"documents": REPORTS}, model="lexrank")
    copied = summarize({"documents": [*REPORTS, REPORTS[0].replace(" ", "  ")]}, model="lexrank")
    assert (copied.sentences, copied.summary) == (plain.sentences, plain.summary)
    assert copied.warnings == ["documents[3] is a copy of documents[0], and was left out"]


def test_a_bad_document_is_reported_and_the_others_keep_their_places():
    result = summarize({"documents": [7, " ", REPORTS[0]]}, model="lead", max_sentences=2)
    assert {s.document for s in result.sentences} == {2}
    assert ["documents[0]" in result.warnings[0], result.warnings[1]] == [
        True,
        "documents[1] is empty",
    ]


@pytest.mark.parametrize(("documents", "message"), [("text", "give a list"), ([7], "found 7")])
def test_nothing_readable_is_an_error(documents, message):
    with pytest.raises(InputError, match=message):
        summarize({"documents": documents}, model="lead")


def test_beside_a_text_the_key_is_not_used():
    result = summarize({"text": REPORTS[0], "documents": 3}, model="lead", max_sentences=1)
    assert result.summary == "Parking fees will rise in June."
    assert "'documents' was not used" in result.warnings[0]


def test_a_prepared_cluster_reads_back_the_same():
    fields = {"documents": REPORTS, "query": "ferry", "summary": "No ferry."}
    document = to_document(Record(fields, "", "1"), RuleSplitter())
    written = json.loads(json.dumps(to_record(document)))
    assert to_document(Record(written, "", "1"), RuleSplitter()) == document


def test_urank_ranks_by_what_the_documents_share(archive_of):
    result = Pipeline(archive_of("urank"))({"documents": REPORTS}, max_sentences=1)
    assert "ferry" in result.summary
    assert [s.document for s in result.sentences] == [0, 0, 1, 1, 2, 2]


def test_merge_reports_an_unreadable_file_and_summarizes_the_rest(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(REPORTS[0])
    Path("b.pdf").write_bytes(b"%PDF-1.4 cut short")
    Path("c.html").write_text(f"<html><body><article><p>{REPORTS[1]}</p></article></body></html>")
    arguments = ["--merge", "--model", "lead", "--format", "jsonl"]

    assert main(["summarize", "a.txt", "b.pdf", "c.html", *arguments]) == 1

    printed = capsys.readouterr()
    result = json.loads(printed.out)
    assert "left out b.pdf" in printed.err
    texts = {
        one["id"]: one.get("text") or Path(one["id"]).read_text() for one in result["documents"]
    }
    assert list(texts) == ["a.txt", "c.html"]
    assert all(
        texts[s["document"]][s["start"] : s["end"]] == s["text"] for s in result["sentences"]
    )
    assert main(["summarize", "a.txt", "c.html", *arguments]) == 0


def test_files_of_one_name_are_told_apart(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for folder, text in zip("ab", REPORTS, strict=False):
        Path(folder).mkdir()
        Path(folder, "news.txt").write_text(text)
    main(
        ["summarize", "a/news.txt", "b/news.txt", "--merge", "--model", "lead", "--format", "jsonl"]
    )
    assert json.loads(capsys.readouterr().out)["documents"] == [
        {"id": "a/news.txt"},
        {"id": "b/news.txt"},
    ]
