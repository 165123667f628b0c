"""The default, which chooses a model for each document."""

from collections.abc import Callable, Sequence
from functools import cache

from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.inference.system import System
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.function_words import likely_language
from allennlp_extractive.text.parts import Kind

LONGEST_NEWS = 12_000
"""Characters, or about 2,000 words. docs/results.md says how it was chosen."""


LONGEST_STRUCTURED, _STRUCTURED_SHARE = 4_000, 0.5
"""The same for a text with so many headings, clauses and the like, as a bill or a manual has."""


def model_for(document: Document) -> str:
    """`news` for one short English document without a question, and `general` otherwise."""
    if document.query or document.members or len(document.text) > LONGEST_NEWS:
        return "general"
    if len(document.text) > LONGEST_STRUCTURED and _is_structured(document):
        return "general"
    language = document.language or likely_language(document.text)
    return "news" if language == "en" or (not language and document.text.isascii()) else "general"


def _is_structured(document: Document) -> bool:
    kinds = document.kinds
    return len(kinds) - kinds.count(Kind.PARAGRAPH) >= _STRUCTURED_SHARE * len(kinds)


class Auto(System):
    """`load` gives a model by its name. The general one is loaded when it is first needed."""

    uses_query = True

    def __init__(self, load: Callable[[str], System]) -> None:
        self._model = cache(load)
        self.splitter = self._model("news").splitter

    def summarize(self, documents: Sequence[Document]) -> list[Summary | InputError]:
        names = list(map(model_for, documents))
        outcomes = {
            name: iter(
                self._model(name).summarize(
                    [one for one, own in zip(documents, names, strict=True) if own == name]
                )
            )
            for name in set(names)
        }
        return [_named(next(outcomes[name]), name) for name in names]


def _named(outcome: Summary | InputError, name: str) -> Summary | InputError:
    if isinstance(outcome, Summary):
        outcome.model = name
    return outcome
