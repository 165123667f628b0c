"""The contract of a word decoder."""

from dataclasses import dataclass

import torch
from allennlp.common import Registrable
from torch import Tensor, nn

from allennlp_extractive.modules.hierarchical_encoder import EncodedDocument

DecoderState = dict[str, Tensor]
"""What changes at each step, by rows: `hidden`, `context`, `attention`, and a decoder's own."""


@dataclass(frozen=True)
class Memory:
    """What a decoder attends to. One document's memory serves any number of rows.

    # Parameters

    values : `Tensor`
        Shape `(batch, slots, dim)`, where a slot is a sentence or a token.
    keys : `Tensor`
        Shape `(batch, slots, attention_dim)`.
    mask : `Tensor`
        Shape `(batch, slots)`.
    slot_of_token : `Tensor`
        Shape `(batch, tokens)`.
    """

    values: Tensor
    keys: Tensor
    mask: Tensor
    slot_of_token: Tensor

    def attend(self, scores: Tensor) -> DecoderState:
        """From `(rows, slots)`: the `attention`, and the `context` that it gives."""
        attention = scores.masked_fill(~self.mask, -torch.inf).softmax(1)
        if len(self.values) == 1:
            context = attention @ self.values[0]
        else:
            context = torch.bmm(attention.unsqueeze(1), self.values).squeeze(1)
        return {"attention": attention, "context": context}


class WordDecoder(nn.Module, Registrable):
    """Reads the words written so far and attends to the document.

    The model passes whichever of `input_dim`, `word_dim` and `state_dim` the constructor names.
    """

    def get_output_dim(self) -> int:
        raise NotImplementedError

    def start(self, document: EncodedDocument) -> tuple[Memory, DecoderState]:
        raise NotImplementedError

    def project(self, words: Tensor) -> Tensor:
        """The part of a step that depends on the previous word's vector alone."""
        raise NotImplementedError

    def step(self, memory: Memory, projected: Tensor, state: DecoderState) -> DecoderState:
        raise NotImplementedError

    def query(self, state: DecoderState) -> Tensor:
        """What the next word is chosen from, with the leading axes of the state."""
        raise NotImplementedError

    def forward(self, memory: Memory, words: Tensor, state: DecoderState) -> tuple[Tensor, Tensor]:
        """Read `(batch, steps, input_dim)`; return the query and the attention at every step."""
        states = []
        for projected in self.project(words).unbind(1):
            state = self.step(memory, projected, state)
            states.append(state)
        stacked = {
            name: torch.stack([each[name] for each in states], 1)
            for name in ("hidden", "context", "attention")
        }
        return self.query(stacked), stacked["attention"]
