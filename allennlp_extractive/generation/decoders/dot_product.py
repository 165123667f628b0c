"""Score many keys with one matrix product."""

from torch import Tensor, nn


class DotProductSimilarity(nn.Module):
    """`tanh(W q + b) · U k`, with the methods of `AdditiveSimilarity`.

    That one needs `hidden_dim` values of tanh for each pair of a query and a key; this, for each
    query.
    """

    def __init__(self, query_dim: int, key_dim: int, hidden_dim: int) -> None:
        super().__init__()
        self.query = nn.Linear(query_dim, hidden_dim)
        self.key = nn.Linear(key_dim, hidden_dim, bias=False)

    def keys(self, vectors: Tensor) -> Tensor:
        """From `(..., key_dim)` to the `(..., hidden_dim)` that `forward` takes."""
        return self.key(vectors)

    def forward(self, queries: Tensor, keys: Tensor) -> Tensor:
        """From `(rows, query_dim)` and `(rows or 1, keys, hidden_dim)`, to `(rows, keys)`."""
        hidden = self.query(queries).tanh()
        if len(keys) == 1:
            return hidden @ keys[0].T
        return (keys @ hidden.unsqueeze(2)).squeeze(2)
