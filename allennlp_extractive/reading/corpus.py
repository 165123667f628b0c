"""Read the records or documents of a data path."""

import io
import logging
import re
import sys
import tarfile
from collections.abc import Collection, Iterator
from itertools import chain
from pathlib import Path

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.formats.auto import AutoFormat
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.formats.parallel import source_of
from allennlp_extractive.reading.records import Record, to_document
from allennlp_extractive.reading.sources import (
    STANDARD_INPUT,
    Source,
    expand_paths,
    find_files,
    open_source,
)
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.splitters import RuleSplitter, Splitter

logger = logging.getLogger(__name__)

_ABOUT_THE_CORPUS = re.compile(r"(?i)(readme|licen[cs]e|copying)(\.\w+)?")


def read_records(
    path: str, *, document_format: DocumentFormat | None = None, leave_out: Collection[Path] = ()
) -> Iterator[Record]:
    """Stream the records of a file, a folder, a glob, several joined by commas, or `-`.

    A record or file that cannot be read is a `Record` with an `error`, so that the caller can go
    on. A path that gives no record at all raises an `InputError`. `leave_out` has resolved paths
    that are not read.
    """
    document_format = document_format or AutoFormat()
    files = find_files(path)
    if leave_out:
        files = [(file, folder) for file, folder in files if file.resolve() not in leave_out]
    companions = {other for file, _ in files for other in document_format.companions(file)}
    files = [(file, folder) for file, folder in files if file not in companions] or files
    reading = _Reading(document_format, companions)
    count = 0
    for file, folder in files:
        name = file.relative_to(folder).as_posix() if folder else file.name
        origin = str(file)
        if origin == STANDARD_INPUT:
            origin, name = "standard input", "stdin"
        try:
            for record in reading.file(file, origin, name, named=folder is None):
                count += 1
                yield record
        except InputError as error:
            if len(files) == 1 and not count:
                raise InputError(f"{origin}: {error}") from None
            count += 1
            yield Record({}, origin, name, str(error))
    fix = "name a file, or match it with a glob, to have it read"
    if not count and reading.skipped:
        raise InputError(f"{path}: no records found ({reading.describe_skipped()}); {fix}")
    if not count:
        raise InputError(f"{path}: no records found; check the path, and what wrote the file")
    if reading.skipped:
        logger.warning("%s: %s; %s", path, reading.describe_skipped(), fix)


def read_documents(
    path: str, *, document_format: DocumentFormat | None = None, splitter: Splitter | None = None
) -> Iterator[Document]:
    """As `read_records`, but split into sentences. The first bad record raises an `InputError`."""
    splitter = splitter or RuleSplitter()
    for record in read_records(path, document_format=document_format):
        yield to_document(record, splitter)


def read_bytes(
    content: bytes, name: str = "", *, document_format: DocumentFormat | None = None
) -> Iterator[Record]:
    """As `read_records`, for a file in memory. The name gives only its ending and ids."""
    reading = _Reading(document_format or AutoFormat(), set())
    name, count = name or "upload", 0
    try:
        source = Source(
            io.BytesIO(content), origin=name, name=name, encoding=reading.format.encoding
        )
        for record in reading.source(source, named=True):
            count += 1
            yield record
    except InputError as error:
        if not count:
            raise InputError(f"{name}: {error}") from None
        yield Record({}, name, name, str(error))
    if not count:
        raise InputError(f"{name}: no records found; check what wrote the file")
    if reading.skipped:
        logger.warning("%s: %s", name, reading.describe_skipped())


def input_files(path: str, *, document_format: DocumentFormat | None = None) -> list[Path]:
    """The files of a data path and those read with them: what an output must not replace."""
    files = expand_paths(path)
    companions = map((document_format or AutoFormat()).companions, files)
    return list(dict.fromkeys(chain(files, *companions, filter(None, map(source_of, files)))))


class _StrictMember(tarfile.TarInfo):
    """Left to itself, `tarfile` takes a damaged or missing header for the end of the archive."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> "_StrictMember":  # type: ignore[override]
        try:
            return super().fromtarfile(archive)
        except tarfile.EOFHeaderError:  # type: ignore[attr-defined]
            raise
        except tarfile.HeaderError as error:
            raise tarfile.ReadError(str(error)) from None


class _Reading:
    """Opens files and tar archives for a format, and remembers the files that it passed over."""

    def __init__(self, document_format: DocumentFormat, companions: set[Path]) -> None:
        self.format = document_format
        self.companions = companions
        self.skipped: list[str] = []

    def describe_skipped(self) -> str:
        names = ", ".join(self.skipped[:5]) + ", ..." * (len(self.skipped) > 5)
        return f"skipped {len(self.skipped)} file(s) not recognised as documents: {names}"

    def file(self, path: Path, origin: str, name: str, *, named: bool) -> Iterator[Record]:
        encoding = self.format.encoding
        if str(path) == STANDARD_INPUT:
            stream = getattr(sys.stdin, "buffer", None)
            if stream is None:  # A notebook's is text only.
                stream, encoding = io.BytesIO(sys.stdin.read().encode("utf-8", "replace")), "utf-8"
            yield from self.source(
                Source(stream, origin=origin, name=name, encoding=encoding), True
            )
        elif named or path.is_file():
            with open_source(path, name=name, encoding=encoding) as source:
                source.companions = self.companions
                yield from self.source(source, named)
        else:
            self.skipped.append(origin)

    def source(self, source: Source, named: bool) -> Iterator[Record]:
        if source.head_bytes[257:263] in (b"ustar\0", b"ustar "):
            return self._archive(source)
        if source.suffix in (".tar", ".tgz"):
            raise InputError("this is not a tar archive; copy it again, or correct its name")
        return self._document_file(source, named)

    def _document_file(self, source: Source, named: bool) -> Iterator[Record]:
        if named or (
            not _ABOUT_THE_CORPUS.fullmatch(source.plain_name) and self.format.claims(source)
        ):
            yield from self.format.read(source)
        else:
            self.skipped.append(source.origin)

    def _archive(self, source: Source) -> Iterator[Record]:
        """Stream the members. None is unpacked to disk, so their paths and links do no harm."""
        try:
            with tarfile.open(fileobj=source.binary, mode="r|", tarinfo=_StrictMember) as archive:
                while (member := archive.next()) is not None:
                    archive.members.clear()  # type: ignore[attr-defined]
                    yield from self._member(archive, member, source)
            source.binary.read(1 << 20)  # A compressed file's checksum comes after the padding.
        except tarfile.TarError as error:
            raise InputError(f"the archive is damaged ({error}); copy it again") from None

    def _member(
        self, archive: tarfile.TarFile, member: tarfile.TarInfo, source: Source
    ) -> Iterator[Record]:
        origin, name = f"{source.origin}, {member.name}", member.name.rpartition("/")[2]
        if member.isdir() or name.startswith("."):
            return
        stream = archive.extractfile(member) if member.isfile() else None
        if stream is None:
            self.skipped.append(origin)
            return
        try:
            inner = Source(stream, origin=origin, name=name, encoding=self.format.encoding)
            yield from self._document_file(inner, named=False)
        except InputError as error:
            yield Record({}, origin, name, str(error))
