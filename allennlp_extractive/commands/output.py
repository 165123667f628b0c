"""Write a command's results without harming what is already on disk."""

import errno
import io
import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir
from typing import IO, Any

from allennlp_extractive.commands.endings import require_lines
from allennlp_extractive.errors import ExtractiveError, InputError
from allennlp_extractive.reading.compression import compressing
from allennlp_extractive.reading.sources import STANDARD_INPUT

_FIXES = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), "free some space"),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), "check its folder's permissions"),
    errno.EIO: "check the disk",
}


class WriteError(ExtractiveError):
    """A file or stream that could not be written."""


def tell(message: str) -> None:
    """Say something to the user that is not a result."""
    print(message, file=sys.stderr)


def json_line(record: dict[str, Any]) -> str:
    return json.dumps(record, ensure_ascii=False) + "\n"


@contextmanager
def writing(place: str | Path, otherwise: str = "write elsewhere") -> Iterator[None]:
    """Name `place` in the block's disk errors, which name no file, or else a temporary one."""
    try:
        yield
    except OSError as error:
        is_elsewhere = error.filename and Path(place).resolve().name not in str(error.filename)
        if error.errno not in _FIXES or is_elsewhere:
            raise
        raise WriteError(
            f"cannot write to {place} ({os.strerror(error.errno)}); "
            f"{_FIXES[error.errno]}, or {otherwise}"
        ) from error


def writing_temporary_files() -> AbstractContextManager[None]:
    return writing(gettempdir(), "name another folder in TMPDIR")


def check_output(path: Path, inputs: Iterable[str | Path]) -> None:
    """Refuse an output path that cannot be written, or is one of the command's input files."""
    if path.is_dir():
        raise InputError(f"{path} is a folder; give the output a file name")
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist; create it first")
    if path.exists() and any(_is_same_file(path, other) for other in inputs):
        raise InputError(f"{path} is also an input; give the output another name")


def _is_same_file(path: Path, other: str | Path) -> bool:
    with suppress(OSError):  # No such file, or a standard input that is no file.
        if str(other) == STANDARD_INPUT:
            return path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()))
        return path.samefile(other)
    return False


def is_stream(path: Path) -> bool:
    """Whether it is a device, a pipe or an open descriptor, to be written to and not replaced."""
    is_descriptor = re.fullmatch(r"/dev/std(out|err)|/(dev|proc/self)/fd/\d+", str(path))
    return bool(is_descriptor) or (path.exists() and not path.is_file())


def keep_permissions(old: Path, new: Path) -> None:
    """A private file stays private when it is replaced."""
    with suppress(OSError):  # There is no old file, or the file system has no modes.
        shutil.copymode(old, new)
        new.chmod(new.stat().st_mode | 0o200)


@contextmanager
def atomic_path(path: str | Path, *, inputs: Iterable[str | Path] = ()) -> Iterator[Path]:
    """Yield a scratch path that takes the name `path` once the block has ended without error."""
    path = Path(path)
    check_output(path, inputs)
    if is_stream(path):
        with writing(path):
            yield path
        return
    target = path.resolve()
    scratch = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    with writing(path):
        try:
            scratch.touch()
            keep_permissions(target, scratch)
            yield scratch
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


@contextmanager
def open_output(path: str | Path | None, *, inputs: Iterable[str | Path] = ()) -> Iterator[IO[str]]:
    """Open a UTF-8 file atomically, compressed as its name says; None or `-` is standard output."""
    if path is None or path == "-":
        with writing("standard output"):
            yield sys.stdout
        return
    if not is_stream(Path(path)):
        require_lines(path)
    with (
        atomic_path(path, inputs=inputs) as scratch,
        scratch.open("ab" if is_stream(Path(path)) else "wb") as file,
        compressing(file, Path(path).suffix) as content,
        # A lone surrogate is written as its escape, which is also how JSON spells it.
        io.TextIOWrapper(content, "utf-8", "backslashreplace", newline="\n") as stream,
    ):
        yield stream
