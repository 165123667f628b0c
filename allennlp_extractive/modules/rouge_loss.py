"""Train an extractor's own scores for the ROUGE of its best few sentences."""

from itertools import combinations
from typing import Any

import torch
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError
from torch import Tensor, nn
from torch.nn import functional as F

from allennlp_extractive.modules.layout import SentenceLayout
from allennlp_extractive.modules.overlap_forecaster import Forecast
from allennlp_extractive.modules.set_overlap import SetOverlap, best_sentences

_MAX_CANDIDATES = 16
_LEAST_SCORE = 1e-6  # Keeps the logarithm finite.


class RougeLoss(nn.Module, FromParams):
    """The ROUGE that is lost by drawing a summary according to the sentences' scores:

        P(S) ∝ Π_{i in S} score[i] ** sharpness,    R(S) = ROUGE-1(S) + ROUGE-2(S)
        loss = weight (max_S R(S) - Σ_S P(S) R(S))

    `S` runs over every set of `size` among the best `candidates`, so nothing is sampled, and the
    likeliest set is the one that `top_k` takes. Labels treat all wrong sentences alike; this
    charges each by what it costs in length and in repeated words. It has no weights, and changes
    nothing in how a prediction is made. None of the papers has it.

    The scores must not be negative, and the reader needs the `ngram_overlap` field builder.

    # Parameters

    weight : `float`, optional (default = `1.0`)
        The extractor's own loss has 1.
    sharpness : `float`, optional (default = `4.0`)
    size : `int`, optional (default = `3`)
        The sentences of a summary.
    candidates : `int`, optional (default = `10`)
    """

    membership: Tensor

    def __init__(
        self, weight: float = 1.0, sharpness: float = 4.0, size: int = 3, candidates: int = 10
    ) -> None:
        super().__init__()
        if not 1 <= size < candidates <= _MAX_CANDIDATES:
            raise ConfigurationError(
                f"rouge_loss needs 1 <= size < candidates <= {_MAX_CANDIDATES}"
            )
        if weight <= 0 or sharpness <= 0:
            raise ConfigurationError("rouge_loss needs a 'weight' and a 'sharpness' above 0")
        sets = torch.tensor(list(combinations(range(candidates), size)))
        membership = F.one_hot(sets, candidates).sum(1).float()
        self.register_buffer("membership", membership, persistent=False)
        self._weight, self._sharpness = weight, sharpness

    def forward(self, scores: Tensor, layout: SentenceLayout, targets: dict[str, Any]) -> Tensor:
        """From the extractor's `(batch, sentences)` scores, to the batch's mean loss."""
        if "reference_counts" not in targets:
            raise ConfigurationError("rouge_loss needs 'ngram_overlap' in 'field_builders'")
        candidates, present = best_sentences(scores.detach(), layout, self.membership.size(1))
        overlap = SetOverlap(targets["ngrams"].long(), layout, candidates, present, self.membership)
        truth = Forecast.of_reference(targets["reference_counts"], targets["reference_length"])
        rouge1, rouge2 = overlap.rouge(truth.unigrams, truth.bigrams, truth.length)

        # A document with fewer than `size` sentences keeps only the sets that hold all of it.
        missing = (~present).float() @ self.membership.T
        unfilled = missing > missing.amin(1, keepdim=True)
        log_scores = (scores.float().gather(1, candidates) + _LEAST_SCORE).log() * present
        logits = self._sharpness * log_scores @ self.membership.T
        chances = logits.masked_fill(unfilled, -torch.inf).softmax(1)
        reward = (rouge1 + rouge2).masked_fill(unfilled, 0)
        return self._weight * (reward.amax(1) - (chances * reward).sum(1)).mean()
