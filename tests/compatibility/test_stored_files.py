"""What users stored with a release gives the same results. The files here are never rewritten."""

import hashlib
import json
import tarfile
from pathlib import Path

import pytest
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

import allennlp_extractive
from allennlp_extractive.inference.catalogue import MODELS
from allennlp_extractive.reading.corpus import read_documents, read_records
from tests import systems
from tests.compatibility import results, sealed

NUMBERED_WEIGHTS = {"news-1": "dff1434251997c59", "general-1": "95019efe413ea667"}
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
    summarizer = allennlp_extractive.load(
        FORMAT_1 / "nn_se.tar.gz" if name == "nn_se" else "news-1"
    )

    results = summarizer.predict_records(list(read_records(PREPARED)))

    for result, expected in zip(results, EXPECTED[name], strict=True):
        assert result["selected"] == expected["selected"]
        scores = [sentence["score"] for sentence in result["sentences"]]
        assert scores == pytest.approx(expected["scores"], abs=2e-5)


def stored_archives():
    for path in sorted(sealed.FOLDER.glob("format_*/*/*.tar.gz")):
        name = path.name.removesuffix(".tar.gz")
        marks = [pytest.mark.pretrained] if name == "ilp" else []
        yield pytest.param(path, name, id=f"{path.parent.name}-{name}", marks=marks)


def assert_stored_results(summarizer, folder, name):
    found = summarizer.predict_batch_json(results.read_lines(folder / "inputs.jsonl"))
    assert list(results.differences(found, results.read_lines(folder / f"{name}.jsonl"))) == []


@pytest.mark.parametrize(("archive", "name"), list(stored_archives()))
def test_each_system_of_each_release_predicts_what_it_did(archive, name):
    if name == "ilp":
        overrides = {"model.scorer.parser.model": systems.SPACY_MODEL}
        summarizer = Predictor.from_archive(load_archive(archive, overrides=overrides))
    else:
        summarizer = allennlp_extractive.load(archive)

    assert_stored_results(summarizer, archive.parent, name)


def test_the_first_news_model_keeps_its_results_under_budgets():
    assert_stored_results(allennlp_extractive.load("news-1"), FORMAT_1 / "0.1.0", "bundled")


@pytest.mark.parametrize("record", sorted(sealed.RELEASES.glob("*/offers.json")))
def test_a_release_has_an_archive_for_each_of_its_configs(record):
    configs = json.loads(record.read_text(encoding="utf-8"))["configs"]
    names = [c.removesuffix(".jsonnet").replace("/", "-") for c in configs if ".jsonnet" in c]

    archives = sealed.FOLDER.glob(f"format_*/{record.parent.name}/*.tar.gz")

    assert sorted(path.name for path in archives) == sorted(f"{name}.tar.gz" for name in names)


@pytest.mark.parametrize("name", ["cpu-nn_se", "cpu-summarunner", "news", "lead", "bundled"])
def test_an_exported_model_gives_the_stored_results_of_its_archive(name):
    model = "news-1" if name == "bundled" else FORMAT_1 / "exported" / f"{name}.zip"
    inputs, stored = (
        results.read_lines(FORMAT_1 / "0.1.0" / f"{stem}.jsonl") for stem in ("inputs", name)
    )

    found = [result.to_json() for result in allennlp_extractive.Pipeline(model).pipe(inputs)]

    assert list(results.differences(found, stored)) == []


@pytest.mark.parametrize(("name", "digest"), NUMBERED_WEIGHTS.items())
def test_the_weights_behind_a_numbered_name_never_change(name, digest):
    with tarfile.open(MODELS[name].archive) as tar:
        assert hashlib.sha256(tar.extractfile("weights.th").read()).hexdigest()[:16] == digest
