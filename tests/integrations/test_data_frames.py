import pytest

from allennlp_extractive import Pipeline
from tests import systems

TEXTS = [record["text"] for record in systems.records()]


@pytest.fixture(scope="module")
def pipeline():
    return Pipeline(max_sentences=1)


@pytest.fixture(scope="module")
def expected(pipeline):
    return [*(pipeline(text).summary for text in TEXTS), ""]


def test_datasets_map_in_two_processes(pipeline, expected):
    data = pytest.importorskip("datasets").Dataset.from_dict({"text": [*TEXTS, None]})

    def add(batch):
        return {"summary": [result.summary for result in pipeline.pipe(batch["text"])]}

    assert list(data.map(add, batched=True, batch_size=2, num_proc=2)["summary"]) == expected
    rows = data.select(range(2)).map(lambda row: {"summary": pipeline(row).summary})
    assert list(rows["summary"]) == expected[:2]


@pytest.mark.parametrize("dtype", ["object", "string", "string[pyarrow]", "category"])
@pytest.mark.parametrize("missing", [None, float("nan")])
def test_a_pandas_column_with_missing_values(pipeline, expected, dtype, missing):
    pandas = pytest.importorskip("pandas")
    column = pandas.Series([*TEXTS, missing], dtype=dtype, index=range(9, 10 + len(TEXTS)))
    assert [result.summary for result in pipeline.pipe(column)] == expected
