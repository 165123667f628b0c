import multiprocessing
import pickle
import shutil
from itertools import count, islice
from pathlib import Path

import pytest
import torch

import allennlp_extractive
from allennlp_extractive import InputError, Pipeline, Result, summarize
from allennlp_extractive.inference.catalogue import MODELS
from tests import systems

MILL = "Sales fell in May. Costs rose too. The café will close. Staff were told."


@pytest.fixture(scope="module")
def lead():
    return Pipeline("lead")


def test_a_result_is_typed_and_gives_the_output_record():
    result = summarize({"id": 7, "text": MILL}, model="lead", max_sentences=2)
    assert (result.id, result.selected, result.warnings) == (7, [0, 1], [])
    assert str(result) == result.summary == "Sales fell in May.\nCosts rose too."
    assert [MILL[s.start : s.end] for s in result.sentences] == [s.text for s in result.sentences]
    record = {"id": 7, "text": MILL, "max_sentences": 2}
    predicted = allennlp_extractive.load("lead").predict_json(record)
    assert result.to_json() == predicted | {"model": "lead"}
    assert Result.from_json(result.to_json()) == result


def test_a_record_s_limit_comes_before_a_call_s_and_that_before_the_pipeline_s():
    pipeline = Pipeline("lead", max_sentences=1)
    assert pipeline(MILL).selected == [0]
    assert pipeline(MILL, max_words=7).selected == [0, 1]
    assert pipeline({"text": MILL, "ratio": 1}, max_words=7).selected == [0, 1, 2, 3]


def test_the_language_chooses_the_splitting(lead):
    text = "Am 3. Mai regnete es. Dann nicht mehr."
    assert lead(text, language="de", max_sentences=1).summary == "Am 3. Mai regnete es."


@pytest.mark.parametrize(
    ("given", "advice"),
    [([MILL, MILL], r"pipe\("), (MILL.encode(), "give a string"), ({"text": 5}, "'text' holds 5")],
)
def test_what_is_not_one_document_is_refused(lead, given, advice):
    with pytest.raises(InputError, match=advice):
        lead(given)


def test_a_path_is_read_and_a_string_is_not(lead, tmp_path):
    (path := tmp_path / "mill.txt").write_text(MILL, encoding="utf-8")
    assert lead(path).summary == lead(MILL).summary
    assert "pathlib.Path" in lead(str(path)).warnings[0]
    with pytest.raises(InputError, match="several documents"):
        lead(systems.FIXTURES / "test.jsonl")


def test_pipe_gives_a_result_for_each_input_in_order(lead, caplog):
    results = list(lead.pipe([MILL, {"text": 5}, None, {"id": "r", "text": "Rain."}], batch_size=3))
    assert [result.id for result in results] == ["1", "2", "3", "r"]
    assert results[1].error.startswith("input 2: 'text' holds 5")
    assert results[1].error in caplog.text
    assert (results[2].warnings, results[3].summary) == (["the document is empty"], "Rain.")
    found = [result.id for result in lead.pipe(systems.FIXTURES / "test.jsonl")]
    assert found == [record["id"] for record in systems.records()]


def test_pipe_reads_only_a_batch_ahead(lead):
    numbers = count()
    results = lead.pipe((f"Item {n} sold." for n in numbers), batch_size=4)
    assert [result.summary for result in islice(results, 5)][-1] == "Item 4 sold."
    assert next(numbers) == 8


@pytest.mark.parametrize("given", [MILL, {"text": MILL}])
def test_pipe_refuses_one_document_at_once(lead, given):
    with pytest.raises(InputError, match="put it in a list"):
        lead.pipe(given)


def test_a_pickle_holds_a_user_s_exported_model(tmp_path):
    path = Path(shutil.copy(MODELS["news-1"].quickest, tmp_path))
    pipeline = Pipeline(path, max_sentences=1)
    pickled = pickle.dumps(pipeline)
    path.unlink()
    assert pickle.loads(pickled)(MILL) == pipeline(MILL)
    assert len(pickle.dumps(Pipeline())) < 1000


def test_an_archive_runs_as_in_allennlp_and_leaves_the_random_state(archive_of):
    archive = archive_of("swap_net")
    state = torch.get_rng_state()
    pipeline = Pipeline(archive)
    assert torch.equal(torch.get_rng_state(), state)
    expected = allennlp_extractive.load(archive).predict_json({"id": "1", "text": MILL})
    expected["model"] = archive.parent.name
    assert pickle.loads(pickle.dumps(pipeline))(MILL).to_json() == expected


def test_an_archive_that_has_run_on_several_threads_survives_a_fork():
    text = " ".join(record["text"] for record in systems.records("train"))
    torch.set_num_threads(2)
    try:
        pipeline = Pipeline(MODELS["news-1"].archive)
        expected = pipeline(text).selected
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply_async(pipeline, [text]).get(120).selected == expected
    finally:
        torch.set_num_threads(1)


def test_the_lines_of_an_open_json_file_are_not_taken_for_prose_silently(lead):
    with (systems.FIXTURES / "test.jsonl").open(encoding="utf-8") as file:
        assert "looks like JSON" in next(lead.pipe(file)).warnings[0]
