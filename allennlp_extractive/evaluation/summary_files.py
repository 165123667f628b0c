"""Summaries in a folder, a file each, which pair by the files' names."""

import re
from collections.abc import Iterator
from pathlib import Path

from allennlp_extractive.errors import InputError
from allennlp_extractive.evaluation.summary_lines import file_lines, marked_sentences
from allennlp_extractive.reading import compression
from allennlp_extractive.reading.formats.auto import AutoFormat
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.formats.neuralsum import NeuralSumFormat
from allennlp_extractive.reading.formats.plain_text import PlainTextFormat
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import STANDARD_INPUT, Source, find_files, open_source

_ENDING = re.compile(r"(?<=[^/.])\.[A-Za-z]{2,9}$")
# As in `001_reference.txt`, `001_decoded.txt` and `a.ref2.txt`.
_ROLE = re.compile(
    r"(?<=[^/])[._-](?:reference|ref|gold|decoded|prediction|pred|hyp|summary)\d?$", re.I
)
# As in `news.A.001.txt`: the letter by which ROUGE's users tell one reference from another.
_AUTHOR = re.compile(r"(?<=[^/])\.[A-H](?=\.|$)")


def document_name(name: str) -> str:
    """What the files of one document have in common: `a` for `a.story` and `a_reference.txt`."""
    return _ROLE.sub("", _ENDING.sub("", compression.without_suffix(name)))


def referenced_name(name: str) -> str:
    """As `document_name`, for one of a document's references."""
    return _AUTHOR.sub("", document_name(name))


def summary_file_names(path: str, *, encoding: str | None = None) -> list[str]:
    """The files' names, if the data path is a folder or several files, and all is plain text."""
    files = find_files(path)
    if (len(files) == 1 and files[0][1] is None) or Path(STANDARD_INPUT) in dict(files):
        return []
    names = []
    for file, folder in files:
        name = file.relative_to(folder).as_posix() if folder else file.name
        if not file.is_file() or re.fullmatch(r"(?i)readme(\.\w+)?", file.name):
            continue
        try:
            with open_source(file, name=name, encoding=encoding) as source:
                if _is_corpus(source):
                    return []
        except InputError:
            continue  # Reading reports it, whichever way the rest is read.
        names.append(name)
    return names


def _is_corpus(source: Source) -> bool:
    if source.head_bytes[257:262] == b"ustar":
        return True
    kind = AutoFormat()._detect(source)
    if kind is NeuralSumFormat:  # Its ending is also the obvious one for a file with a summary.
        return source.head.lstrip().startswith("http")
    return kind not in (None, PlainTextFormat) and source.suffix not in (".md", ".markdown")


class SummaryFileFormat(DocumentFormat):
    """A file that is one summary, whatever its ending. Each line break ends a sentence."""

    def claims(self, source: Source) -> bool:
        return not source.is_binary

    def read(self, source: Source) -> Iterator[Record]:
        lines = [part for line in file_lines(source.text()) for part in marked_sentences(line)]
        yield Record({"id": source.name, "summary": "\n".join(lines)}, source.origin, source.name)
