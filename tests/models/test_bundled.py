import pytest
from allennlp.common import Params

import allennlp_extractive
from allennlp_extractive.inference.catalogue import MODELS
from allennlp_extractive.models.bundled import BUNDLED_ARCHIVE
from allennlp_extractive.text.rouge.scorer import RougeScorer
from tests import systems

PAPERS = ["nn_se", "summarunner", "swap_net", "nn_we"]
STORIES = [record for split in ("train", "validation", "test") for record in systems.records(split)]


@pytest.fixture(scope="module")
def bundled():
    return allennlp_extractive.load()


def scores(record):
    return [sentence["score"] for sentence in record["sentences"]]


def test_it_is_small_and_beats_the_lead_on_stories_that_it_never_saw(bundled):
    assert BUNDLED_ARCHIVE.stat().st_size < 10_000_000
    margin = 0.0
    for story, record in zip(STORIES, bundled.predict_batch_json(STORIES), strict=True):
        lead = [sentence["text"] for sentence in record["sentences"][:3]]
        references = [story["summary"].splitlines()]
        for sign, lines in ((1, record["summary"].splitlines()), (-1, lead)):
            margin += sign * RougeScorer().score(lines, references)["rouge1"].f1
    assert margin / len(STORIES) > 0.02


def test_it_ignores_case(bundled):
    sentences = [sentence["text"] for sentence in bundled.predict_json(STORIES[0])["sentences"]]
    cased, lowered = bundled.predict(sentences), bundled.predict([s.lower() for s in sentences])
    assert (cased["selected"], scores(cased)) == (lowered["selected"], scores(lowered))


@pytest.mark.parametrize("count", [1, 2, 5, 7])
def test_a_budget_overrules_its_own_choice_of_length(bundled, count):
    assert len(bundled.predict(STORIES[0]["text"], max_sentences=count)["selected"]) == count


@pytest.mark.parametrize("name", ["news", "general"])
def test_fine_tuning_starts_from_the_bundled_weights(name, tmp_path):
    overrides = '{"trainer.num_epochs": 1, "trainer.optimizer.lr": 0, "trainer.cuda_device": -1}'
    config = Params.from_file(str(systems.CONFIGS / "fine_tune" / f"{name}.jsonnet"), overrides)

    tuned = allennlp_extractive.load(systems.train(config.as_dict(quiet=True), tmp_path))

    expected = allennlp_extractive.load(f"{name}-1").predict_json(STORIES[0])
    assert tuned.predict_json(STORIES[0]) == expected


@pytest.mark.parametrize("name", PAPERS)
def test_a_paper_s_system_works_by_its_name_and_beats_the_last_sentences(name):
    """Untrained weights do no better than any other sentences would."""
    records = allennlp_extractive.load(name).predict_batch_json(STORIES)
    margin = 0.0
    for story, record in zip(STORIES, records, strict=True):
        last = [sentence["text"] for sentence in record["sentences"][-3:]]
        for sign, lines in ((1, record["summary"].splitlines()), (-1, last)):
            margin += sign * RougeScorer().score(lines, [[story["summary"]]])["rouge1"].f1
    assert margin / len(STORIES) > 0.08
    assert ("keywords" in records[0]) == (name == "swap_net")


def test_the_bundled_files_keep_to_their_sizes():
    assert sum(MODELS[name].archive.stat().st_size for name in PAPERS) <= 25_000_000
    general = MODELS["general-1"]
    assert general.archive.stat().st_size + general.quickest.stat().st_size <= 10_000_000
