"""Rank the sentences of a cluster for their own documents and for the cluster, together."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from allennlp_extractive.text.terms import count_matrix, divide

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

_Product = Callable[[np.ndarray], np.ndarray]
_ROUNDING = 1e-9  # A sum of similarities below this is what subtraction left of 0.
_TOLERANCE = 1e-12


def unified_ranks(
    documents: Sequence[Sequence[Sequence[str]]], *, alpha: float, beta: float, decay: float
) -> tuple[np.ndarray, np.ndarray]:
    """The local salience `u` and global salience `v` of every sentence, after Wan (2010):

        u = alpha A'u + beta C'v + gamma p        v = alpha B'v + beta C'u + gamma p

    `A`, `B` and `C` hold the tf-idf cosines of two different sentences in one document, in two
    documents, and anywhere, with each row summing to 1 or empty. `p` sums to 1 and falls as
    `position ** -decay`, and `gamma = 1 - alpha - beta` must be positive. `documents` holds the
    terms of each sentence; idf counts the cluster's sentences.

    The matrices stay factored, so time and memory are linear in the number of words.
    """
    sizes = [len(document) for document in documents]
    vectors = _unit_tf_idf(count_matrix([s for document in documents for s in document]))
    overall = _similarities(vectors)
    within = _similarities(_own_columns(vectors, np.repeat(np.arange(len(sizes)), sizes)))
    a, b, c = (
        _walk(product, sum(sizes))
        for product in (within, lambda x: overall(x) - within(x), overall)
    )
    prior = np.concatenate([np.arange(1.0, size + 1) ** -decay for size in sizes])
    u = v = prior = prior / prior.sum()
    restart = (1 - alpha - beta) * prior
    # Each step multiplies the error by at most alpha + beta. The steps are counted because in a
    # long document, rounding alone can keep the change above the tolerance.
    for _ in range(math.ceil(math.log(_TOLERANCE / 4, max(alpha + beta, _TOLERANCE))) + 1):
        new_u, new_v = alpha * a(u) + beta * c(v) + restart, alpha * b(v) + beta * c(u) + restart
        change = np.abs(new_u - u).sum() + np.abs(new_v - v).sum()
        u, v = new_u, new_v
        if change < _TOLERANCE:
            break
    return u, v


def _unit_tf_idf(counts: "csr_matrix") -> "csr_matrix":
    vectors = counts.copy()
    vectors.data *= 1 + np.log(counts.shape[0] / counts.getnnz(axis=0)[counts.indices])
    vectors.data /= np.repeat(np.sqrt(_squared_norms(vectors)), vectors.getnnz(axis=1))
    return vectors


def _squared_norms(vectors: "csr_matrix") -> np.ndarray:
    return vectors.power(2) @ np.ones(vectors.shape[1])


def _own_columns(vectors: "csr_matrix", owners: np.ndarray) -> "csr_matrix":
    """Give each document its own copy of every term, so that no two documents share one."""
    keys = np.repeat(owners, vectors.getnnz(axis=1)) * vectors.shape[1] + vectors.indices
    distinct, columns = np.unique(keys, return_inverse=True)
    shape = (vectors.shape[0], len(distinct))
    return type(vectors)((vectors.data.copy(), columns, vectors.indptr), shape=shape)


def _similarities(vectors: "csr_matrix") -> _Product:
    """Multiplication by the matrix of dot products, with its diagonal set to 0."""
    transposed, diagonal = vectors.T, _squared_norms(vectors)
    return lambda x: vectors @ (transposed @ x) - diagonal * x


def _walk(symmetric: _Product, size: int) -> _Product:
    """Multiplication by the transpose of the matrix with its rows normalised."""
    sums = symmetric(np.ones(size))
    shares = divide(np.ones(size), np.where(sums > _ROUNDING, sums, 0))
    return lambda x: symmetric(shares * x)
