"""The study's statistics, on synthetic rankings, against SciPy and least squares."""

import numpy as np
import pytest
from scipy import stats

from allennlp_extractive.evaluation.study.analysis import analyse
from allennlp_extractive.evaluation.study.answers import Ranking
from allennlp_extractive.evaluation.study.table import study_record, study_tables

DOCUMENTS, RATERS = 8, 3


def analysis_of(given, raters=RATERS):
    systems = "ABCD"[: len(given[0])]
    rankings = [
        Ranking(number // raters, "", dict(zip(systems, row, strict=True)))
        for number, row in enumerate(given)
    ]
    return analyse(rankings, systems)


def synthetic(systems):
    """Rankings with ties, which favour the earlier systems."""
    noise = np.random.default_rng(0).integers(1, 5, (DOCUMENTS * RATERS, systems))
    return noise + np.arange(systems) // 2


def test_tied_systems_share_the_places_that_they_fill():
    for spelling in ([1, 1, 2], [1, 1, 3], [2, 2, 3]):
        shares = analysis_of([spelling]).shares
        assert shares.tolist() == [[0.5, 0.5, 0], [0.5, 0.5, 0], [0, 0, 1]]


def test_the_one_way_tests_are_scipys_on_the_papers_ratings():
    given = synthetic(4)
    ranks = stats.rankdata(given, axis=1)

    analysis = analysis_of(given)

    assert analysis.mean_ranks == pytest.approx(ranks.mean(0))
    ratings = (5 - ranks).T
    assert (analysis.one_way.f, analysis.one_way.p_value) == pytest.approx(stats.f_oneway(*ratings))
    expected = stats.tukey_hsd(*ratings).pvalue
    assert list(analysis.one_way.tukey.values()) == pytest.approx(expected[np.triu_indices(4, 1)])


def test_the_anova_by_document_compares_two_linear_models():
    given = synthetic(4)
    means = stats.rankdata(given, axis=1).reshape(DOCUMENTS, RATERS, 4).mean(1).ravel()
    documents, systems = np.repeat(np.eye(DOCUMENTS), 4, 0), np.tile(np.eye(4), (DOCUMENTS, 1))
    without, with_systems = (
        np.linalg.lstsq(design, means, rcond=None)[1][0]
        for design in (documents, np.hstack([documents, systems[:, 1:]]))
    )

    anova = analysis_of(given).by_document

    assert anova.degrees_of_freedom == (3, 21)
    assert anova.f == pytest.approx((without - with_systems) / 3 / (with_systems / 21))


def test_for_two_systems_the_tests_by_document_are_a_paired_t_test():
    given = synthetic(2)
    means = stats.rankdata(given, axis=1).reshape(DOCUMENTS, RATERS, 2).mean(1)

    anova = analysis_of(given).by_document

    expected = stats.ttest_rel(*means.T).pvalue
    assert (anova.p_value, anova.tukey[0, 1]) == pytest.approx((expected, expected))


@pytest.mark.parametrize("given", [[[1, 2, 3]], [[1, 2, 3]] * 6, [[1, 1, 1]] * 6])
def test_rankings_that_do_not_vary_get_no_test(given):
    analysis = analysis_of(given)

    record = study_record(analysis)

    assert (record["one_way"], record["by_document"]) == (None, None)
    assert "too few or all the same" in study_tables("fluency", analysis)
