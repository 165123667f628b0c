"""torch's LSTM and GRU as ONNX's own operators. Its exporter would fix their number of steps."""

import copy
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

from allennlp_extractive.modules.recurrent import PaddedRnn

M = TypeVar("M", bound=nn.Module)

# The place among torch's gates of each of ONNX's: (i, o, f, g) for an LSTM, (z, r, n) for a GRU.
_GATE_ORDER = {"LSTM": [0, 3, 1, 2], "GRU": [1, 0, 2]}


class _Operator(nn.Module):
    """Stands for a batch-first, one-layer, forward `rnn`. Outside a recording it returns zeros."""

    weights: Tensor
    state_weights: Tensor
    biases: Tensor

    def __init__(self, rnn: nn.RNNBase) -> None:
        super().__init__()
        self._kind, self._size = rnn.mode, rnn.hidden_size
        weights, state_weights, *biases = (
            parameter.detach().unflatten(0, (-1, self._size))[_GATE_ORDER[rnn.mode]].flatten(0, 1)
            for parameter in rnn.parameters()
        )
        self.register_buffer("weights", weights.unsqueeze(0))
        self.register_buffer("state_weights", state_weights.unsqueeze(0))
        self.register_buffer("biases", torch.cat(biases).unsqueeze(0))

    def forward(self, inputs: Tensor) -> tuple[Tensor]:
        settings: dict[str, Any] = {"hidden_size": self._size}
        if self._kind == "GRU":
            settings["linear_before_reset"] = 1  # As torch's.
        states = torch.onnx.ops.symbolic(
            self._kind,
            (inputs.transpose(0, 1), self.weights, self.state_weights, self.biases),
            settings,
            dtype=inputs.dtype,
            shape=(inputs.size(1), 1, inputs.size(0), self._size),
        )
        return (states.squeeze(1).transpose(0, 1),)


def with_onnx_operators(model: M) -> M:
    """A copy of the model that can be recorded, and is of no other use."""
    model = copy.deepcopy(model)
    for encoder in [module for module in model.modules() if type(module) is PaddedRnn]:
        for name, rnn in encoder.named_children():
            assert isinstance(rnn, nn.RNNBase)
            setattr(encoder, name, _Operator(rnn))
    return model
