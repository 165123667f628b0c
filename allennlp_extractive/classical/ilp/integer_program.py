"""State a 0/1 integer linear program, and solve it with SciPy's `milp`."""

import math
from collections.abc import Iterable, Mapping

import numpy as np

from allennlp_extractive.classical.ilp.highs import INFEASIBLE, OPTIMAL, OUT_OF_TIME, quiet_milp
from allennlp_extractive.text.budget import Budget

_LARGEST_GAIN = 1000.0  # The solver's tolerances are absolute, so gains are brought to one scale.


class Unsolved(Exception):
    """The program has no proven best solution. The message can open a warning."""


class Infeasible(Unsolved):
    """No choice meets every constraint."""


class IntegerProgram:
    """Maximise the sum of the gains of the variables that are 1, under linear constraints."""

    def __init__(self) -> None:
        self._gains: list[float] = []
        self._rows: list[tuple[Mapping[int, float], float, float]] = []

    def variable(self, gain: float) -> int:
        """Add a variable, and return its number. They count from 0."""
        self._gains.append(gain)
        return len(self._gains) - 1

    def add_gain(self, variable: int, gain: float) -> None:
        self._gains[variable] += gain

    def constrain(
        self, weights: Mapping[int, float], *, lower: float = -math.inf, upper: float = math.inf
    ) -> None:
        """Bound a weighted sum of variables."""
        self._rows.append((weights, lower, upper))

    def require(self, variable: int, *, any_of: Iterable[int]) -> None:
        """Let `variable` be 1 only if one of the others is."""
        self.constrain({**dict.fromkeys(any_of, 1), variable: -1}, lower=0)

    def limit_length(
        self, budget: Budget, *, words: Mapping[int, int], sizes: Mapping[int, int]
    ) -> None:
        """Keep to the word and byte limits. `sizes` counts a line break for every line."""
        if budget.max_words is not None:
            self.constrain(words, upper=min(budget.max_words, sum(words.values())))
        if budget.max_bytes is not None:
            self.constrain(sizes, upper=min(budget.max_bytes + 1, sum(sizes.values())))

    def solve(self, time_limit: float) -> set[int]:
        """The variables that are 1 in a best solution, or raise `Unsolved`.

        A solution that time cut short is not used, because it would differ from run to run.
        """
        from scipy.optimize import Bounds, LinearConstraint
        from scipy.sparse import csr_matrix

        gains = np.array(self._gains, dtype=float)
        if not np.isfinite(gains).all():
            raise Unsolved("the integer program was given a score that is not finite")
        rows, lower, upper = zip(*(self._rows or [({}, 0, 0)]), strict=True)
        matrix = csr_matrix(
            (
                [float(weight) for row in rows for weight in row.values()],
                [variable for row in rows for variable in row],
                np.cumsum([0, *map(len, rows)]),
            ),
            shape=(len(rows), len(gains)),
        )
        result = quiet_milp(
            -gains / (np.abs(gains).max() or 1) * _LARGEST_GAIN,
            integrality=np.ones(len(gains)),
            bounds=Bounds(0, 1),
            constraints=LinearConstraint(matrix, lower, upper),
            options={"time_limit": time_limit, "mip_rel_gap": 0, "presolve": False},
        )
        if result.status == OUT_OF_TIME:
            raise Unsolved(f"the integer program reached its time limit of {time_limit:g} s")
        if result.status == INFEASIBLE:
            raise Infeasible("the integer program's constraints cannot all be met")
        if result.status != OPTIMAL:
            raise Unsolved(f"the integer program failed ({result.message})")
        return set(np.flatnonzero(result.x > 0.5).tolist())
