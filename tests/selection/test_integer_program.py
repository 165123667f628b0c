import os

import pytest
import scipy.optimize

from allennlp_extractive.selection.integer_program import Infeasible, IntegerProgram, Unsolved


def test_contradictory_constraints_are_infeasible():
    program = IntegerProgram()
    program.constrain({program.variable(1): 2}, lower=1, upper=1)
    with pytest.raises(Infeasible):
        program.solve(10)


def test_a_gain_that_is_not_a_number_is_unsolved():
    program = IntegerProgram()
    program.variable(float("nan"))
    with pytest.raises(Unsolved, match="not finite"):
        program.solve(10)


def test_only_the_solvers_stray_line_is_kept_from_standard_output(monkeypatch, capfd):
    def noisy(*args, milp=scipy.optimize.milp, **kwargs):
        os.write(1, b"HighsMipSolverData::transformNewIntegerFeasibleSolution tmpSolver.run();\n")
        os.write(1, b"from another thread\n")
        return milp(*args, **kwargs)

    monkeypatch.setattr(scipy.optimize, "milp", noisy)
    program = IntegerProgram()
    program.variable(-1)
    program.variable(1)

    assert program.solve(10) == {1}
    os.write(1, b"afterwards\n")
    assert capfd.readouterr().out == "from another thread\nafterwards\n"
