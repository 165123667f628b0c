"""Intervals and paired tests for means over documents (Koehn 2004)."""

from dataclasses import dataclass

import numpy as np

from allennlp_extractive.errors import InputError

Interval = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean, None if no document has a value. One document alone gives no interval or test."""

    mean: float | None
    interval: Interval | None = None
    p_value: float | None = None


@dataclass(frozen=True, slots=True)
class Bootstrap:
    """Resample documents with replacement. Every call draws the same samples of a corpus.

    Values have the shape `(documents, measures)`, with NaN where a document has none.
    """

    resamples: int = 1000
    seed: int = 0

    def __post_init__(self) -> None:
        if self.resamples < 40:
            raise InputError(
                f"{self.resamples} resamples are too few for a 95% interval; give 40 or more"
            )
        if not 0 <= self.seed < 2**32:
            raise InputError(f"the seed is {self.seed}; give a number from 0 to {2**32 - 1}")

    @property
    def signature(self) -> str:
        return f"resamples:{self.resamples}|seed:{self.seed}"

    def means(self, values: np.ndarray) -> list[Estimate]:
        """Each measure's mean, with its 95% percentile interval."""
        return self._estimate(values, test=False)

    def differences(self, values: np.ndarray, baseline: np.ndarray) -> list[Estimate]:
        """Each measure's mean gain over the baseline, with an interval and a two-sided p-value.

        The p-value is the share of resamples whose gain lies at least as far from the observed
        gain as that lies from 0. The observed sample counts as one, so it is never 0.
        """
        return self._estimate(values - baseline, test=True)

    def _estimate(self, values: np.ndarray, *, test: bool) -> list[Estimate]:
        estimates = []
        for column, drawn in zip(values.T, self._resampled_means(values).T, strict=True):
            known, drawn = column[~np.isnan(column)], drawn[~np.isnan(drawn)]
            if len(known) < 2:
                estimates.append(Estimate(float(known[0]) if len(known) else None))
                continue
            mean = float(known.mean())
            low, high = map(float, np.percentile(drawn, [2.5, 97.5]))
            # The margin keeps rounding in the sums from breaking a tie.
            as_far = int((abs(drawn - mean) >= abs(mean) - 1e-9).sum())
            p_value = (as_far + 1) / (len(drawn) + 1) if test else None
            estimates.append(Estimate(mean, (low, high), p_value))
        return estimates

    def _resampled_means(self, values: np.ndarray) -> np.ndarray:
        """Shape `(resamples, measures)`."""
        # Unlike the newer generators, this one gives the same numbers in every NumPy release.
        random = np.random.RandomState(self.seed)
        size = len(values)
        filled, is_known = np.nan_to_num(values), (~np.isnan(values)).astype(float)
        means = np.empty((self.resamples, values.shape[1]))
        with np.errstate(invalid="ignore"):
            for row in means:
                times = np.bincount(random.randint(size, size=size), minlength=size).astype(float)
                row[:] = (times @ filled) / (times @ is_known)
        return means
