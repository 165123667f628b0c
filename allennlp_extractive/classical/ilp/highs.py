"""Call HiGHS, the solver behind SciPy's `milp`, without harm to the process around it."""

import ctypes
import os
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

OPTIMAL, OUT_OF_TIME, INFEASIBLE, UNBOUNDED, FAILED = range(5)

# A solve changes what the whole process shares, so other solves, and forks, wait for its end.
_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def quiet_milp(costs: Any, *, options: dict[str, Any], **problem: Any) -> Any:
    """`scipy.optimize.milp`, on one thread and with nothing printed.

    Left to itself, HiGHS starts a pool of threads, and a later fork waits on them for ever.
    """
    from scipy.optimize import milp

    with _lock, _muted_c_output(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Unrecognized options detected: {'threads'}")
        result = milp(costs, **problem, options={**options, "threads": 1})
        if result.status == FAILED:  # As it does if the caller's own solves have started a pool.
            result = milp(costs, **problem, options=options)
    return result


@contextmanager
def _muted_c_output() -> Iterator[None]:
    """Drop a debugging line that the HiGHS of SciPy 1.17 prints, and that no option silences.

    Only C's `stdout` stream is replaced. Python and child processes write to the file descriptor,
    which is left alone, so none of their output is held back or lost.
    """
    stdout, null = _c_streams()
    saved, stdout.value = stdout.value, null
    try:
        yield
    finally:
        stdout.value = saved


@cache
def _c_streams() -> tuple[ctypes.c_void_p, int | None]:
    """C's `stdout` variable and a stream that discards, or a dummy where it cannot be assigned."""
    if sys.platform in ("linux", "darwin"):
        libc = ctypes.CDLL(None)
        name = "stdout" if hasattr(libc, "gnu_get_libc_version") else "__stdoutp"  # Or macOS.
        libc.fopen.restype = ctypes.c_void_p
        if hasattr(libc, name) and (null := libc.fopen(os.devnull.encode(), b"w")):
            return ctypes.c_void_p.in_dll(libc, name), null
    return ctypes.c_void_p(), None
