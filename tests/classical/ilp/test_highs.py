"""The solver among threads, forks and pipes. C's buffering shows only in a process of its own."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from scipy.optimize import Bounds, milp

from allennlp_extractive.classical.ilp.highs import quiet_milp

SCRIPT = """
import ctypes, os, random, signal, subprocess, threading, time
import scipy.optimize
from allennlp_extractive.classical.ilp.integer_program import IntegerProgram

def solve():  # With SciPy 1.17, this knapsack makes HiGHS print its line.
    rng, program = random.Random(4), IntegerProgram()
    sizes = [rng.randint(5, 40) for _ in range(21)]
    program.constrain({program.variable(n * rng.random()): n for n in sizes}, upper=60)
    return program.solve(60)

def on_a_large_machine(*args, options, **problem):
    return milp(*args, options={"threads": 4, **options}, **problem)

def among_others(*args, **kwargs):
    libc.puts(b"the solver's line, in any version")
    os.write(1, b"Python, meanwhile\\n")
    children.append(subprocess.Popen(["cat"], stdin=subprocess.PIPE))
    solving.set()
    time.sleep(0.2)
    return on_a_large_machine(*args, **kwargs)

def solve_in_a_fork():
    if not (pid := os.fork()):
        signal.alarm(30)
        scipy.optimize.milp = on_a_large_machine
        os._exit(solve() != expected)
    assert os.waitpid(pid, 0)[1] == 0

libc, milp, children, solving = ctypes.CDLL(None), scipy.optimize.milp, [], threading.Event()
libc.puts(b"C, before")
scipy.optimize.milp = on_a_large_machine
expected = solve()
solve_in_a_fork()

scipy.optimize.milp = among_others
(thread := threading.Thread(target=solve)).start()
solving.wait()
solve_in_a_fork()
thread.join()
children[0].communicate(b"a child, afterwards\\n")
libc.puts(b"C, afterwards")
libc.fflush(None)

os.close(1)
scipy.optimize.milp = milp
assert solve() == expected
"""


def test_forks_can_solve_and_only_the_solver_is_kept_from_standard_output():
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}

    run = subprocess.run(
        [sys.executable, "-c", SCRIPT], env=buffered, capture_output=True, text=True, timeout=200
    )

    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout == "Python, meanwhile\na child, afterwards\nC, before\nC, afterwards\n"


def test_it_solves_where_the_caller_has_started_a_pool():
    problem = {"integrality": [1, 1], "bounds": Bounds(0, 1)}

    def solve_twice():
        with pytest.warns(RuntimeWarning, match="threads"):
            milp([1, -1], **problem, options={"threads": 2})
        return quiet_milp([1, -1], **problem, options={})

    with ThreadPoolExecutor(1) as thread:  # The pool belongs to this thread, and ends with it.
        assert thread.submit(solve_twice).result().x.tolist() == [0, 1]
