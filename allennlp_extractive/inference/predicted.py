"""A predictor of a user's own, whose output records are passed on as they are."""

from collections.abc import Sequence
from typing import Any, Protocol

from allennlp_extractive.inference.result import Result
from allennlp_extractive.inference.system import System
from allennlp_extractive.reading.records import Record
from allennlp_extractive.text.splitters import Splitter


class RecordPredictor(Protocol):
    splitter: Splitter

    def predict_records(self, records: Sequence[Record]) -> list[dict[str, Any]]: ...


def predicted_results(predictor: RecordPredictor, records: Sequence[Record]) -> list[Result]:
    return list(map(Result.from_json, predictor.predict_records(records)))


class PredictorSystem(System):
    def __init__(self, predictor: RecordPredictor) -> None:
        self._predictor, self.splitter = predictor, predictor.splitter

    def run(self, records: Sequence[Record], splitter: Splitter) -> list[Result]:
        self._predictor.splitter = splitter
        results = predicted_results(self._predictor, records)
        for result in results:
            result.model = result.model or self.name
        return results
