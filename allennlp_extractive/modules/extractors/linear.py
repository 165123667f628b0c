"""The simplest extractor."""

from typing import Any

import torch
from torch import nn

from allennlp_extractive.modules.extractors.extractor import Extraction, Extractor, label_loss
from allennlp_extractive.modules.hierarchical_encoder import EncodedDocument


@Extractor.register("linear")
class LinearExtractor(Extractor):
    """Scores each sentence by itself, from its state: `sigmoid(w·h + b)`.

    # Parameters

    state_dim : `int`
    dropout : `float`, optional (default = `0.0`)
    """

    def __init__(self, state_dim: int, dropout: float = 0.0) -> None:
        super().__init__()
        self._dropout = nn.Dropout(dropout)
        self.output = nn.Linear(state_dim, 1)

    def forward(self, document: EncodedDocument, targets: dict[str, Any]) -> Extraction:
        logits = self.output(self._dropout(document.states)).squeeze(2)
        loss = label_loss(logits, targets.get("labels"), document.layout.mask)
        return Extraction(torch.sigmoid(logits), loss)
