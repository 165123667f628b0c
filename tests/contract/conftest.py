from dataclasses import dataclass
from pathlib import Path

import pytest

import allennlp_extractive
from allennlp_extractive.predictors.summarizer import Summarizer
from tests import systems


@dataclass
class System:
    name: str
    archive: Path
    predictor: Summarizer
    model: dict
    """That part of its config."""

    @property
    def writes_words(self):
        return self.model["type"] == "word_generator"

    @property
    def picks_whole_sentences(self):
        return not self.writes_words and self.name != "ilp"

    @property
    def selector(self):
        return self.model.get("selector", {}).get("type", "top_k")

    def predict(self, **record):
        """The oracle is given the document as its own reference, so that it can take any test."""
        if self.name == "oracle":
            record.setdefault("summary", record.get("text") or record.get("sentences"))
        return self.predictor.predict_json(record)


@pytest.fixture(scope="session", params=systems.SYSTEMS)
def system(request, archive_of):
    archive = archive_of(request.param)
    model = systems.config(request.param)["model"]
    return System(request.param, archive, allennlp_extractive.load(archive), model)
