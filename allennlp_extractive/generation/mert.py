"""Minimum error rate training (Och 2003), for a gain that is a mean over documents.

Along a line `weights + step * direction`, each candidate's score is linear in `step`. The winner
changes only at the corners of those lines' upper envelope, so the mean gain is a step function
whose maximum can be found exactly.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

_LEAST_GAIN = 1e-9
_SAME_STEP = 1e-9


@dataclass(frozen=True)
class NBestList:
    """For one document: `features` is `(candidates, features)`, `gains` `(candidates,)`."""

    features: np.ndarray
    gains: np.ndarray


def mean_gain(lists: Sequence[NBestList], weights: np.ndarray) -> float:
    """The mean gain of the candidates that these weights choose; a tie goes to the first."""
    return float(np.mean([each.gains[np.argmax(each.features @ weights)] for each in lists]))


def upper_envelope(slopes: Sequence[float], heights: Sequence[float]) -> list[tuple[float, int]]:
    """The lines that are highest somewhere, left to right, each after the step where it starts."""
    envelope: list[tuple[float, int]] = []
    for line in sorted(range(len(slopes)), key=lambda i: (slopes[i], -heights[i])):
        if envelope and slopes[line] == slopes[envelope[-1][1]]:
            continue
        start = -math.inf
        while envelope:
            last_start, last = envelope[-1]
            start = (heights[last] - heights[line]) / (slopes[line] - slopes[last])
            if start > last_start:
                break
            envelope.pop()
        envelope.append((start, line))
    return envelope


def line_search(lists: Sequence[NBestList], weights: np.ndarray, direction: np.ndarray) -> float:
    """A step with the highest mean gain: the middle of the best interval, the nearest on a tie."""
    corners: list[tuple[float, float]] = []
    for each in lists:
        envelope = upper_envelope(
            (each.features @ direction).tolist(), (each.features @ weights).tolist()
        )
        gains = each.gains[[line for _, line in envelope]]
        corners += zip((start for start, _ in envelope[1:]), np.diff(gains).tolist(), strict=True)
    if not corners:
        return 0.0
    steps, changes = np.array(sorted(corners)).T
    totals = np.concatenate([[0.0], changes.cumsum()])
    margins = 2 * np.maximum(1, np.abs(steps[[0, -1]]))
    edges = np.concatenate([[steps[0] - margins[0]], steps, [steps[-1] + margins[1]]])
    middles = (edges[:-1] + edges[1:]) / 2
    totals[np.diff(edges) <= _SAME_STEP] = -math.inf  # Corners that coincide enclose nothing.
    best = middles[totals >= totals.max() - _LEAST_GAIN]
    return float(best[np.argmin(np.abs(best))])


def fit_weights(
    lists: Sequence[NBestList], start: np.ndarray, *, restarts: int = 5, seed: int = 0
) -> np.ndarray:
    """Weights whose gain is no lower than that of `start`; new ones' magnitudes sum to 1.

    It climbs along each feature's axis and as many random directions until none helps, from
    `start` and from `restarts` random points.
    """
    random = np.random.default_rng(seed)
    # Only differences within a list matter, and their sizes vary a lot between features.
    spread = np.mean([each.features.std(axis=0) for each in lists], axis=0)
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > _SAME_STEP)
    size = len(start)
    best, best_gain = start, mean_gain(lists, start)
    for weights in [start, *random.normal(size=(restarts, size)) * scale]:
        gain, before = mean_gain(lists, weights), -math.inf
        while gain > before:
            before = gain
            for direction in np.vstack([np.eye(size), random.normal(size=(size, size))]) * scale:
                moved = weights + line_search(lists, weights, direction) * direction
                moved /= np.abs(moved).sum() or 1
                if (moved_gain := mean_gain(lists, moved)) > gain + _LEAST_GAIN:
                    weights, gain = moved, moved_gain
        if gain > best_gain + _LEAST_GAIN:
            best, best_gain = weights / (np.abs(weights).sum() or 1), gain
    return best
