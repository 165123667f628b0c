"""Additive attention, with the keys projected once and not at every step."""

import torch
from torch import Tensor, nn

_BLOCK = 2**18
"""Values under the tanh at one time, outside training: few enough to stay in a CPU's cache."""


class AdditiveSimilarity(nn.Module):
    """`v · tanh(W q + U k + b)`.

    It is computed as `tanh(x) = 2 sigmoid(2x) - 1`, which a CPU does several times faster.
    """

    def __init__(self, query_dim: int, key_dim: int, hidden_dim: int) -> None:
        super().__init__()
        self.query = nn.Linear(query_dim, hidden_dim, bias=False)
        self.key = nn.Linear(key_dim, hidden_dim)
        self.vector = nn.Parameter(torch.empty(hidden_dim).normal_(std=hidden_dim**-0.5))

    def keys(self, vectors: Tensor) -> Tensor:
        """From `(..., key_dim)` to the `(..., hidden_dim)` that `forward` takes."""
        return 2 * self.key(vectors)

    def forward(self, queries: Tensor, keys: Tensor) -> Tensor:
        """From `(rows, query_dim)` and `(rows or 1, keys, hidden_dim)`, to `(rows, keys)`."""
        projected = 2 * self.query(queries).unsqueeze(1)
        blocks: tuple[Tensor, ...] = (keys,)
        if not self.training and keys.device.type == "cpu":
            blocks = keys.split(max(1, _BLOCK // projected.numel()), 1)
        sums = [(projected + block).sigmoid_() @ self.vector for block in blocks]
        return 2 * torch.cat(sums, 1) - self.vector.sum()
