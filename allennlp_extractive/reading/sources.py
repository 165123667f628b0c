"""Find the files of a data path, and open each as decompressed, decoded text."""

import glob
import io
import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import compression, limits
from allennlp_extractive.reading.decoding import MARKED, Utf8Fallback, evident_encoding

STANDARD_INPUT = "-"
_COMMAS_IN_A_NAME = 8

_HEAD_BYTES = 1 << 16
_CHUNK = 1 << 20


def expand_paths(path: str) -> list[Path]:
    """The files of a data path: a file, a folder, a glob, or several joined by commas.

    The parts keep their order, and the files of each are sorted. Standard input stays `-`.
    """
    return [file for file, _ in find_files(path)]


def find_files(path: str) -> list[tuple[Path, Path | None]]:
    """As `expand_paths`, with the folder in which each file was found, if it was not named."""
    path = os.fspath(path)
    found: dict[Path, Path | None] = {}
    for part in filter(None, _split_at_commas(path)):
        part = os.path.expanduser(part)
        is_literal = part == STANDARD_INPUT or os.path.exists(part)
        matches = [part] if is_literal else sorted(glob.glob(part, recursive=True))
        if not matches:
            if "://" in part:
                raise InputError(f"{part}: addresses are not read; download the file first")
            problem = "no file matches" if re.search(r"[*?[]", part) else "no such file or folder"
            raise InputError(f"{part}: {problem}; check the path (from {Path.cwd()})")
        for match in map(Path, matches):
            if not match.is_dir():
                found.setdefault(match, None)
            elif files := _walk(match):
                found.update((file, match) for file in files if file not in found)
            elif is_literal:
                raise InputError(f"{match}: the folder has no files; check the path")
    if not found:
        raise InputError(f"{path!r} names no file; give a file, a folder or a glob")
    return list(found.items())


def _split_at_commas(path: str) -> list[str]:
    """A comma that is part of an existing file's name separates nothing."""
    pieces, parts, start = path.split(","), [], 0
    while start < len(pieces):
        ends = range(min(len(pieces), start + _COMMAS_IN_A_NAME + 1), start, -1)
        end = next((end for end in ends if os.path.exists(",".join(pieces[start:end]))), None)
        parts.append(pieces[start].strip() if end is None else ",".join(pieces[start:end]))
        start = end or start + 1
    return parts


def _walk(folder: Path) -> list[Path]:
    """The files at any depth, but for hidden ones. A folder that is linked twice is read once."""

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}; make the folder readable")

    files, seen = [], set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(files)


class _Replay(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe can be read only once."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head = io.BytesIO(head)
        # read1 hands over what precedes the damage in a file, and does not wait on a pipe.
        self._read = getattr(rest, "read1", rest.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _reading():
            data = self._head.read(len(buffer)) or self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except compression.DAMAGE as error:
        raise InputError(f"the file is damaged or cut short ({error}); copy it again") from None


def _peek(stream: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    with _reading():
        head = stream.read(_HEAD_BYTES)
    return head, io.BufferedReader(_Replay(head, stream), _HEAD_BYTES)


class Source:
    """One open file, which can be read once: by `lines`, `text`, `read` or `binary`.

    Its errors do not name the file; `read_records` adds that.

    # Parameters

    stream : `IO[bytes]`
        Compression is recognised by its first bytes, whatever the name.
    origin : `str`
        What to call the file in a message.
    name : `str`
        What to call it in an id.
    path : `Path`, optional
        Absent for standard input and for the members of an archive.
    encoding : `str`, optional
        By default UTF-8, UTF-16, UTF-32 or Windows-1252, as the bytes show.
    """

    def __init__(
        self,
        stream: IO[bytes],
        *,
        origin: str,
        name: str,
        path: Path | None = None,
        encoding: str | None = None,
    ) -> None:
        self.origin, self.name, self.path = origin, name, path
        self.companions: Collection[Path] = ()
        """The files of the data path that a format has set aside, to read with others."""
        self.head_bytes, self.binary = _peek(stream)
        content = compression.decompressed(self.binary, self.head_bytes)
        self.is_compressed = content is not None
        if content is not None:
            self.head_bytes, self.binary = _peek(content)
        evident = evident_encoding(self.head_bytes)
        self._encoding = evident if evident in MARKED else encoding or evident
        self._mend: Callable[[str], str] = str if self._encoding else Utf8Fallback(origin)

    @property
    def plain_name(self) -> str:
        """The last part of the name, without `.gz`, `.bz2` or `.xz`."""
        return compression.without_suffix(self.name.rpartition("/")[2])

    @property
    def suffix(self) -> str:
        """In lower case: `.csv` for `News.CSV.gz`."""
        return os.path.splitext(self.plain_name)[1].lower()

    @cached_property
    def head(self) -> str:
        """The start of the text, to recognise a format by. Looking at it reads nothing."""
        return self.head_bytes.decode(self._encoding or "utf-8", "replace").lstrip("\ufeff")

    @property
    def is_binary(self) -> bool:
        controls = len(re.findall(r"[\x00-\x08\x0e-\x19]", self.head[:4096]))
        is_container = self.head_bytes.startswith((b"%PDF-", b"PK\x03\x04"))
        return is_container or controls > max(2, len(self.head[:4096]) / 50)

    @cached_property
    def _text(self) -> io.TextIOWrapper:
        if self.is_binary:
            raise InputError(
                f"this is not text (it starts with {self.head_bytes[:8]!r}); "
                "unpack it, or save it as plain text, JSON Lines or CSV"
            )
        if not self._encoding:
            # Up to a space, so that no character is cut in two.
            self._mend(self.head_bytes.rpartition(b" ")[0].decode("utf-8", "surrogateescape"))
        errors = "surrogateescape" if self._encoding in (None, "utf-8-sig") else "strict"
        return io.TextIOWrapper(self.binary, self._encoding or "utf-8", errors, newline="")

    def _decode(self, read: Callable[[int], str], size: int) -> str:
        try:
            return self._mend(read(size))
        except UnicodeError as error:
            raise InputError(
                f"the text is not valid {self._encoding} ({getattr(error, 'reason', error)}); "
                "save it as UTF-8, or name its encoding with --encoding"
            ) from None

    def read(self, size: int) -> str:
        """The next `size` characters, or what is left."""
        return self._decode(self._text.read, size)

    def text(self) -> str:
        """The whole of a file that holds one document, with its line ends as they are."""
        chunks, length = [], 0
        while chunk := self.read(_CHUNK):
            chunks.append(chunk)
            if (length := length + len(chunk)) > limits.MAX_DOCUMENT:
                raise InputError(limits.too_large("the file", limits.MAX_DOCUMENT))
        return "".join(chunks)

    def lines(self) -> Iterator[str | None]:
        """Each line with its line end, or None for one that is over the limit and is not kept."""
        while line := self._decode(self._text.readline, limits.MAX_RECORD + 1):
            if len(line) <= limits.MAX_RECORD:
                yield line
                continue
            yield None
            skipped = 0
            while line and not line.endswith(("\n", "\r")):
                line = self._decode(self._text.readline, _CHUNK)
                if (skipped := skipped + len(line)) > 10 * limits.MAX_RECORD:
                    raise InputError(
                        f"a line had not ended after {skipped:,} more characters, so the rest of "
                        "the file was not read; write one record a line"
                    )


@contextmanager
def open_source(
    path: Path, *, name: str | None = None, encoding: str | None = None
) -> Iterator[Source]:
    try:
        stream = open(path, "rb")  # noqa: SIM115 (only the opening may raise this error)
    except OSError as error:
        raise InputError(f"cannot be opened ({error.strerror}); check the file") from None
    with stream:
        yield Source(stream, origin=str(path), name=name or path.name, path=path, encoding=encoding)
