"""Read a corpus's references, and find the prediction that belongs to each."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from allennlp_extractive.data.corpus import read_records
from allennlp_extractive.data.formats.auto import AutoFormat
from allennlp_extractive.data.formats.delimited import DelimitedFormat
from allennlp_extractive.data.formats.document_format import DocumentFormat
from allennlp_extractive.data.records import SUMMARY_KEYS, Record, normal_key, to_document
from allennlp_extractive.data.sources import Source
from allennlp_extractive.data.splitters import Splitter
from allennlp_extractive.errors import InputError
from allennlp_extractive.reports.predictions import Prediction, System
from allennlp_extractive.reports.summary_lines import file_lines, marked_sentences, split_unmarked
from allennlp_extractive.text.document import Reference

logger = logging.getLogger(__name__)

_KEYS_READ = {"id", "references", *SUMMARY_KEYS}


@dataclass(frozen=True, slots=True)
class Gold:
    """A document's references. It `is_numbered` if its id only tells its place in a file."""

    id: str | int
    references: tuple[Reference, ...]
    is_numbered: bool = False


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
    return ", ".join(f"{one!r:.60}" for one in ids[:3]) + ", ..." * (len(ids) > 3)


def read_references(
    path: str, *, splitter: Splitter, document_format: DocumentFormat | None = None
) -> list[Gold]:
    """Read a corpus, whose records need no text, or one plain file with a reference a line."""
    document_format = document_format or AutoFormat()
    if kind := _FOR_REFERENCES.get(type(document_format)):
        document_format = kind.with_options(**vars(document_format))
    corpus = []
    for record in read_records(path, document_format=document_format):
        # Splitting the documents would take longer than scoring them.
        fields = {key: item for key, item in record.fields.items() if normal_key(key) in _KEYS_READ}
        bare = Record({**fields, "text": ""}, record.origin, record.default_id, record.error)
        document = to_document(bare, splitter)
        for warning in document.warnings:
            logger.warning(f"{record.origin}: {warning}")
        corpus.append(Gold(document.id, document.references, _is_numbered(record)))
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


def pair(system: System, corpus: Sequence[Gold], *, by_position: bool = False) -> System:
    """Give the system one prediction for each document, in the corpus's order and with its id.

    Predictions pair by id, or by position if they or the documents have none.
    """
    predictions = system.predictions
    # A CSV file spells the id 7 as "7".
    ids = [str(prediction.id) for prediction in predictions if prediction.id is not None]
    wanted = [str(gold.id) for gold in corpus]
    has_no_ids = all(gold.is_numbered for gold in corpus) and set(ids).isdisjoint(wanted)
    if by_position or not ids or has_no_ids:
        predictions = _in_position(system, len(corpus))
        if ids and not by_position:
            logger.warning(f"{system.name}: the references have no ids, so pairing is by position")
    else:
        _check_ids(system, ids, wanted)
        by_id = dict(zip(ids, predictions, strict=True))
        predictions = [by_id[key] for key in wanted]
    paired = [replace(one, id=gold.id) for one, gold in zip(predictions, corpus, strict=True)]
    return replace(system, predictions=paired)


def _is_numbered(record: Record) -> bool:
    has_own_id = replace(record, default_id="").id != ""
    return not has_own_id and re.search(r":\d+$", record.default_id) is not None


def _in_position(system: System, count: int) -> list[Prediction]:
    predictions = system.predictions
    # Blank lines after the last summary are not summaries.
    if len(predictions) < count or any(extra != Prediction(None) for extra in predictions[count:]):
        unpaired = range(min(count, len(predictions)) + 1, max(count, len(predictions)) + 1)
        raise InputError(
            f"{system.name}: {len(predictions)} summaries for {count} documents, so some have no "
            f"partner (number {first_few(unpaired)}); give one line or record for each document"
        )
    return predictions[:count]


def _check_ids(system: System, ids: Sequence[str], wanted: Sequence[str]) -> None:
    given, known = Counter(ids), Counter(wanted)
    unnamed = [number for number, one in enumerate(system.predictions, 1) if one.id is None]
    faults: dict[str, Sequence[object]] = {
        "records without an id, by number": unnamed,
        "ids repeated in the references": [key for key, count in known.items() if count > 1],
        "repeated ids": [key for key, count in given.items() if count > 1],
        "documents without a prediction": [key for key in known if key not in given],
        "ids that the references lack": [key for key in given if key not in known],
    }
    if found := [f"{name}: {len(few)} ({first_few(few)})" for name, few in faults.items() if few]:
        raise InputError(
            f"{system.name}: {'; '.join(found)}; give one prediction for each document, "
            "or use --by-position if only the ids are wrong"
        )
