"""Sentence encoders made from any of AllenNLP's own encoders."""

from collections.abc import Callable
from typing import Optional, TypeVar

import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.modules import Seq2SeqEncoder, Seq2VecEncoder
from allennlp.modules.seq2seq_encoders import PassThroughEncoder
from allennlp.modules.seq2vec_encoders import CnnEncoder
from torch import Tensor, nn

from allennlp_extractive.modules.layout import SentenceLayout
from allennlp_extractive.modules.sentence_encoders.sentence_encoder import (
    EncodedSentences,
    SentenceEncoder,
    TokenVectors,
)
from allennlp_extractive.modules.sized import construct_for_input

T = TypeVar("T")

_GROUP_STEP = 16
_USUAL_SENTENCE_TOKENS = 25


def _map_sentences(
    encode: Callable[[Tensor, Tensor, Tensor], T],
    vectors: Tensor,
    layout: SentenceLayout,
    min_length: int = 1,
) -> list[T]:
    """Call `encode(vectors, mask, positions)` on each group of sentences of about one length."""
    flat = vectors.flatten(0, 1)
    outputs = []
    for starts, lengths in layout.groups(_GROUP_STEP):
        steps = layout.steps(lengths, min_length)
        mask = steps < lengths.unsqueeze(1).clamp(min=min_length)
        real = steps < lengths.unsqueeze(1)
        positions = (starts.unsqueeze(1) + steps) * real
        inputs = nn.functional.embedding(positions, flat) * real.unsqueeze(2)
        outputs.append(encode(inputs, mask, positions))
    return outputs


@SentenceEncoder.register("seq2vec")
class Seq2VecSentenceEncoder(SentenceEncoder):
    """Applies a `Seq2VecEncoder` to each sentence.

    # Parameters

    input_dim : `int`
    encoder : `Seq2VecEncoder`
        Its input size is filled in. For `cnn`, short sentences are completed with zero vectors.
    """

    reads_sentences_alone = True

    def __init__(self, input_dim: int, encoder: Lazy[Seq2VecEncoder]) -> None:
        super().__init__()
        self.encoder = construct_for_input(encoder, input_dim)
        is_cnn = isinstance(self.encoder, CnnEncoder)
        self._min_length = max(self.encoder._ngram_filter_sizes) if is_cnn else 1  # type: ignore

    def get_output_dim(self) -> int:
        return self.encoder.get_output_dim()

    def forward(self, tokens: TokenVectors, layout: SentenceLayout) -> EncodedSentences:
        def encode(inputs: Tensor, mask: Tensor, positions: Tensor) -> Tensor:
            return self.encoder(inputs, mask)

        vectors = _map_sentences(encode, tokens.padded, layout, self._min_length)
        return EncodedSentences(layout.ungroup(torch.cat(vectors)))


@SentenceEncoder.register("pooled")
class PooledSentenceEncoder(SentenceEncoder):
    """Applies a `Seq2SeqEncoder` to the tokens, and pools its states over each sentence.

    # Parameters

    input_dim : `int`
    encoder : `Seq2SeqEncoder`, optional
        Its input size is filled in. Without one, the token vectors themselves are pooled.
    scope : `str`, optional (default = `"sentence"`)
        Whether the encoder reads each `"sentence"` by itself or the whole `"document"` at once.
    pooling : `list[str]`, optional (default = `["mean"]`)
        Any of `mean`, `sum` (divided by 25, a usual length), `first` and `last`, concatenated.
    """

    _POOLINGS = ("mean", "sum", "first", "last")

    def __init__(
        self,
        input_dim: int,
        encoder: Optional[Lazy[Seq2SeqEncoder]] = None,
        scope: str = "sentence",
        pooling: Optional[list[str]] = None,
    ) -> None:
        super().__init__()
        self._pooling = pooling or ["mean"]
        if scope not in ("sentence", "document"):
            raise ConfigurationError(f"'scope' is '{scope}'; give 'sentence' or 'document'")
        if not set(self._pooling) <= set(self._POOLINGS):
            raise ConfigurationError(f"'pooling' is {pooling}; give a list from {self._POOLINGS}")
        self.encoder = (
            construct_for_input(encoder, input_dim) if encoder else PassThroughEncoder(input_dim)
        )
        self._by_sentence = scope == "sentence" and encoder is not None
        self.reads_sentences_alone = scope == "sentence" or encoder is None

    def get_output_dim(self) -> int:
        return len(self._pooling) * self.encoder.get_output_dim()

    def get_word_dim(self) -> int:
        return self.encoder.get_output_dim()

    def forward(self, tokens: TokenVectors, layout: SentenceLayout) -> EncodedSentences:
        if self._by_sentence:
            words = self._encode_by_sentence(tokens.padded, layout)
        else:
            words = self.encoder(tokens.padded, layout.token_mask)
        pooled = {}
        if "mean" in self._pooling or "sum" in self._pooling:
            sums = layout.sum_tokens(words)
            pooled["mean"] = sums / layout.lengths.clamp(min=1).unsqueeze(2)
            pooled["sum"] = sums / _USUAL_SENTENCE_TOKENS
        for name, places in (
            ("first", layout.starts),
            ("last", layout.starts + layout.lengths - 1),
        ):
            if name in self._pooling:
                index = (places * layout.mask).unsqueeze(2).expand(-1, -1, words.size(2))
                pooled[name] = words.gather(1, index) * layout.mask.unsqueeze(2)
        return EncodedSentences(torch.cat([pooled[name] for name in self._pooling], 2), words)

    def _encode_by_sentence(self, vectors: Tensor, layout: SentenceLayout) -> Tensor:
        def encode(
            inputs: Tensor, mask: Tensor, positions: Tensor
        ) -> tuple[Tensor, Tensor, Tensor]:
            return self.encoder(inputs, mask), mask, positions

        return layout.ungroup_tokens(_map_sentences(encode, vectors, layout))
