"""The contract of a sentence encoder."""

from dataclasses import dataclass
from functools import cached_property

import torch
from allennlp.common import Registrable
from torch import Tensor, nn

from allennlp_extractive.modules.layout import SentenceLayout


@dataclass(frozen=True)
class TokenVectors:
    """The vectors of a batch's tokens, each distinct one stored once.

    # Parameters

    table : `Tensor`
        Shape `(rows, dim)`. Where a vector depends on the word alone there is a row for each
        distinct word; otherwise there is one for each token.
    rows : `Tensor`
        Shape `(batch, tokens)`: each token's row.
    """

    table: Tensor
    rows: Tensor

    @classmethod
    def of_each(cls, padded: Tensor) -> "TokenVectors":
        """From `(batch, tokens, dim)`, with a row for each token."""
        table = padded.flatten(0, 1)
        vectors = cls(
            table, torch.arange(table.size(0), device=table.device).view(padded.shape[:2])
        )
        vars(vectors)["padded"] = padded
        return vectors

    @cached_property
    def padded(self) -> Tensor:
        """Shape `(batch, tokens, dim)`."""
        return nn.functional.embedding(self.rows, self.table)


@dataclass(frozen=True)
class EncodedSentences:
    """
    # Parameters

    sentences : `Tensor`
        Shape `(batch, sentences, dim)`.
    words : `Tensor`, optional
        Shape `(batch, tokens, dim)`: each token in its context, if the encoder computes that.
    """

    sentences: Tensor
    words: Tensor | None = None


class SentenceEncoder(nn.Module, Registrable):
    """Gives each sentence one vector. The model passes `input_dim` to the constructor."""

    reads_sentences_alone = False
    """If so, an exported model encodes a long document in blocks, to save memory."""

    def get_output_dim(self) -> int:
        raise NotImplementedError

    def get_word_dim(self) -> int | None:
        """The size of `EncodedSentences.words`, or None if there are none."""
        return None

    def forward(self, tokens: TokenVectors, layout: SentenceLayout) -> EncodedSentences:
        raise NotImplementedError
