"""Guess which of a document's n-grams its reference summary has."""

from collections.abc import Iterator
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from allennlp_extractive.modules.hierarchical_encoder import EncodedDocument

LEVELS = 3
"""A word counts at most this many times in a reference, and a bigram once."""

# The forecaster starts from the rates in news: of each level and of a bigram, and 45 words.
_FIRST_LOG_ODDS = (-3.0, -5.0, -6.5, -4.0)
_FIRST_LOG_LENGTH = 3.8
_SHORTEST_REFERENCE = 20  # Added to a reference's words, lest a one-line one rule its batch.
_MAX_LOG_ODDS = 10  # Keeps the sum over a word's mentions finite.


@dataclass(frozen=True)
class Forecast:
    """A reference, known or guessed. Values for an n-gram stand at the token where it first starts.

    # Parameters

    unigrams : `Tensor`
        Shape `(batch, tokens, LEVELS)`: the chance that it has the word at least 1, 2, ... times.
    bigrams : `Tensor`
        Shape `(batch, tokens, 1)`.
    length : `Tensor`
        Shape `(batch, 1)`: its words.
    """

    unigrams: Tensor
    bigrams: Tensor
    length: Tensor

    @classmethod
    def of_reference(cls, counts: Tensor, length: Tensor) -> "Forecast":
        counts = counts.float()
        levels = torch.arange(LEVELS, device=counts.device)
        return cls((counts[:, :, :1] - levels).clamp(0, 1), counts[:, :, 1:].clamp(max=1), length)

    def loss(self, truth: "Forecast", ngrams: Tensor) -> Tensor:
        """Cross-entropy, averaged over the distinct n-grams, plus the error in log length."""
        total = self._length_loss(truth) / 2
        for losses, is_first in self._cross_entropies(truth, ngrams):
            total = total + losses.sum() / is_first.sum().clamp(min=1)
        return total

    def loss_by_document(self, truth: "Forecast", ngrams: Tensor) -> Tensor:
        """As `loss`, but for each word of the reference, so that long documents do not rule."""
        words = truth.length.squeeze(1) + _SHORTEST_REFERENCE
        total = self._length_loss(truth) / 4
        for losses, _ in self._cross_entropies(truth, ngrams):
            total = total + (losses.sum((1, 2)) / words).mean()
        return total

    def _length_loss(self, truth: "Forecast") -> Tensor:
        return F.smooth_l1_loss(self.length.log(), truth.length.clamp(min=1).log())

    def _cross_entropies(
        self, truth: "Forecast", ngrams: Tensor
    ) -> Iterator[tuple[Tensor, Tensor]]:
        """For unigrams, then bigrams: the loss at each token, and where each first starts."""
        positions = torch.arange(ngrams.size(1), device=ngrams.device).view(1, -1, 1)
        for is_first, guess, actual in zip(
            (ngrams == positions).split(1, 2),
            (self.unigrams, self.bigrams),
            (truth.unigrams, truth.bigrams),
            strict=True,
        ):
            guess = guess.clamp(1e-6, 1 - 1e-6)
            log_likelihood = actual * guess.log() + (1 - actual) * (-guess).log1p()
            yield -log_likelihood * is_first, is_first


class OverlapForecaster(nn.Module):
    """Each mention of an n-gram adds to the odds that the reference has it.

    A mention's odds come from its word state and its sentence's state. The reference's length
    comes from the mean sentence state.
    """

    def __init__(self, word_dim: int, state_dim: int, hidden_size: int) -> None:
        super().__init__()
        self.word_layer = nn.Linear(word_dim, hidden_size)
        self.sentence_layer = nn.Linear(state_dim, hidden_size, bias=False)
        self.log_odds = nn.Linear(hidden_size, LEVELS + 1)
        self.log_length = nn.Linear(state_dim, 1)
        with torch.no_grad():
            self.log_odds.bias.copy_(torch.tensor(_FIRST_LOG_ODDS))
            self.log_length.bias.fill_(_FIRST_LOG_LENGTH)

    def forward(self, document: EncodedDocument, ngrams: Tensor) -> Forecast:
        layout = document.layout
        context = layout.spread(self.sentence_layer(document.states))
        hidden = (self.word_layer(document.words) + context).relu()
        first = ngrams[:, :, [0] * LEVELS + [1]]
        odds = self.log_odds(hidden).float().clamp(max=_MAX_LOG_ODDS).exp() * (first >= 0)
        odds = torch.zeros_like(odds).scatter_add(1, first.clamp(min=0), odds)
        chances = odds / (1 + odds)
        mean = (document.states * layout.mask.unsqueeze(2)).sum(1) / layout.mask.sum(
            1, keepdim=True
        )
        length = self.log_length(mean).float().exp()
        return Forecast(chances[:, :, :LEVELS], chances[:, :, LEVELS:], length)
