"""Released functions that the package no longer uses."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from allennlp_extractive.inference.isolation import run_each
from allennlp_extractive.inference.predicted import RecordPredictor, predicted_results
from allennlp_extractive.reading.records import Record


def predict_each(
    summarizer: RecordPredictor, records: Sequence[Record], describe: Callable[[Exception], str]
) -> list[dict[str, Any]]:
    """As `predict_records`, with an error record for each document on which the model fails."""
    results = run_each(partial(predicted_results, summarizer), records, describe)
    return [result.to_json() for result in results]
