"""Two files with a document and its summary on the same line, as fairseq and OpenNMT take them."""

import logging
import re
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, repeat
from pathlib import Path

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import compression, limits
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.layouts import MULTI_NEWS_MARK
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source, open_source

logger = logging.getLogger(__name__)

NO_DOCUMENT = "the file holds only references, so the document is empty"

_SIDES = {"source": "target", "src": "tgt"}
_SOURCE_WORD = re.compile(r"(?<![^._-])(?:source|src)(?![^._-])")
_TARGET_WORD = re.compile(r"(?<![^._-])(?:target|tgt)(?![^._-])")
_TAG = re.compile(r"</?t>")
# Where summaries were flattened to a line, these are what is left of the line breaks.
_SENTENCE_BREAK = re.compile(r"</?t>|<q>|<n>| {3,}|NEWLINE_CHAR")


class ParallelFormat(DocumentFormat):
    """A document a line. The references are in the file with `target` for `source` in its name,
    or `tgt` for `src`, if there is one. Naming either file reads both.

    A file of references alone, which `<t>` tags also show, gives empty documents to score against.
    """

    suffixes = (".source", ".src", ".target", ".tgt", ".tagged")

    @classmethod
    def recognises(cls, source: Source) -> bool:
        has_partner = source.path and (_target_of(source.path) or source_of(source.path))
        return bool(has_partner) or _is_tagged(source)

    def companions(self, path: Path) -> list[Path]:
        target = _target_of(path) if _holds_lines(path) else None
        return [target] if target else []

    def read(self, source: Source) -> Iterator[Record]:
        path = source.path
        if path and (target := _target_of(path)):
            yield from self._read_pair(path, target, source.name)
        elif path and (documents := source_of(path)):
            yield from self._read_pair(documents, path, documents.name)
        elif _TARGET_WORD.search(source.plain_name) or (
            _is_tagged(source) and not _SOURCE_WORD.search(source.plain_name)
        ):
            for number, line in enumerate(_lines(source), 1):
                yield _record("", line, source.origin, source.name, number, (NO_DOCUMENT,))
        else:
            if _SOURCE_WORD.search(source.plain_name):
                logger.warning("%s: no target file beside it, so no references", source.origin)
            for number, line in enumerate(_lines(source), 1):
                yield _record(line, "", source.origin, source.name, number)

    def _read_pair(self, documents: Path, target: Path, name: str) -> Iterator[Record]:
        # Counted first: after a missing line, every document would get another's summary.
        filled, total = zip(*map(self._count, (documents, target)), strict=True)
        if max(filled) > min(total):
            raise InputError(
                f"{documents.name} has {filled[0]} lines but {target.name} has {filled[1]}; "
                "give each document one line in both"
            )
        with ExitStack() as stack:
            left, right = (
                chain(
                    _lines(stack.enter_context(open_source(p, encoding=self.encoding))), repeat("")
                )
                for p in (documents, target)
            )
            for number in range(1, max(filled) + 1):
                yield _record(next(left), next(right), str(documents), name, number)

    def _count(self, path: Path) -> tuple[int, int]:
        """The number of the last line that is not blank, and of the last line."""
        filled = total = 0
        try:
            with open_source(path, encoding=self.encoding) as source:
                for total, line in enumerate(source.lines(), 1):
                    filled = total if line is None or line.strip() else filled
        except InputError as error:
            raise InputError(f"in {path.name}, {error}") from None
        return filled, total


def _is_tagged(source: Source) -> bool:
    return source.head.lstrip().startswith("<t>")


def _holds_lines(path: Path) -> bool:
    """Not `source.csv`, which is read in its own format whatever lies beside it."""
    suffix = Path(_bare_name(path)).suffix
    return suffix in ("", ".txt", *ParallelFormat.suffixes)


def _target_of(path: Path) -> Path | None:
    return _partner(path, _SOURCE_WORD, _SIDES)


def source_of(path: Path) -> Path | None:
    """The file of documents that is read as well when this file of references is named."""
    return _partner(path, _TARGET_WORD, {target: source for source, target in _SIDES.items()})


def _partner(path: Path, word: re.Pattern[str], other: dict[str, str]) -> Path | None:
    name = _bare_name(path)
    matches = list(word.finditer(name))
    if not matches or not path.is_file():
        return None
    last = matches[-1]
    stem = name[: last.start()] + other[last[0]] + name[last.end() :]
    endings = (tag + packing for tag in ("", ".tagged") for packing in ("", *compression.SUFFIXES))
    return next((p for ending in endings if (p := path.with_name(stem + ending)).is_file()), None)


def _bare_name(path: Path) -> str:
    return compression.without_suffix(path.name).removesuffix(".tagged")


def _lines(source: Source) -> Iterator[str | None]:
    """The lines, stripped. A blank one keeps its place, unless only blank ones follow."""
    blanks = 0
    for line in source.lines():
        if line is not None and not line.strip():
            blanks += 1
            continue
        yield from repeat("", blanks)
        blanks = 0
        yield line and line.strip()


def _record(
    text: str | None,
    summary: str | None,
    origin: str,
    name: str,
    number: int,
    warnings: tuple[str, ...] = (),
) -> Record:
    origin, default_id = f"{origin}, line {number}", f"{name}:{number}"
    if text is None or summary is None:
        return Record({}, origin, default_id, limits.too_large("the line", limits.MAX_RECORD))
    fields = {
        "text": _sentences(text, _TAG) if text.startswith("<t>") else _paragraphs(text),
        "summary": _sentences(summary, _SENTENCE_BREAK),
    }
    return Record(fields, origin, default_id, warnings=warnings)


def _paragraphs(line: str) -> str:
    return "\n\n".join(part.strip() for part in MULTI_NEWS_MARK.split(line) if part.strip())


def _sentences(line: str, separator: re.Pattern[str]) -> str | list[str]:
    """Tags around each sentence are kept to; one pair around it all leaves it to be split."""
    if line.count("<t>") > 1:
        return [part.strip() for part in _TAG.split(line) if part.strip()]
    return "\n".join(part.strip() for part in separator.split(line) if part.strip())
