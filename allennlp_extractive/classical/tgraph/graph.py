"""A weighted bipartite graph of sentences and topics, and what can be read from it."""

from typing import TYPE_CHECKING

import numpy as np

from allennlp_extractive.text.terms import divide

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

_MAX_STEPS = 1000


def assign_topics(counts: np.ndarray, topics: np.ndarray, prior: float) -> np.ndarray:
    """LDA's variational posterior (Blei et al. 2003) for the topic of each word of one document.

    `counts` is `(words,)`. `topics` is `(words, topics)` and holds each topic's probability of the
    word. The result has that shape too, and each of its rows sums to 1.
    """
    from scipy.special import digamma

    mixture = np.ones(topics.shape[1])
    for _ in range(_MAX_STEPS):
        weights = np.exp(digamma(mixture))
        previous, mixture = mixture, prior + weights * (counts / (topics @ weights) @ topics)
        if np.abs(mixture - previous).mean() < 1e-3:
            break
    joint = topics * np.exp(digamma(mixture))
    return joint / joint.sum(axis=1, keepdims=True)


def topic_edges(
    counts: "csr_matrix", topics: np.ndarray, lengths: np.ndarray, prior: float
) -> np.ndarray:
    """The edge weights, `(sentences, topics)`: words that a sentence has from a topic.

    `counts` is `(sentences, words)`. A word weighs the logarithm of one more than its count in the
    document, and a sentence's weights are divided by its entry in `lengths`.
    """
    used = np.unique(counts.indices)
    counts = counts[:, used]
    totals = np.ones(counts.shape[0]) @ counts
    assigned = assign_topics(totals, topics[used].astype(float), prior)
    return divide(counts @ (assigned * np.log1p(totals)[:, None]), lengths[:, None])


def hits(edges: np.ndarray) -> np.ndarray:
    """The sentences' ranks by weighted HITS (Kleinberg 1999), with unit length.

    A topic ranks as the weighted sum of its sentences, and a sentence as that of its topics.
    """
    ranks = np.ones(len(edges))
    for _ in range(_MAX_STEPS):
        previous, ranks = ranks, edges @ (ranks @ edges)
        ranks = divide(ranks, float(np.linalg.norm(ranks)))
        if np.abs(ranks - previous).max() < 1e-10:
            break
    return ranks


def out_degrees(edges: np.ndarray) -> np.ndarray:
    """Weighted out-degrees in the graph's projection onto sentences.

    There each sentence points to every later one, by the dot product of their edge weights.
    """
    later = np.zeros_like(edges)
    later[:-1] = np.cumsum(edges[:0:-1], axis=0)[::-1]
    return (edges * later).sum(axis=1)
