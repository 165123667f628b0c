"""Run an exported model."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.baselines import Baseline
from allennlp_extractive.inference.cover import Cover
from allennlp_extractive.inference.coverage import ReferenceForecast
from allennlp_extractive.inference.exported.graph import Graph
from allennlp_extractive.inference.exported.inputs import Arrays, InputMaker, Tokens
from allennlp_extractive.inference.exported.model_file import FIX, ModelFile
from allennlp_extractive.inference.scores import Scores
from allennlp_extractive.inference.selectors import BestSet, Selector, TopK, TrigramBlocking
from allennlp_extractive.inference.set_scores import SetScores, small_sets
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.inference.system import System
from allennlp_extractive.text.budget import Budget
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.ngrams import count_ngrams
from allennlp_extractive.text.relevance import Relevance
from allennlp_extractive.text.relevance import relevance as relevance_of
from allennlp_extractive.text.splitters import SPLITTERS, Splitter

SELECTORS: dict[str, type[Selector]] = {
    "top_k": TopK,
    "trigram_blocking": TrigramBlocking,
    "best_set": BestSet,
    "cover": Cover,
}
TERM_PREFIX = "term."
"""Of the `document` graph's outputs that are named parts of the scores."""


def exported_system(file: ModelFile) -> System:
    settings = file.settings
    try:
        splitter = _built(settings["splitter"], SPLITTERS)
        selector, budget = _built(settings["selector"], SELECTORS), Budget(**settings["budget"])
        if "baseline" in settings:
            return Baseline(settings["baseline"], splitter, selector, budget)
        return ExportedNetwork(file, splitter, selector, budget)
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"its settings are damaged, or are a later version's ({error!r}); {FIX}"
        ) from None


class ExportedNetwork(System):
    """The chain of a `sentence_extractor`, a document at a time, so there is no batch."""

    def __init__(
        self, file: ModelFile, splitter: Splitter, selector: Selector, budget: Budget
    ) -> None:
        self.splitter, self._selector, self._budget = splitter, selector, budget
        self._inputs = InputMaker(file.settings)
        self._in_blocks: bool = file.settings["reads_sentences_alone"]
        self._encode, self._extract = (
            Graph(file.graphs["sentences"]),
            Graph(file.graphs["document"]),
        )
        self._forecasts: bool = file.settings.get("forecasts", False)
        self.uses_query = isinstance(selector, Cover)
        self._score_sets = None
        if sets := file.settings["sets"]:
            self._score_sets, self._candidates = Graph(file.graphs["sets"]), sets["candidates"]
            self._sets = small_sets(**sets)

    def summarize(self, documents: Sequence[Document]) -> list[Summary]:
        return list(map(self._summarize, documents))

    def _summarize(self, document: Document) -> Summary:
        tokens = self._inputs.tokenize(document)
        relevance = relevance_of(document) if self.uses_query else None
        values = tokens.layout | self._encoded(document, tokens, relevance)
        if self._forecasts:
            values["ngrams"] = tokens.ngrams()
        values |= self._extract(values)
        scores = values["scores"].tolist()
        sets = self._set_scores(document, tokens, values, scores)
        forecast = _forecast(values) if self._forecasts else None
        summary = self._selector.select(
            document, Scores(scores, sets, {}, forecast, relevance), document.budget or self._budget
        )
        summary.terms = {
            name.removeprefix(TERM_PREFIX): value.tolist()
            for name, value in values.items()
            if name.startswith(TERM_PREFIX)
        }
        return summary

    def _encoded(self, document: Document, tokens: Tokens, relevance: Relevance | None) -> Arrays:
        inputs = self._inputs.embedder_inputs(tokens)
        inputs |= self._inputs.features(document, tokens, relevance)
        if not self._in_blocks:
            return self._encode(inputs | tokens.layout)
        blocks = [
            self._encode({name: array[span] for name, array in inputs.items()} | layout)
            for span, layout in tokens.blocks()
        ]
        return {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}

    def _set_scores(
        self, document: Document, tokens: Tokens, values: Arrays, scores: list[float]
    ) -> Mapping[tuple[int, ...], float]:
        if self._score_sets is None:
            return {}
        best = self._selector.shortlist(document, scores, self._candidates)
        inputs = set_inputs(tokens, best, self._candidates)
        return SetScores(best, self._sets, self._score_sets(values | inputs)["set_scores"])


def _forecast(values: Arrays) -> ReferenceForecast:
    arrays = (values[name] for name in ("ngrams", "lengths", "unigram_chances", "bigram_chances"))
    ngrams, lengths, unigrams, bigrams = arrays
    return ReferenceForecast(ngrams, lengths, unigrams, bigrams, values["reference_words"].item())


def set_inputs(tokens: Tokens, best: list[int], places: int) -> Arrays:
    """What the `sets` graph needs beyond the others' outputs. `best` may not fill `places`."""
    candidates = np.array(best + [0] * (places - len(best)))
    ends = tokens.lengths.cumsum()[candidates]
    spans = list(zip((ends - tokens.lengths[candidates]).tolist(), ends.tolist(), strict=True))
    ngrams = tokens.ngrams()
    unigrams, bigrams = count_ngrams(ngrams, spans)
    return {
        "ngrams": ngrams,
        "candidates": candidates,
        "unigram_counts": unigrams.counts,
        "unigram_places": unigrams.places,
        "bigram_counts": bigrams.counts,
        "bigram_places": bigrams.places,
    }


def _built(settings: Mapping[str, Any], kinds: Mapping[str, type]) -> Any:
    """The part that `{"type": ..., **arguments}` describes."""
    arguments = {k: _built(v, kinds) if isinstance(v, dict) else v for k, v in settings.items()}
    return kinds[arguments.pop("type")](**arguments)
