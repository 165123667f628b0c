"""A cheap way to see each token among its neighbours."""

import torch
from allennlp.modules import Seq2SeqEncoder
from torch import Tensor, nn
from torch.nn import functional as F


@Seq2SeqEncoder.register("window")
class WindowEncoder(Seq2SeqEncoder):
    """One ReLU layer on each token, then residual ReLU layers over it and its two neighbours.

    # Parameters

    input_dim : `int`
    hidden_size : `int`
    dilations : `list[int]`
        How far away the neighbours are, for each residual layer. It may be empty.
    """

    def __init__(self, input_dim: int, hidden_size: int, dilations: list[int]) -> None:
        super().__init__()
        self.first = nn.Linear(input_dim, hidden_size)
        self.layers = nn.ModuleList(nn.Linear(3 * hidden_size, hidden_size) for _ in dilations)
        self._dilations = dilations

    def get_input_dim(self) -> int:
        return self.first.in_features

    def get_output_dim(self) -> int:
        return self.first.out_features

    def is_bidirectional(self) -> bool:
        return False

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        keep = mask.unsqueeze(2).to(inputs.dtype)
        states = self.first(inputs).mul_(keep).relu_()
        for layer, reach in zip(self.layers, self._dilations, strict=True):
            assert isinstance(layer, nn.Linear)
            # Three products, added in place, spare a copy of every token's window.
            left, own, right = layer.weight.chunk(3, 1)
            padded = F.pad(states, (0, 0, reach, reach))
            total = F.linear(states, own, layer.bias)
            total += F.linear(padded[:, : -2 * reach], left)
            total += F.linear(padded[:, 2 * reach :], right)
            states = torch.addcmul(states, total.relu_(), keep)
        return states
