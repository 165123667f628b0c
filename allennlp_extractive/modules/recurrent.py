"""Recurrent encoders for what AllenNLP's own wrappers cannot do, or do slowly on a CPU."""

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import Seq2SeqEncoder
from torch import Tensor, nn
from torch.nn import functional as F

from allennlp_extractive.modules.scan import Tensors, scan

LstmState = tuple[Tensor, Tensor]
"""The hidden state and the cell, each `(batch, dim)`."""


def uniform_lstm_cell(input_size: int, hidden_size: int) -> nn.LSTMCell:
    """An LSTM whose weights start uniform in ±0.05, as in Cheng & Lapata 2016."""
    cell = nn.LSTMCell(input_size, hidden_size)
    for parameter in cell.parameters():
        nn.init.uniform_(parameter, -0.05, 0.05)
    return cell


def lstm_step(cell: nn.LSTMCell, input_gates: Tensor, state: LstmState) -> LstmState:
    """Equations 5-7, given the input's share of the gates, which one product gives for all steps.

    `input_gates` is `(batch, 4 * dim)`, and includes both of the cell's biases.
    """
    i, f, g, o = (input_gates + F.linear(state[0], cell.weight_hh)).chunk(4, 1)
    memory = torch.sigmoid(f) * state[1] + torch.sigmoid(i) * torch.tanh(g)
    return torch.sigmoid(o) * torch.tanh(memory), memory


@Seq2SeqEncoder.register("lstm_with_cell")
class LstmWithCell(Seq2SeqEncoder):
    """A forward LSTM that can also give its last cell, for a decoder to start from.

    # Parameters

    input_size : `int`
    hidden_size : `int`
    """

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.cell = uniform_lstm_cell(input_size, hidden_size)

    def get_input_dim(self) -> int:
        return self.cell.input_size

    def get_output_dim(self) -> int:
        return self.cell.hidden_size

    def is_bidirectional(self) -> bool:
        return False

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        return self.states_and_cell(inputs, mask)[0]

    def states_and_cell(self, inputs: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """From `(batch, steps, dim)`: every step's state, and the last real step's cell."""
        gates = F.linear(inputs, self.cell.weight_ih, self.cell.bias_ih + self.cell.bias_hh)
        zeros = inputs.new_zeros(len(inputs), self.cell.hidden_size)

        def step(state: Tensors, step_gates: Tensors) -> tuple[Tensors, Tensors]:
            state = lstm_step(self.cell, step_gates[0], (state[0], state[1]))
            return state, state

        _, (hidden, cells) = scan(step, (zeros, zeros), (gates,))
        cells = F.pad(cells, (0, 0, 1, 0))  # For a row without a real step.
        last_cell = cells[torch.arange(len(inputs), device=inputs.device), mask.sum(1)]
        return hidden * mask.unsqueeze(2), last_cell


@Seq2SeqEncoder.register("padded_rnn")
class PaddedRnn(Seq2SeqEncoder):
    """The same function as AllenNLP's one-layer `lstm` or `gru`, without packed sequences.

    On a CPU, the backward pass through a packed sequence takes time quadratic in its length, and
    misses torch's fused LSTM kernel. Here the backward direction reads each sequence reversed in
    place, so padding always comes last and never reaches a real step.

    # Parameters

    input_size : `int`
    hidden_size : `int`
        For each direction.
    cell : `str`, optional (default = `"lstm"`)
        `"lstm"` or `"gru"`.
    bidirectional : `bool`, optional (default = `False`)
    """

    def __init__(
        self, input_size: int, hidden_size: int, cell: str = "lstm", bidirectional: bool = False
    ) -> None:
        super().__init__()
        if cell not in ("lstm", "gru"):
            raise ConfigurationError(f"'cell' is '{cell}'; give 'lstm' or 'gru'")
        rnn = nn.LSTM if cell == "lstm" else nn.GRU
        self.forward_rnn = rnn(input_size, hidden_size, batch_first=True)
        self.backward_rnn = (
            rnn(input_size, hidden_size, batch_first=True) if bidirectional else None
        )

    def get_input_dim(self) -> int:
        return self.forward_rnn.input_size

    def get_output_dim(self) -> int:
        return self.forward_rnn.hidden_size * (2 if self.is_bidirectional() else 1)

    def is_bidirectional(self) -> bool:
        return self.backward_rnn is not None

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        outputs = self.forward_rnn(inputs)[0]
        if self.backward_rnn is not None:
            batch, length = mask.shape
            steps = torch.arange(length, device=mask.device)
            mirror = torch.where(mask, mask.sum(1, keepdim=True) - 1 - steps, steps)
            rows = (
                mirror + torch.arange(batch, device=mask.device).unsqueeze(1) * length
            ).flatten()

            def reverse(values: Tensor) -> Tensor:
                return values.flatten(0, 1).index_select(0, rows).view(batch, length, -1)

            outputs = torch.cat([outputs, reverse(self.backward_rnn(reverse(inputs))[0])], 2)
        return outputs * mask.unsqueeze(2)
