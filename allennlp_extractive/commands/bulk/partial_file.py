"""An output file that takes its name only once it is whole, and that a later run can finish.

The output grows in `NAME.partial`. `NAME.progress` has a line of the run's settings, then one for
each chunk, with checksums of its input and its output. Resuming believes only what it can check,
so the two files may have been cut at any byte.
"""

import json
import os
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import astuple
from pathlib import Path
from typing import IO, Any

from allennlp_extractive.commands.bulk.chunks import Chunk
from allennlp_extractive.commands.bulk.job import Counts, Outcome
from allennlp_extractive.commands.output import keep_permissions, tell, writing
from allennlp_extractive.errors import InputError


def side_files(path: Path) -> tuple[Path, Path]:
    path = path.resolve()
    return path.with_name(f"{path.name}.partial"), path.with_name(f"{path.name}.progress")


class PartialFile:
    """Call `resume` or `begin`, then `save` for each chunk, then `finish`."""

    def __init__(
        self, path: Path, data: IO[bytes], journal: IO[bytes], settings: Mapping[str, Any]
    ) -> None:
        self.counts = Counts()
        """Of the records that this run has saved, or has found saved."""
        self.is_finished = self.is_converted = False
        self._path, self._data, self._journal, self._settings = path, data, journal, settings

    def begin(self, opening: bytes) -> None:
        self._cut(0, 0)
        self._append(opening, self._settings)

    def resume(self, opening: bytes, chunks: Iterator[Chunk]) -> None:
        """Take from `chunks` those that are saved already. A refusal changes no file."""
        earlier = self._next_entry()
        if not isinstance(earlier, dict):
            return self.begin(opening)
        for key, value in self._settings.items():
            if earlier.get(key) != value:
                raise self._refusal(key)
        if self._data.read(len(opening)) != opening:
            return self.begin(opening)
        counts = Counts()
        while True:
            ends = self._data.tell(), self._journal.tell()
            match self._next_entry():
                case [source, int(size), crc, *saved] if crc == zlib.crc32(self._data.read(size)):
                    chunk = next(chunks, None)
                    if chunk is None or chunk.checksum != source:
                        raise self._refusal(f"input ({chunk.place})" if chunk else "input")
                    counts.add(Counts(*saved))
                case _:
                    break
        self._cut(*ends)
        self.counts = counts

    def save(self, chunk: Chunk, outcome: Outcome) -> None:
        data = outcome.data
        self._append(data, [chunk.checksum, len(data), zlib.crc32(data), *astuple(outcome.counts)])
        self.counts.add(outcome.counts)

    def finish(self, closing: bytes) -> None:
        self._data.write(closing)
        self._data.flush()
        os.fsync(self._data.fileno())
        self.is_finished = True

    def finish_as(self, convert: Callable[[IO[bytes], Path], None]) -> None:
        """In place of `finish`: have `convert` write the output from all that was saved."""
        convert(self._data, self._path)
        self.is_converted = True

    def _append(self, data: bytes, entry: Any) -> None:
        self._data.write(data)
        self._data.flush()
        self._journal.write(json.dumps(entry).encode() + b"\n")
        self._journal.flush()

    def _next_entry(self) -> Any:
        line = self._journal.readline()
        try:
            return json.loads(line) if line.endswith(b"\n") else None
        except ValueError:
            return None

    def _cut(self, data_end: int, journal_end: int) -> None:
        for file, end in ((self._journal, journal_end), (self._data, data_end)):
            file.seek(end)
            file.truncate()

    def _refusal(self, what: str) -> InputError:
        return InputError(
            f"cannot resume {self._path}: the unfinished run had a different {what}; "
            "repeat its command, or drop --resume to start again"
        )


@contextmanager
def partial_file(path: Path, settings: Mapping[str, Any]) -> Iterator[PartialFile]:
    """`settings` names, as a message would, all that must be the same for a run to be resumed."""
    data_path, journal_path = side_files(path)
    with writing(path), _locked(path):
        with _open(data_path) as data, _open(journal_path) as journal:
            keep_permissions(path, data_path)
            file = PartialFile(path, data, journal, settings)
            try:
                yield file
            except BaseException:
                if file.counts.records:
                    tell(f"{file.counts.records:,} records are in {data_path}; --resume goes on")
                elif not _has_saved_chunk(journal_path):
                    with suppress(OSError):
                        data_path.unlink()
                        journal_path.unlink()
                raise
        if file.is_finished:
            data_path.replace(path.resolve())
            journal_path.unlink()
        elif file.is_converted:
            data_path.unlink()
            journal_path.unlink()


def _has_saved_chunk(journal_path: Path) -> bool:
    with journal_path.open("rb") as journal:
        return bool(journal.readline() and journal.readline())


def _open(path: Path) -> IO[bytes]:
    """Open for reading and writing, and keep what is there."""
    return open(path, "r+b", opener=lambda name, flags: os.open(name, flags | os.O_CREAT, 0o666))


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The lock ends with its process. Its file is hidden, so that no folder has it as input."""
    from filelock import FileLock, Timeout

    lock_path = path.resolve().with_name(f".{path.resolve().name}.lock")
    lock = FileLock(lock_path)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise InputError(f"another run is writing {path}; stop it, or use another name") from None
    except (NotImplementedError, OSError):
        pass  # Some network file systems have no locks. Writing reports any other fault.
    try:
        yield
    finally:
        with suppress(OSError):  # While it is held, or it could be the next run's that goes.
            lock_path.unlink()
        lock.release()
