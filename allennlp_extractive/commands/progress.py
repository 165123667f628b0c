"""A progress bar on standard error, for a terminal only."""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import IO, Any


def progress_bar(is_shown: bool, *, total: int | None, initial: int) -> AbstractContextManager[Any]:
    """A tqdm bar, or a stand-in that saves a piped run the import."""
    if not is_shown:
        return nullcontext(_NoBar())
    from tqdm import tqdm

    return tqdm(total=total, initial=initial, unit=" records", leave=False, smoothing=0.05)


class _NoBar:
    def write(self, line: str, file: IO[str] = sys.stderr) -> None:
        print(line, file=file)

    def update(self, count: int) -> None:
        pass
