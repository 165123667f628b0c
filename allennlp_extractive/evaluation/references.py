"""Read the references that predictions are scored against."""

import logging
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from allennlp_extractive.errors import InputError, quoted
from allennlp_extractive.evaluation.summary_files import (
    SummaryFileFormat,
    referenced_name,
)
from allennlp_extractive.evaluation.summary_lines import (
    file_lines,
    marked_sentences,
    split_unmarked,
)
from allennlp_extractive.reading.corpus import read_records
from allennlp_extractive.reading.formats.auto import AutoFormat
from allennlp_extractive.reading.formats.delimited import DelimitedFormat
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.records import SUMMARY_KEYS, Record, normal_key, to_document
from allennlp_extractive.reading.sizes import TEXT_AND_REFERENCE_KEYS, size_checked
from allennlp_extractive.reading.sources import Source
from allennlp_extractive.text.document import Reference
from allennlp_extractive.text.splitters import Splitter

logger = logging.getLogger(__name__)

_KEYS_READ = {"id", "language", "references", *SUMMARY_KEYS}


@dataclass(frozen=True, slots=True)
class Gold:
    """A document's references.

    # Parameters

    id : `str | int`
    references : `tuple[Reference, ...]`
    is_numbered : `bool`
        Whether the id only tells its place in a file.
    is_named : `bool`
        Whether the id comes from the name of a file of references.
    cluster : `str`
        Its document set. DUC has some documents in two, with one id and each set's references.
    text_hash : `int`, optional
        Shows the same in a prepared corpus, which has no sets.
    default_id : `str`
        What a prediction calls it, if the key of its id was not read.
    """

    id: str | int
    references: tuple[Reference, ...]
    is_numbered: bool = False
    is_named: bool = False
    cluster: str = ""
    text_hash: int | None = None
    default_id: str = ""


class _ReferenceTable(DelimitedFormat):
    """A table that needs no text column: that of the summaries is enough to find the header."""

    _needed = "summary"

    def text_keys(self) -> tuple[str, ...]:
        named = map(normal_key, self.named_columns().values())
        return (*super().text_keys(), *named, *SUMMARY_KEYS, "references")


class _ReferenceFormat(AutoFormat):
    def _detect(self, source: Source) -> type[DocumentFormat] | None:
        kind = super()._detect(source)
        return _ReferenceTable if kind is DelimitedFormat else kind


_FOR_REFERENCES: dict[type, type[DocumentFormat]] = {
    AutoFormat: _ReferenceFormat,
    DelimitedFormat: _ReferenceTable,
}


def first_few(ids: Sequence[object]) -> str:
    return ", ".join(quoted(one, 60) for one in ids[:3]) + ", ..." * (len(ids) > 3)


def gold_of(record: Record, splitter: Splitter) -> Gold:
    # Splitting the documents would take longer than scoring them.
    fields = {key: item for key, item in record.fields.items() if normal_key(key) in _KEYS_READ}
    bare = Record({**fields, "text": ""}, record.origin, record.default_id, record.error)
    document = to_document(size_checked(bare, TEXT_AND_REFERENCE_KEYS), splitter)
    for warning in document.warnings:
        logger.warning(f"{record.origin}: {warning}")
    text = record.fields.get("text")
    return Gold(
        document.id,
        document.references,
        _is_numbered(record),
        cluster=str(record.fields.get("cluster") or ""),
        text_hash=hash(text) if "offsets" in record.fields and isinstance(text, str) else None,
        default_id=record.default_id,
    )


def read_references(
    path: str, *, splitter: Splitter, document_format: DocumentFormat | None = None
) -> list[Gold]:
    """Read a corpus, whose records need no text, or one plain file with a reference a line."""
    document_format = document_format or AutoFormat()
    if kind := _FOR_REFERENCES.get(type(document_format)):
        document_format = kind.with_options(**vars(document_format))
    corpus = []
    for record in read_records(path, document_format=document_format):
        corpus.append(gold_of(record, splitter))
    if len(corpus) == 1 and list(record.fields) == ["text"] and not corpus[0].is_numbered:
        lines = [marked_sentences(line) for line in file_lines(record.fields["text"].rstrip())]
        corpus = [
            Gold(f"{record.default_id}:{number}", (reference,) if reference else (), True)
            for number, reference in enumerate(split_unmarked(lines, splitter), 1)
        ]
        if not corpus:
            raise InputError(f"{path} is empty; give a corpus, or a file with a reference a line")
    if lacking := [gold.id for gold in corpus if not gold.references]:
        raise InputError(
            f"{path}: {len(lacking)} of {len(corpus)} documents have no reference "
            f"({first_few(lacking)}); give each a 'summary', or name its key with --summary-column"
        )
    return corpus


def read_reference_files(
    path: str, *, splitter: Splitter, encoding: str | None = None
) -> list[Gold]:
    """Read files that are one reference each. Those named after one document are its references."""
    references: dict[str, list[Reference]] = defaultdict(list)
    for record in read_records(path, document_format=SummaryFileFormat(encoding)):
        document = to_document(replace(record, fields={**record.fields, "text": ""}), splitter)
        if not document.references:
            raise InputError(f"{record.origin}: the file is empty; write its reference in it")
        references[referenced_name(record.default_id)] += document.references
    return [Gold(name, tuple(found), is_named=True) for name, found in references.items()]


def _is_numbered(record: Record) -> bool:
    has_own_id = replace(record, default_id="").id != ""
    return not has_own_id and re.search(r":\d+$", record.default_id) is not None
