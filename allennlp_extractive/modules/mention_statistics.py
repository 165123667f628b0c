"""Token features: how a word is repeated in its document."""

import numpy as np
import torch
from allennlp.modules import TokenEmbedder
from torch import Tensor

from allennlp_extractive.text.mentions import MENTION_COLUMNS, mention_statistics


@TokenEmbedder.register("mention_statistics")
class MentionStatistics(TokenEmbedder):
    """Fifteen numbers a token, from the `first_mention` indexer. It has no weights.

    They are the counts and positions that `text.mentions.MENTION_COLUMNS` names. None depends on
    case, language or vocabulary.
    """

    def get_output_dim(self) -> int:
        return len(MENTION_COLUMNS)

    def forward(self, first_mentions: Tensor) -> Tensor:
        """From `(batch, tokens)`, padded with -1, to `(batch, tokens, 15)`."""
        features = np.zeros((*first_mentions.shape, len(MENTION_COLUMNS)), np.float32)
        for row, padded in zip(features, first_mentions.cpu().numpy(), strict=True):
            first = padded[padded >= 0]
            row[: len(first)] = mention_statistics(first)
        return torch.from_numpy(features).to(first_mentions.device)
