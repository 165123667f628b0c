"""Score whole sets of sentences, so that length and redundancy are learned too."""

from dataclasses import dataclass
from functools import partial
from itertools import compress
from typing import Any

import torch
from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from torch import Tensor, nn

from allennlp_extractive.inference.set_scores import small_sets
from allennlp_extractive.modules.hierarchical_encoder import EncodedDocument
from allennlp_extractive.modules.overlap_forecaster import Forecast, OverlapForecaster
from allennlp_extractive.modules.set_overlap import SetOverlap, best_sentences

_MAX_CANDIDATES = 16  # They make 65,535 sets.

# A set's features enter the network as (value - centre) / spread, which is about -1 to 1 on news.
# Trained models depend on the order and on these numbers.
_SET_FEATURES = {"sentences": (3, 1), "words": (60, 30), "mean sentence score": (0, 0.25)}
_FORECAST_FEATURES = {"ROUGE-1": (0.4, 0.1), "ROUGE-2": (0.2, 0.1), "reference words": (40, 20)}

_SCORE_PER_ROUGE = 50
"""Two points of forecast ROUGE make a set e times as likely, before the network corrects that."""


@dataclass(frozen=True)
class ScoredSets:
    """
    # Parameters

    candidates : `Tensor`
        Shape `(batch, candidates)`: sentence indices.
    members : `list[tuple[int, ...]]`
        For each set, its places among the candidates.
    scores : `Tensor`
        Shape `(batch, sets)`; minus infinity for a set that the document cannot fill.
    loss : `Tensor`, optional
    """

    candidates: Tensor
    members: list[tuple[int, ...]]
    scores: Tensor
    loss: Tensor | None = None

    def of_document(self, row: int) -> dict[tuple[int, ...], float]:
        """Scores by sets of sentence indices."""
        sentences_at = partial(map, self.candidates[row].tolist().__getitem__)
        pairs = zip(
            map(tuple, map(sentences_at, self.members)), self.scores[row].tolist(), strict=True
        )
        return dict(compress(pairs, self.scores[row].isfinite().tolist()))


class SetScorer(nn.Module, Registrable):
    """Scores sets of a document's best sentences, for the `best_set` selector.

    The model passes whichever of `word_dim`, `sentence_dim` and `state_dim` the constructor names.
    """

    def forward(
        self, document: EncodedDocument, sentence_scores: Tensor, targets: dict[str, Any]
    ) -> ScoredSets:
        """`sentence_scores` has no gradient, and is minus infinity where one may not be picked."""
        raise NotImplementedError


@SetScorer.register("expected_rouge")
class ExpectedRougeScorer(SetScorer):
    """Scores every small set of the top sentences, and is trained for their expected reward:

        loss = -weight Σ_S softmax(score)[S] (ROUGE-1(S) + ROUGE-2(S))

    The sets are few enough to sum exactly, with no sampling. A set's score is a small network over
    its size, its length and its sentences' states. With `forecast`, the model also learns which
    n-grams of the document the reference has, and how long that is; the ROUGE that a set would get
    against this forecast then drives the score, which counts a repeated word only as often as the
    reference is likely to repeat it. The reader needs the `ngram_overlap` field builder.

    # Parameters

    word_dim : `int`
    state_dim : `int`
    candidates : `int`, optional (default = `8`)
    max_size : `int`, optional (default = `4`)
    hidden_size : `int`, optional (default = `32`)
    weight : `float`, optional (default = `1.0`)
    forecast : `bool`, optional (default = `True`)
    forecast_weight : `float`, optional (default = `1.0`)
        On the forecast's own loss.
    """

    membership: Tensor
    scales: Tensor

    def __init__(
        self,
        word_dim: int,
        state_dim: int,
        candidates: int = 8,
        max_size: int = 4,
        hidden_size: int = 32,
        weight: float = 1.0,
        forecast: bool = True,
        forecast_weight: float = 1.0,
    ) -> None:
        super().__init__()
        if not 1 <= max_size <= candidates <= _MAX_CANDIDATES:
            raise ConfigurationError(
                f"expected_rouge needs 1 <= max_size <= candidates <= {_MAX_CANDIDATES}"
            )
        self.candidates, self.max_size = candidates, max_size
        self._members = small_sets(candidates, max_size)
        membership = [[float(k in places) for k in range(candidates)] for places in self._members]
        self.register_buffer("membership", torch.tensor(membership), persistent=False)
        self.forecaster = OverlapForecaster(word_dim, state_dim, hidden_size) if forecast else None
        self.sentence_layer = nn.Linear(state_dim, hidden_size)
        features = _SET_FEATURES | (_FORECAST_FEATURES if forecast else {})
        self.register_buffer("scales", torch.tensor(list(features.values())).T, persistent=False)
        self.set_layer = nn.Linear(len(features), hidden_size)
        self.output = nn.Linear(hidden_size, 1, bias=False)
        self._weight, self._forecast_weight = weight, forecast_weight

    def forward(
        self, document: EncodedDocument, sentence_scores: Tensor, targets: dict[str, Any]
    ) -> ScoredSets:
        if "ngrams" not in targets:
            raise ConfigurationError("expected_rouge needs 'ngram_overlap' in 'field_builders'")
        layout, ngrams = document.layout, targets["ngrams"].long()
        candidates, present = best_sentences(sentence_scores, layout, self.candidates)
        overlap = SetOverlap(ngrams, layout, candidates, present, self.membership)
        own_scores = sentence_scores.gather(1, candidates).masked_fill(~present, 0)
        forecast = self.forecaster(document, ngrams) if self.forecaster else None
        scores = self.score_sets(document, candidates, own_scores, overlap, forecast)
        scores = scores.masked_fill((~present).float() @ self.membership.T > 0, -torch.inf)

        loss = None
        if "reference_counts" in targets:
            truth = Forecast.of_reference(targets["reference_counts"], targets["reference_length"])
            reward = sum(overlap.rouge(truth.unigrams, truth.bigrams, truth.length))
            loss = -self._weight * (scores.softmax(1) * reward).sum(1).mean()
            if forecast is not None:
                loss = loss + self._forecast_weight * forecast.loss(truth, ngrams)
        return ScoredSets(candidates, self._members, scores, loss)

    def score_sets(
        self,
        document: EncodedDocument,
        candidates: Tensor,
        own_scores: Tensor,
        overlap: SetOverlap,
        forecast: Forecast | None,
    ) -> Tensor:
        """From the indices and scores of `(batch, candidates)` sentences, to `(batch, sets)`."""
        states = document.states.gather(
            1, candidates.unsqueeze(2).expand(-1, -1, document.states.size(2))
        )
        shares = self.membership / self.membership.sum(1, keepdim=True)
        size = self.membership.sum(1).expand_as(overlap.words)
        features = [size, overlap.words, own_scores @ shares.T]
        scores = torch.zeros_like(size)
        if forecast is not None:
            rouge1, rouge2 = overlap.rouge(forecast.unigrams, forecast.bigrams, forecast.length)
            features += [rouge1, rouge2, forecast.length.expand_as(size)]
            scores = _SCORE_PER_ROUGE * (rouge1 + rouge2)
        centres, spreads = self.scales
        scaled = (torch.stack(features, 2) - centres) / spreads
        hidden = torch.tanh(shares @ self.sentence_layer(states) + self.set_layer(scaled))
        return scores + self.output(hidden).squeeze(2)
