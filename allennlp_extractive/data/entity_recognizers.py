"""Find the names in a document, for anonymisation and for features."""

from typing import Any

from allennlp.common import Registrable

from allennlp_extractive.data.spacy_models import load_spacy_model
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.entities import capitalised_names


class EntityRecognizer(Registrable):
    """Lists the named entities of a document's text; references are never looked at."""

    default_implementation = "capitals"

    def names(self, document: Document) -> list[str]:
        """The record's own list where it has one, as NeuralSum files do; else those found."""
        return list(document.entity_names) or self.find_names(document.sentences)

    def find_names(self, sentences: list[str]) -> list[str]:
        raise NotImplementedError


@EntityRecognizer.register("capitals")
class CapitalsRecognizer(EntityRecognizer):
    """Runs of capitalised words. It needs no model, and finds nothing in lower-cased text."""

    def find_names(self, sentences: list[str]) -> list[str]:
        return capitalised_names(sentences)


@EntityRecognizer.register("spacy")
class SpacyRecognizer(EntityRecognizer):
    """spaCy's entities, less dates and quantities.

    # Parameters

    model : `str`, optional (default = `"en_core_web_sm"`)
        The name or folder of an installed pipeline.
    """

    _NOT_NAMES = frozenset(("CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"))

    def __init__(self, model: str = "en_core_web_sm") -> None:
        self._model = model
        self._pipeline()  # A missing model is reported at the start, not at the first document.

    def _pipeline(self) -> Any:
        return load_spacy_model(self._model, ("parser", "lemmatizer"))

    def find_names(self, sentences: list[str]) -> list[str]:
        pipeline = self._pipeline()
        entities = (entity for parsed in pipeline.pipe(sentences) for entity in parsed.ents)
        return list(dict.fromkeys(e.text for e in entities if e.label_ not in self._NOT_NAMES))
