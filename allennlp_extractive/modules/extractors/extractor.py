"""The contract of an extractor."""

from dataclasses import dataclass, field
from typing import Any

from allennlp.common import Registrable
from torch import Tensor, nn

from allennlp_extractive.modules.hierarchical_encoder import EncodedDocument
from allennlp_extractive.modules.overlap_forecaster import Forecast


@dataclass(frozen=True)
class Extraction:
    """
    # Parameters

    scores : `Tensor`
        Shape `(batch, sentences)`; higher is better.
    loss : `Tensor`, optional
        None if the targets were not given.
    terms : `dict[str, Tensor]`
        Named parts of the scores, each `(batch, sentences)`.
    keyword_scores : `Tensor`, optional
        Shape `(batch, tokens)`: above 0 for the tokens chosen as keywords.
    forecast : `Forecast`, optional
        Of the reference, for the `cover` selector.
    """

    scores: Tensor
    loss: Tensor | None = None
    terms: dict[str, Tensor] = field(default_factory=dict)
    keyword_scores: Tensor | None = None
    forecast: Forecast | None = None


class Extractor(nn.Module, Registrable):
    """Scores the sentences of encoded documents.

    The model passes whichever of `vocab`, `word_dim`, `sentence_dim` and `state_dim` the
    constructor names.
    """

    def forward(self, document: EncodedDocument, targets: dict[str, Any]) -> Extraction:
        """`targets` holds `labels` and the field builders' tensors, if there is a loss to compute.

        Outside training they may reach the loss only, never the scores.
        """
        raise NotImplementedError


def label_loss(logits: Tensor, labels: Tensor | None, mask: Tensor) -> Tensor | None:
    """Cross-entropy, averaged over the real sentences. Each argument is `(batch, sentences)`."""
    if labels is None:
        return None
    losses = nn.functional.binary_cross_entropy_with_logits(logits, labels, reduction="none")
    return (losses * mask).sum() / mask.sum()
