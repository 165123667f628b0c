"""From rankings to each system's share of each rank, its mean rank, ANOVA and Tukey's test.

The paper tests ratings, which are ranks reversed. That changes neither F nor any p.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from allennlp_extractive.errors import import_extra
from allennlp_extractive.evaluation.study.answers import Ranking

_NO_VARIANCE = 1e-12


@dataclass(frozen=True)
class Anova:
    """The effect of the system, and Tukey's HSD on the same error term.

    # Parameters

    f : `float`
    degrees_of_freedom : `tuple[int, int]`
    p_value : `float`
    tukey : `dict[tuple[int, int], float]`
        The p of each pair of systems, by their places.
    """

    f: float
    degrees_of_freedom: tuple[int, int]
    p_value: float
    tukey: dict[tuple[int, int], float]


@dataclass(frozen=True)
class Analysis:
    """The results for one criterion. A test is None if there is no variation to test against.

    # Parameters

    systems : `Sequence[str]`
    rankings : `int`
    documents : `int`
    shares : `np.ndarray`
        Shape `(systems, ranks)`. Each row and each column sums to 1.
    mean_ranks : `np.ndarray`
    one_way : `Anova`, optional
        Takes every rating as independent, which those of one document are not.
    by_document : `Anova`, optional
        Repeated measures, on each document's mean over its raters.
    """

    systems: Sequence[str]
    rankings: int
    documents: int
    shares: np.ndarray
    mean_ranks: np.ndarray
    one_way: Anova | None
    by_document: Anova | None


def analyse(rankings: Sequence[Ranking], systems: Sequence[str]) -> Analysis:
    given = np.array([[ranking.ranks[system] for system in systems] for ranking in rankings])
    shares = _shares(given)
    ranks = shares @ np.arange(1, len(systems) + 1)  # (rankings, systems)
    documents = np.array([ranking.document for ranking in rankings])
    means = np.array([ranks[documents == one].mean(0) for one in np.unique(documents)])
    return Analysis(
        systems,
        rankings=len(ranks),
        documents=len(means),
        shares=shares.mean(0),
        mean_ranks=ranks.mean(0),
        one_way=_anova(ranks, error_df=(len(ranks) - 1) * len(systems)),
        # Every document's ranks have the same sum, so there is no effect of it to subtract.
        by_document=_anova(means, error_df=(len(means) - 1) * (len(systems) - 1)),
    )


def _shares(given: np.ndarray) -> np.ndarray:
    """From `(rankings, systems)` to `(rankings, systems, ranks)`: ties share the places they fill.

    So 1, 1, 2 and 1, 1, 3 say the same, and a rater who ties much lifts no mean.
    """
    own, others = given[:, :, None], given[:, None, :]
    better, tied = (others < own).sum(2, keepdims=True), (others == own).sum(2, keepdims=True)
    places = np.arange(given.shape[1])
    return ((better <= places) & (places < better + tied)) / tied


def _anova(ranks: np.ndarray, error_df: int) -> Anova | None:
    """On `(observations, systems)`."""
    stats = import_extra("scipy.stats", extra="study", purpose="The study's ANOVA")
    count, systems = ranks.shape
    means = ranks.mean(0)
    error = ((ranks - means) ** 2).sum()
    if error < _NO_VARIANCE:
        return None
    variance_of_a_mean = error / error_df / count
    f = float(means.var(ddof=1) / variance_of_a_mean)
    tukey = {}
    for first, second in combinations(range(systems), 2):
        q = abs(means[first] - means[second]) / np.sqrt(variance_of_a_mean)
        tukey[first, second] = float(stats.studentized_range.sf(q, systems, error_df))
    return Anova(f, (systems - 1, error_df), float(stats.f.sf(f, systems - 1, error_df)), tukey)
