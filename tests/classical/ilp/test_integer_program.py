import pytest

from allennlp_extractive.classical.ilp.integer_program import Infeasible, IntegerProgram, Unsolved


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
