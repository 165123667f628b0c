from itertools import combinations, pairwise

import numpy as np
import pytest

from allennlp_extractive.generation.mert import NBestList, fit_weights, line_search, mean_gain


@pytest.mark.parametrize("seed", range(40))
def test_line_search_agrees_with_brute_force(seed):
    random = np.random.default_rng(seed)

    def draw(*shape):  # Small whole numbers give parallel lines, equal lines and shared corners.
        return random.integers(-2, 3, shape) * 1.0 if seed % 2 else random.normal(size=shape)

    lists = [NBestList(draw(size, 3), random.random(size)) for size in (1, 2, 5, 6, 6)]
    weights, direction = draw(3), draw(3)
    crossings = {-1e6, 1e6}
    for each in lists:
        for first, second in combinations(each.features, 2):
            if slope := (first - second) @ direction:
                crossings.add(round((second - first) @ weights / slope, 9))

    def gain(step):
        return mean_gain(
            [
                NBestList(each.features @ np.stack([weights, direction], 1), each.gains)
                for each in lists
            ],
            np.array([1, step]),
        )

    best = max(gain((left + right) / 2) for left, right in pairwise(sorted(crossings)))
    assert gain(line_search(lists, weights, direction)) == pytest.approx(best)


def test_hidden_weights_are_recovered_whatever_the_features_scales():
    random = np.random.default_rng(0)
    scales, hidden = np.array([1, 100, 0.01]), np.array([1, -0.02, 150])
    features = random.normal(size=(160, 8, 3)) * scales
    lists = [NBestList(each, np.eye(8)[np.argmax(each @ hidden)]) for each in features]
    start = np.array([1.0, 0, 0])

    fitted = fit_weights(lists[:80], start, restarts=1)

    assert mean_gain(lists[80:], start) < 0.5
    assert mean_gain(lists[80:], fitted) > 0.9


def test_the_start_stays_when_there_is_nothing_to_choose():
    lists = [NBestList(np.array([[3.0, 1.0]]), np.array([0.5]))]
    assert fit_weights(lists, np.array([1.0, 0.0])).tolist() == [1.0, 0.0]
