"""The one way to gzip, bzip2 and xz. Reading goes by the first bytes, and writing by the name."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, cast

_WRITERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0),
    ".bz2": lambda file: bz2.BZ2File(file, "wb"),
    ".xz": lambda file: lzma.LZMAFile(file, "wb"),  # noqa: SIM115 (`compressing` closes it)
}
SUFFIXES = tuple(_WRITERS)

DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError)
"""What reading raises if a file is damaged or cut short."""

_MAGIC_BYTES = 10
_CHUNK = 1 << 16


def decompressed(stream: IO[bytes], head: bytes) -> IO[bytes] | None:
    """The content of a stream that starts with `head`, or None if it is not compressed."""
    if head.startswith(b"\x1f\x8b"):
        return cast(IO[bytes], gzip.GzipFile(fileobj=stream, mode="rb"))
    if re.match(rb"BZh[1-9](?:1AY&SY|\x17rE8P)", head):
        return io.BufferedReader(_Streams(stream, bz2.BZ2Decompressor), _CHUNK)
    if head.startswith(b"\xfd7zXZ\x00"):
        return io.BufferedReader(_Streams(stream, lzma.LZMADecompressor), _CHUNK)
    return None


@contextmanager
def open_decompressed(path: Path | str) -> Iterator[IO[bytes]]:
    """Open a file to read its bytes, whether or not it is compressed."""
    with open(path, "rb") as file:
        yield decompressed(file, file.peek(_MAGIC_BYTES)) or file


@contextmanager
def compressing(file: IO[bytes], suffix: str) -> Iterator[IO[bytes]]:
    """Write to `file` as an ending such as `.gz` says. Any other ending leaves the bytes alone."""
    if suffix.lower() not in _WRITERS:
        yield file
        return
    with _WRITERS[suffix.lower()](file) as stream:
        yield stream


def compressed(content: bytes, suffix: str) -> bytes:
    """A whole stream. Each format allows several end to end, so they can be made apart."""
    with compressing(file := io.BytesIO(), suffix) as stream:
        stream.write(content)
    return file.getvalue()


def without_suffix(name: str) -> str:
    """`news.csv` for `news.csv.gz`."""
    return name.rpartition(".")[0] if name.lower().endswith(SUFFIXES) else name


class _Streams(io.RawIOBase):
    """Compressed streams end to end, as `cat` and parallel compressors write them.

    `bz2.open` and `lzma.open` take a later stream that starts badly for the end of the file, and
    the zero bytes that xz allows between streams too. As `gzip` does, this skips the zeros and
    raises an error at anything else.
    """

    def __init__(self, stream: IO[bytes], new_decompressor: Callable[[], Any]) -> None:
        self._read = getattr(stream, "read1", stream.read)  # read1 does not wait on a pipe.
        self._new_decompressor = new_decompressor
        self._decompressor = new_decompressor()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        content = b""
        while len(buffer) and not content:
            data = b""
            if self._decompressor.eof:
                if not (data := self._next_stream()):
                    break
                self._decompressor = self._new_decompressor()
            elif self._decompressor.needs_input and not (data := self._read(_CHUNK)):
                raise EOFError("the compressed data ends before its end mark")
            content = self._decompressor.decompress(data, len(buffer))
        buffer[: len(content)] = content
        return len(content)

    def _next_stream(self) -> bytes:
        """The first bytes after the padding, or none at the end of the file."""
        data: bytes = self._decompressor.unused_data.lstrip(b"\0")
        while not data and (more := self._read(_CHUNK)):
            data = more.lstrip(b"\0")
        return data
