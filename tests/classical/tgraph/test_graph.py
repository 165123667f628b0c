import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.decomposition import LatentDirichletAllocation

from allennlp_extractive.classical.tgraph.graph import assign_topics, hits, out_degrees, topic_edges

EDGES = np.random.default_rng(0).random((7, 4)) ** 3


def test_hits_gives_the_principal_eigenvector():
    assert hits(EDGES) == pytest.approx(np.abs(np.linalg.eigh(EDGES @ EDGES.T)[1][:, -1]))


def test_a_graph_without_edges_ranks_nothing():
    assert hits(np.zeros((2, 3))).tolist() == [0, 0]


def test_out_degrees_are_those_of_the_directed_projection():
    assert out_degrees(EDGES) == pytest.approx(np.triu(EDGES @ EDGES.T, 1).sum(axis=1))


def test_topic_assignments_give_scikit_learns_mixture():
    counts = np.random.default_rng(0).poisson(2, (12, 9)) * (np.indices((12, 9)).sum(0) % 3 > 0)
    lda = LatentDirichletAllocation(3, random_state=0).fit(counts)
    document = counts[0] + counts[1]

    mixture = 1 / 3 + document @ assign_topics(document, lda.exp_dirichlet_component_.T, 1 / 3)

    assert mixture / mixture.sum() == pytest.approx(lda.transform([document])[0], abs=2e-3)


def test_edges_weigh_words_by_their_count_in_the_document():
    topics = np.array([[0.5, 0], [0.5, 0], [0, 1]])
    counts = csr_matrix([[2, 0, 1], [1, 0, 0], [0, 0, 0]])

    edges = topic_edges(counts, topics, np.array([4, 2, 1]), prior=0.5)

    assert edges == pytest.approx(np.log([[4**0.5, 2**0.25], [4**0.5, 1], [1, 1]]))
