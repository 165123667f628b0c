"""The decoder of NN-WE and NN-ABS."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from allennlp_extractive.generation.decoders.additive import AdditiveSimilarity
from allennlp_extractive.generation.decoders.word_decoder import DecoderState, Memory, WordDecoder
from allennlp_extractive.modules.hierarchical_encoder import EncodedDocument
from allennlp_extractive.modules.recurrent import lstm_step, uniform_lstm_cell


@WordDecoder.register("sentence_attention")
class SentenceAttentionDecoder(WordDecoder):
    """Equations 10-13 of Cheng & Lapata 2016, with the feedback of their footnote 5:

        h[t] = LSTM([w[t-1]; c[t-1]], h[t-1])
        b[t] = softmax_j(z · tanh(We h[t] + Wr g[j])),   c[t] = sum_j b[t, j] g[j]

    `g` are the sentences' states. The LSTM starts from the document encoder's last state.

    # Parameters

    input_dim : `int`
    state_dim : `int`
    attention_dim : `int`
    query_with_state : `bool`, optional (default = `True`)
        Choose the word from `[c[t]; h[t]]`. Equation 14 has only `c[t]`, through which a word
        can hardly depend on the one before it.
    dropout : `float`, optional (default = `0.0`)
        On the previous word and on the query.
    """

    def __init__(
        self,
        input_dim: int,
        state_dim: int,
        attention_dim: int,
        query_with_state: bool = True,
        dropout: float = 0.0,
    ) -> None:
        super().__init__()
        self.cell = uniform_lstm_cell(input_dim, state_dim)
        self.feedback = nn.Linear(state_dim, 4 * state_dim, bias=False)
        nn.init.uniform_(self.feedback.weight, -0.05, 0.05)
        self.attention = AdditiveSimilarity(state_dim, state_dim, attention_dim)
        self._query_parts = ("context", "hidden") if query_with_state else ("context",)
        self._dropout = nn.Dropout(dropout)

    def get_output_dim(self) -> int:
        return len(self._query_parts) * self.cell.hidden_size

    def start(self, document: EncodedDocument) -> tuple[Memory, DecoderState]:
        layout, states = document.layout, document.states
        memory = Memory(states, self.attention.keys(states), layout.mask, layout.sentence_of_token)
        hidden = document.last_state
        return memory, {"hidden": hidden, "cell": document.last_cell, "context": hidden * 0}

    def project(self, words: Tensor) -> Tensor:
        cell = self.cell
        return F.linear(self._dropout(words), cell.weight_ih, cell.bias_ih + cell.bias_hh)

    def step(self, memory: Memory, projected: Tensor, state: DecoderState) -> DecoderState:
        gates = projected + self.feedback(state["context"])
        hidden, cell = lstm_step(self.cell, gates, (state["hidden"], state["cell"]))
        scores = self.attention(hidden, memory.keys)
        return {"hidden": hidden, "cell": cell, **memory.attend(scores)}

    def query(self, state: DecoderState) -> Tensor:
        return self._dropout(torch.cat([state[name] for name in self._query_parts], -1))
