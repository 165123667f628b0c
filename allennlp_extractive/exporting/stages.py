"""A `sentence_extractor` as three functions of one document's arrays, which torch can record.

Each only calls the model's own modules, so a network is defined once.
"""

from collections.abc import Iterator
from typing import Any, cast

import torch
from torch import Tensor, nn

from allennlp_extractive.inference.exported.system import TERM_PREFIX
from allennlp_extractive.models.sentence_extractor import SentenceExtractor
from allennlp_extractive.modules.extractors.forecast import ForecastExtractor
from allennlp_extractive.modules.hierarchical_encoder import EncodedDocument
from allennlp_extractive.modules.layout import SentenceLayout
from allennlp_extractive.modules.mention_statistics import MentionStatistics
from allennlp_extractive.modules.sentence_encoders.sentence_encoder import (
    EncodedSentences,
    TokenVectors,
)
from allennlp_extractive.modules.set_overlap import SetOverlap
from allennlp_extractive.modules.set_scorer import ExpectedRougeScorer

Tensors = dict[str, Tensor]

EMBEDDER_PREFIX = "embedder."
_UNAVAILABLE: Any = None
"""Stands for what a later stage is not given. A module that reads it cannot be exported."""


class _OneDocument(SentenceLayout):
    """A batch of one has no padding, and its sentences are one group."""

    def __init__(self, values: Tensors) -> None:
        sentence_of_token = values["sentence_of_token"].unsqueeze(0)
        super().__init__(values["lengths"].unsqueeze(0), sentence_of_token.size(1))
        vars(self).update(
            sentence_of_token=sentence_of_token,
            token_mask=torch.ones_like(sentence_of_token, dtype=torch.bool),
            longest=values["steps"].size(0),
        )

    def groups(self, step: int = 8) -> Iterator[tuple[Tensor, Tensor]]:
        yield self.starts[0], self.lengths[0]

    def steps(self, lengths: Tensor, at_least: int = 1) -> Tensor:
        return torch.arange(vars(self)["longest"] + at_least)

    def ungroup(self, vectors: Tensor) -> Tensor:
        return vectors.unsqueeze(0)

    def ungroup_tokens(self, groups: list[tuple[Tensor, Tensor, Tensor]]) -> Tensor:
        ((states, _, _),) = groups
        sentence = self.sentence_of_token[0]
        offset = self._positions - self.starts[0][sentence]
        return states.flatten(0, 1).index_select(0, sentence * states.size(1) + offset).unsqueeze(0)


class Stage(nn.Module):
    """From named tensors to named tensors, none with an axis for the batch."""

    def __init__(self, model: SentenceExtractor) -> None:
        super().__init__()
        self.model = model
        self.forecasts = isinstance(model.extractor, ForecastExtractor)

    def forward(self, values: Tensors) -> Tensors:
        raise NotImplementedError


class SentenceStage(Stage):
    def forward(self, values: Tensors) -> Tensors:
        encoder = self.model.encoder
        embedders: dict[str, nn.Module] = cast(Any, encoder.embedder)._token_embedders
        parts = []
        for name, embedder in sorted(embedders.items()):  # AllenNLP joins them in this order.
            given = values[EMBEDDER_PREFIX + name]
            parts.append(given if type(embedder) is MentionStatistics else embedder(given[None])[0])
        table = torch.cat(parts + ([values["token_features"]] if encoder.feature_dim else []), 1)
        vectors = TokenVectors.of_each(table.unsqueeze(0))
        encoded = encoder.sentence_encoder(vectors, _OneDocument(values))
        outputs = {"sentences": encoded.sentences[0]}
        if self.model.set_scorer is not None or self.forecasts:
            outputs["words"] = table if encoded.words is None else encoded.words[0]
        return outputs


class DocumentStage(Stage):
    def forward(self, values: Tensors) -> Tensors:
        given = {n: values[n].unsqueeze(0) for n in ("words", "ngrams") if self.forecasts}
        encoded = EncodedSentences(values["sentences"].unsqueeze(0), given.pop("words", None))
        document = self.model.encoder.in_document(_UNAVAILABLE, encoded, _OneDocument(values))
        extraction = self.model.extractor(document, given)
        outputs = {"scores": extraction.scores[0]}
        outputs |= {TERM_PREFIX + name: term[0] for name, term in extraction.terms.items()}
        if forecast := extraction.forecast:
            outputs["unigram_chances"], outputs["bigram_chances"] = (
                forecast.unigrams[0],
                forecast.bigrams[0],
            )
            outputs["reference_words"] = forecast.length[0]
        if self.model.set_scorer is not None:
            outputs["states"] = document.states[0]
        return outputs


class SetStage(Stage):
    def forward(self, values: Tensors) -> Tensors:
        scorer = cast(ExpectedRougeScorer, self.model.set_scorer)
        batch = {name: value.unsqueeze(0) for name, value in values.items()}
        document = EncodedDocument(
            layout=_OneDocument(values),
            tokens=_UNAVAILABLE,
            sentences=batch["sentences"],
            states=batch["states"],
            last_state=_UNAVAILABLE,
            last_cell=_UNAVAILABLE,
            word_states=batch["words"],
        )
        counts = [(batch[f"{n}_counts"], batch[f"{n}_places"]) for n in ("unigram", "bigram")]
        scores = scorer.score_sets(
            document,
            batch["candidates"],
            batch["scores"].gather(1, batch["candidates"]),
            SetOverlap.from_counts(counts, scorer.membership),
            scorer.forecaster(document, batch["ngrams"]) if scorer.forecaster else None,
        )
        return {"set_scores": scores[0]}
