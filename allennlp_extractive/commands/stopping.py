"""Let a command remove its temporary files when it is told to stop."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _Stopped(BaseException):
    """Like `KeyboardInterrupt`, it passes every `except Exception`."""


@contextmanager
def unwinding_on_stop() -> Iterator[None]:
    """On SIGTERM or SIGHUP, leave the block by an exception, and then die of that signal.

    A signal that is ignored, as under `nohup`, or that the caller handles, is left as it is.
    """
    received: list[int] = []

    def stop(number: int, frame: object) -> None:
        if not received:  # `timeout` signals twice, which must not cut the cleaning up short.
            received.append(number)
            raise _Stopped

    may_handle = threading.current_thread() is threading.main_thread()
    ours = [n for n in STOP_SIGNALS if may_handle and signal.getsignal(n) == signal.SIG_DFL]
    try:
        for number in ours:
            signal.signal(number, stop)
        yield
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
            raise SystemExit(128 + received[0])  # A container's first process outlives a signal.
