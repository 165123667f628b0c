"""Keep a command from reading what it writes, as in `summarize news/ > news/out.jsonl`."""

import logging
import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from allennlp_extractive.commands.output import is_stream
from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.sources import STANDARD_INPUT

logger = logging.getLogger(__name__)

_READ_BY_LINE = (".jsonl", ".ndjson", ".csv", ".tsv")


def own_output(path: str, files: Iterable[Path], output: str | None) -> set[Path]:
    """Which `files`, of the data path `path`, the command is writing to: `leave_out` for reading.

    It is an error if that is all of the input, or if results are added to a file that is named.
    """
    results = _regular_file(sys.stdout)
    if output and is_stream(Path(output)):
        results = _regular_file(Path(output))
    written = [status for status in (results, _regular_file(sys.stderr)) if status]
    files, left_out = list(files), set()
    for file in files:
        is_stdin = str(file) == STANDARD_INPUT
        status = _regular_file(sys.stdin if is_stdin else file)
        if status is None:
            continue
        if any(os.path.samestat(status, other) for other in written):
            is_named = is_stdin or file in map(Path, path.split(","))
            is_added_to = status.st_size and results and os.path.samestat(status, results)
            if len(files) == 1 or is_stdin or (is_named and is_added_to):
                name = "standard input" if is_stdin else file
                raise InputError(f"{name} is also the output; send the output to another file")
            if is_added_to:
                logger.warning("%s is not read, since the output is added to it", file)
            left_out.add(file.resolve())
        elif not status.st_size and file.suffix.lower() in _READ_BY_LINE:
            left_out.add(file.resolve())  # It has no record, unless `| tee` fills it with ours.
    return left_out


def _regular_file(file: Path | IO[Any]) -> os.stat_result | None:
    with suppress(OSError, ValueError, AttributeError):  # No such file, or no real stream.
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
        return status if stat.S_ISREG(status.st_mode) else None
    return None
