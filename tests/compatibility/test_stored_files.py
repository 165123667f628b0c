"""What users stored with a release gives the same results. The files here are never rewritten."""

import json
from pathlib import Path

import pytest

import allennlp_extractive
from allennlp_extractive.data.corpus import read_documents, read_records

FORMAT_1 = Path(__file__).parent / "format_1"
PREPARED = str(FORMAT_1 / "prepared.jsonl")
EXPECTED = json.loads((FORMAT_1 / "expected.json").read_text(encoding="utf-8"))


def test_a_prepared_corpus_opens_whole():
    found = [
        {
            "id": document.id,
            "sentences": document.sentences,
            "references": document.references,
            "labels": document.labels,
            "related": document.related,
            "max_words": document.budget.max_words,
        }
        for document in read_documents(PREPARED)
    ]
    assert json.loads(json.dumps(found)) == EXPECTED["documents"]


@pytest.mark.parametrize("name", ["nn_se", "bundled"])
def test_an_archive_predicts_what_it_did(name):
    summarizer = allennlp_extractive.load(FORMAT_1 / "nn_se.tar.gz" if name == "nn_se" else None)

    results = summarizer.predict_records(list(read_records(PREPARED)))

    for result, expected in zip(results, EXPECTED[name], strict=True):
        assert result["selected"] == expected["selected"]
        scores = [sentence["score"] for sentence in result["sentences"]]
        assert scores == pytest.approx(expected["scores"], abs=2e-5)
