import numpy as np
import pytest
from scipy import stats

from allennlp_extractive.errors import InputError
from allennlp_extractive.evaluation.bootstrap import Bootstrap, Estimate

RANDOM = np.random.RandomState(1)
BASELINE = RANDOM.normal(40, 12, size=(400, 1))
NOISE = RANDOM.normal(0, 3, size=(400, 1))


def test_interval_agrees_with_students_t():
    (estimate,) = Bootstrap(resamples=4000).means(BASELINE)
    expected = stats.t.interval(0.95, 399, BASELINE.mean(), stats.sem(BASELINE[:, 0]))
    assert estimate.mean == pytest.approx(BASELINE.mean())
    assert estimate.interval == pytest.approx(expected, abs=0.08)


@pytest.mark.parametrize("gain", [-0.3, 0.1, 0.3, 2.0])
def test_p_value_agrees_with_a_paired_t_test(gain):
    system = BASELINE + NOISE - NOISE.mean() + gain
    (estimate,) = Bootstrap(resamples=4000).differences(system, BASELINE)
    assert estimate.mean == pytest.approx(gain)
    expected = stats.ttest_rel(system[:, 0], BASELINE[:, 0]).pvalue
    assert estimate.p_value == pytest.approx(expected, abs=0.02)
    assert estimate.p_value > 0


def test_a_system_does_not_differ_from_itself():
    assert Bootstrap().differences(BASELINE, BASELINE) == [Estimate(0, (0, 0), 1)]


def test_the_seed_decides_the_samples():
    assert Bootstrap(seed=3).means(BASELINE) == Bootstrap(seed=3).means(BASELINE)
    assert Bootstrap(seed=3).means(BASELINE) != Bootstrap(seed=4).means(BASELINE)


def test_documents_without_a_value_are_left_out_of_that_measure():
    values = np.array([[2, 5, np.nan], [2, np.nan, np.nan], [np.nan, np.nan, np.nan]])
    assert Bootstrap().means(values) == [Estimate(2, (2, 2)), Estimate(5), Estimate(None)]


@pytest.mark.parametrize("options", [{"resamples": 0}, {"seed": -1}])
def test_refuses_unusable_settings(options):
    with pytest.raises(InputError, match="give"):
        Bootstrap(**options)
