"""The decoder of ABS."""

import torch
from torch import Tensor, nn

from allennlp_extractive.generation.decoders.additive import AdditiveSimilarity
from allennlp_extractive.generation.decoders.word_decoder import DecoderState, Memory, WordDecoder
from allennlp_extractive.modules.hierarchical_encoder import EncodedDocument


@WordDecoder.register("temporal_attention")
class TemporalAttentionDecoder(WordDecoder):
    """After Nallapati et al. 2016: a GRU whose attention shuns the tokens it has already used.

        h[t] = GRU([w[t-1]; c[t-1]], h[t-1]),   e[t, i] = exp(v · tanh(W h[t] + U x[i]))
        a[t, i] ∝ e[t, i] / sum over k < t of e[k, i],   c[t] = sum_i a[t, i] x[i]

    `x` are the tokens' states; the first step divides by nothing. The GRU starts from a map of
    the first token's state, whose backward half has read the whole document.

    # Parameters

    input_dim : `int`
    word_dim : `int`
    hidden_size : `int`
    attention_dim : `int`
    dropout : `float`, optional (default = `0.0`)
        On the previous word and on the query.
    """

    def __init__(
        self,
        input_dim: int,
        word_dim: int,
        hidden_size: int,
        attention_dim: int,
        dropout: float = 0.0,
    ) -> None:
        super().__init__()
        self.bridge = nn.Linear(word_dim, hidden_size)
        self.cell = nn.GRUCell(input_dim + word_dim, hidden_size)
        self.attention = AdditiveSimilarity(hidden_size, word_dim, attention_dim)
        self._dropout = nn.Dropout(dropout)

    def get_output_dim(self) -> int:
        return self.bridge.in_features + self.bridge.out_features

    def start(self, document: EncodedDocument) -> tuple[Memory, DecoderState]:
        words, mask = document.words, document.layout.token_mask
        slots = torch.arange(mask.size(1), device=mask.device).expand_as(mask)
        state = {"hidden": torch.tanh(self.bridge(words[:, 0])), "context": words[:, 0] * 0}
        return Memory(words, self.attention.keys(words), mask, slots), state

    def project(self, words: Tensor) -> Tensor:
        return self._dropout(words)

    def step(self, memory: Memory, projected: Tensor, state: DecoderState) -> DecoderState:
        hidden = self.cell(torch.cat([projected, state["context"]], 1), state["hidden"])
        scores = self.attention(hidden, memory.keys)
        if (log_sum := state.get("log_sum")) is None:
            return {"hidden": hidden, "log_sum": scores, **memory.attend(scores)}
        attended = memory.attend(scores - log_sum)
        return {"hidden": hidden, "log_sum": torch.logaddexp(log_sum, scores), **attended}

    def query(self, state: DecoderState) -> Tensor:
        return self._dropout(torch.cat([state["context"], state["hidden"]], -1))
