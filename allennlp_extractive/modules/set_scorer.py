"""Score whole sets of sentences, so that length and redundancy are learned too."""

from dataclasses import dataclass
from functools import partial
from itertools import combinations, compress
from typing import Any

import torch
from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from torch import Tensor, nn
from torch.nn import functional as F

from allennlp_extractive.modules.hierarchical_encoder import EncodedDocument
from allennlp_extractive.modules.layout import SentenceLayout
from allennlp_extractive.modules.overlap_forecaster import Forecast, OverlapForecaster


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
        if not 1 <= max_size <= candidates <= 16:
            raise ConfigurationError("expected_rouge needs 1 <= max_size <= candidates <= 16")
        sizes = range(1, max_size + 1)
        self._members = [places for n in sizes for places in combinations(range(candidates), n)]
        membership = [[float(k in places) for k in range(candidates)] for places in self._members]
        self.register_buffer("membership", torch.tensor(membership), persistent=False)
        self.forecaster = OverlapForecaster(word_dim, state_dim, hidden_size) if forecast else None
        self.sentence_layer = nn.Linear(state_dim, hidden_size)
        self.set_layer = nn.Linear(6 if forecast else 3, hidden_size)
        self.output = nn.Linear(hidden_size, 1, bias=False)
        self._weight, self._forecast_weight = weight, forecast_weight

    def forward(
        self, document: EncodedDocument, sentence_scores: Tensor, targets: dict[str, Any]
    ) -> ScoredSets:
        if "ngrams" not in targets:
            raise ConfigurationError("expected_rouge needs 'ngram_overlap' in 'field_builders'")
        layout, ngrams = document.layout, targets["ngrams"].long()
        candidates, present = _best_sentences(sentence_scores, layout, self.membership.size(1))
        possible = (~present).float() @ self.membership.T == 0
        overlap = SetOverlap(ngrams, layout, candidates, present, self.membership)

        states = document.states.gather(
            1, candidates.unsqueeze(2).expand(-1, -1, document.states.size(2))
        )
        size = self.membership.sum(1).expand_as(possible)
        own_scores = sentence_scores.gather(1, candidates).masked_fill(~present, 0)
        mean_score = own_scores @ self.membership.T / size
        features = [size - 3, overlap.words / 30 - 2, 4 * mean_score]
        scores, forecast = torch.zeros_like(size), None
        if self.forecaster is not None:
            forecast = self.forecaster(document, ngrams)
            rouge1, rouge2 = overlap.rouge(forecast.unigrams, forecast.bigrams, forecast.length)
            features += [
                10 * rouge1 - 4,
                10 * rouge2 - 2,
                (forecast.length / 20 - 2).expand_as(size),
            ]
            scores = 50 * (rouge1 + rouge2)
        mean_state = self.membership @ self.sentence_layer(states) / size.unsqueeze(2)
        hidden = torch.tanh(mean_state + self.set_layer(torch.stack(features, 2)))
        scores = (scores + self.output(hidden).squeeze(2)).masked_fill(~possible, -torch.inf)

        loss = None
        if "reference_counts" in targets:
            truth = Forecast.of_reference(targets["reference_counts"], targets["reference_length"])
            reward = sum(overlap.rouge(truth.unigrams, truth.bigrams, truth.length))
            loss = -self._weight * (scores.softmax(1) * reward).sum(1).mean()
            if forecast is not None:
                loss = loss + self._forecast_weight * forecast.loss(truth, ngrams)
        return ScoredSets(candidates, self._members, scores, loss)


def _best_sentences(scores: Tensor, layout: SentenceLayout, count: int) -> tuple[Tensor, Tensor]:
    """The indices of the `count` best, `(batch, count)`, and which of those exist."""
    ranked = scores.masked_fill(~layout.mask, -torch.inf)
    ranked = F.pad(ranked, (0, count), value=-torch.inf)
    values, indices = (part[:, :count] for part in ranked.sort(dim=1, descending=True, stable=True))
    present = values > -torch.inf
    return indices * present, present


class SetOverlap:
    """Counts the n-grams of every set, so that its ROUGE is a few matrix products.

    # Parameters

    ngrams : `Tensor`
        Shape `(batch, tokens, 2)`, from the `ngram_overlap` field builder.
    layout : `SentenceLayout`
    candidates, present : `Tensor`
        Shape `(batch, candidates)`: sentence indices, and whether each is a real sentence.
    membership : `Tensor`
        Shape `(sets, candidates)`, of zeros and ones.
    """

    def __init__(
        self,
        ngrams: Tensor,
        layout: SentenceLayout,
        candidates: Tensor,
        present: Tensor,
        membership: Tensor,
    ) -> None:
        inside = layout.sentence_of_token.unsqueeze(1) == candidates.unsqueeze(2)
        inside &= present.unsqueeze(2)  # (batch, candidates, tokens)
        self._counts, self._places = [], []
        for first in ngrams.unbind(2):
            found = (inside & (first >= 0).unsqueeze(1)).float()
            index = first.clamp(min=0).unsqueeze(1).expand_as(found)
            counts = torch.zeros_like(found).scatter_add_(2, index, found)
            # Only the n-grams that some candidate has are kept: a fifth of a news story's.
            used = counts.sum(1).sign()
            places = used.topk(max(1, int(used.sum(1).max())), sorted=False).indices
            kept = counts.gather(2, places.unsqueeze(1).expand(-1, counts.size(1), -1))
            self._counts.append(membership @ kept)  # (batch, sets, n-grams)
            self._places.append(places)
        self.words = self._counts[0].sum(2)
        self._clipped = [counts.clamp(max=1) for counts in self._counts]

    def rouge(self, unigrams: Tensor, bigrams: Tensor, length: Tensor) -> tuple[Tensor, Tensor]:
        """ROUGE-1 and ROUGE-2 F1, each `(batch, sets)`, against the parts of a `Forecast`."""
        hits = []
        for counts, clipped, places, levels in zip(
            self._counts, self._clipped, self._places, (unigrams, bigrams), strict=True
        ):
            levels = levels.gather(1, places.unsqueeze(2).expand(-1, -1, levels.size(2)))
            # min(count, reference count) is the number of levels that both reach.
            reached = [clipped, *((counts - k).clamp_(0, 1) for k in range(1, levels.size(2)))]
            hits.append(sum(at @ levels[:, :, k, None] for k, at in enumerate(reached))[:, :, 0])  # type: ignore[index]
        total = self.words + length
        return 2 * hits[0] / total.clamp(min=1), 2 * hits[1] / (total - 2).clamp(min=1)
