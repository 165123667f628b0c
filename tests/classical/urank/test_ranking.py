import random

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from allennlp_extractive.classical.urank.ranking import unified_ranks

CLUSTER = [
    ["dam burst flood", "flood flood town", "", "mayor resign", "town dam repair"],
    ["dam repair cost", "cost town"],
    [],
    ["mayor flood"],
]


@pytest.mark.parametrize("cluster", [CLUSTER, CLUSTER[:1], [["alone"]]])
def test_the_iteration_reaches_the_solution_of_the_linear_system(cluster):
    alpha, beta, decay = 0.5, 0.3, 0.7
    vectors = TfidfVectorizer(smooth_idf=False).fit_transform(s for d in cluster for s in d)
    cosines = (vectors @ vectors.T).toarray()
    np.fill_diagonal(cosines, 0)
    owners = np.array([n for n, document in enumerate(cluster) for _ in document])
    same = owners[:, None] == owners
    a, b, c = (
        (m / np.maximum(m.sum(axis=1, keepdims=True), 1e-30)).T
        for m in (cosines * same, cosines * ~same, cosines)
    )
    prior = np.array([(i + 1) ** -decay for document in cluster for i in range(len(document))])
    system = np.eye(2 * len(prior)) - np.block([[alpha * a, beta * c], [beta * c, alpha * b]])
    expected = np.linalg.solve(system, (1 - alpha - beta) * np.tile(prior / prior.sum(), 2))

    terms = [[sentence.split() for sentence in document] for document in cluster]
    ranks = unified_ranks(terms, alpha=alpha, beta=beta, decay=decay)

    assert np.concatenate(ranks) == pytest.approx(expected, abs=1e-10)


def test_the_iteration_ends_where_rounding_keeps_it_from_settling():
    """A small similarity across documents is the difference of two large sums."""
    rng = random.Random(0)
    log = [["pump"] * 5 + [f"shed{rng.randrange(9)}"] for _ in range(40_000)]
    related = [["pump", *map(str, range(30))]]

    local, overall = unified_ranks([log, related], alpha=0.25, beta=0.25, decay=0.5)

    # Every sentence has a neighbour in the other document, and all but one in its own.
    assert (local.sum(), overall.sum()) == pytest.approx((1, 1), abs=0.01)
    assert local.argmax() == 0
