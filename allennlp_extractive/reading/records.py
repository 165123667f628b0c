"""A record as a file holds it, and its way to a `Document` and back."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import layouts, limits, record_parts
from allennlp_extractive.reading.record_cluster import distinct_members, joined
from allennlp_extractive.reading.record_fields import (
    SURROGATE,
    Fields,
    is_list,
    plain_field,
    present,
    show,
)
from allennlp_extractive.reading.record_keys import SUMMARY_KEYS as SUMMARY_KEYS
from allennlp_extractive.reading.record_keys import TEXT_KEYS as TEXT_KEYS
from allennlp_extractive.reading.record_keys import is_prose
from allennlp_extractive.reading.record_keys import normal_key as normal_key
from allennlp_extractive.reading.record_targets import read_labels, read_references
from allennlp_extractive.reading.record_text import read_text
from allennlp_extractive.reading.record_wishes import read_budget, read_keyword_count
from allennlp_extractive.text.budget import BUDGET_KEYS, LENIENT_BUDGET_KEYS, LIMIT_KEYS, Budget
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.splitters import Splitter
from allennlp_extractive.text.splitting.languages import language_code

EXAMPLE = '{"text": "..."}'
"""The record that a message shows to someone who wrote something else."""

LABEL_KEYS = frozenset(("label", "labels"))
REFERENCE_KEYS = frozenset(("references", *SUMMARY_KEYS))

_NOT_FOR_MEMBERS = frozenset(
    (
        *LABEL_KEYS,
        *REFERENCE_KEYS,
        *LIMIT_KEYS,
        "documents",
        "query",
        "keywords",
    )
)
_MAY_BE_COLUMNS = (
    "the list was read as one document's sentences; if it is a column of documents, "
    "give one object for each"
)


@dataclass(frozen=True)
class Record:
    """One document's fields, not yet checked or split, so that workers can share out that work.

    # Parameters

    fields : `Mapping[str, Any]`
    origin : `str`
        The place to name in a message, such as `"train.jsonl, line 7"`.
    default_id : `str`
    error : `str`, optional
        Why the record could not be read, and the fix, without the origin.
    warnings : `tuple[str, ...]`
        What the format changed or left out. They pass to the document.
    is_extracted : `bool`
        The format made the text, so offsets do not point into the file.
    tokenizer : `Callable[[str], int]`, optional
        For `max_tokens`. It is no field, since whoever runs the model chooses it.
    """

    fields: Mapping[str, Any]
    origin: str
    default_id: str
    error: str | None = None
    warnings: tuple[str, ...] = ()
    is_extracted: bool = False
    tokenizer: Callable[[str], int] | None = None

    @property
    def id(self) -> str | int:
        """The record's own, if that is one value such as a string or a number; or the default."""
        named = {k: v for k, v in self.fields.items() if k == "id" or normal_key(k) == "id"}
        own = present(named).get("id")
        if isinstance(own, float):
            own = int(own) if own.is_integer() else str(own)
        if type(own) is int:
            return own
        if isinstance(own, bytes):
            own = own.hex()
        elif not isinstance(own, (str, bool, list, tuple, Mapping, type(None))):
            own = str(own)  # A UUID, a decimal, a date or a path.
        return SURROGATE.sub("\ufffd", own if isinstance(own, str) and own else self.default_id)


def parse_json_line(line: str, *, origin: str, default_id: str) -> Record:
    """Parse one JSON object. Never raises: what is wrong becomes the record's `error`."""
    if len(line) > limits.MAX_RECORD:
        return Record({}, origin, default_id, limits.too_large("the line", limits.MAX_RECORD))
    line = line.lstrip("\ufeff")
    try:
        return json_record(json.loads(line, strict=False), origin=origin, default_id=default_id)
    except json.JSONDecodeError as error:
        found = line[error.pos : error.pos + 20].strip()
        place = f"column {error.pos + 1}, at {found!r}" if found else "the end of the line"
        cause = f"{error.msg.removesuffix(' at')}: {place}"
    except (ValueError, RecursionError):
        cause = "nested too deeply, or with too long a number"
    problem = f"not valid JSON ({cause}); write one object a line, such as {EXAMPLE}"
    return Record({}, origin, default_id, problem)


def json_record(value: Any, *, origin: str, default_id: str) -> Record:
    """The record for a parsed JSON value, which should be an object, or for any mapping."""
    if isinstance(value, Mapping) or (hasattr(value, "keys") and hasattr(value, "items")):
        fields = {key: plain_field(key, item) for key, item in value.items()}
        return in_our_layout(Record(fields, origin, default_id))
    problem = f"found {show(value)}; a record is an object, such as {EXAMPLE}"
    return Record({}, origin, default_id, problem)


def in_our_layout(record: Record) -> Record:
    """The record with our keys for those of a well-known corpus; an error if it is a table."""
    if problem := layouts.stored_by_columns(record.fields):
        return Record({}, record.origin, record.default_id, problem)
    if layouts.may_be_columns(record.fields):
        record = replace(record, warnings=(*record.warnings, _MAY_BE_COLUMNS))
    fields = layouts.with_our_keys(record.fields)
    return record if fields is record.fields else replace(record, fields=fields)


def to_document(record: Record, splitter: Splitter) -> Document:
    """Check a record and split its text, or raise an `InputError` that names its origin."""
    try:
        if record.error is not None:
            raise InputError(record.error)
        return _document(record, splitter)
    except InputError as error:
        raise InputError(f"{record.origin}: {error}" if record.origin else str(error)) from None


def without_keys(record: Record, keys: Collection[str]) -> Record:
    """What a prediction may not use is not even read, so it cannot be a reason to refuse one."""
    kept = {key: value for key, value in record.fields.items() if normal_key(key) not in keys}
    return replace(record, fields=kept)


def with_budget(record: Record, budget: Budget) -> Record:
    """The record with this budget, unless it has one of its own."""
    if budget.tokenizer is not None:
        record = replace(record, tokenizer=budget.tokenizer)
    if not budget:
        return record
    keys = {normal_key(key) for key, value in record.fields.items() if value is not None}
    if not keys.isdisjoint(BUDGET_KEYS) or keys.isdisjoint((*TEXT_KEYS, "documents")):
        return record
    if not keys.isdisjoint(LENIENT_BUDGET_KEYS) and read_budget(
        Fields(record.fields), record.tokenizer
    ):
        return record
    return replace(record, fields={**record.fields, **budget.as_record()})


def to_record(document: Document) -> dict[str, Any]:
    """The fields from which `to_document` gives this document again, without splitting."""
    record: dict[str, Any] = {"id": document.id}
    if document.members:
        record["documents"] = list(map(to_record, document.members))
    else:
        record |= {"text": document.text, "offsets": [list(span) for span in document.spans]}
        if document.parts:
            record["parts"] = [record_parts.write_part(part) for part in document.parts]
        if document.markup:
            record["markup"] = [list(span) for span in document.markup]
    for key in ("title", "query"):
        if value := getattr(document, key):
            record[key] = value
    if document.references:
        record["references"] = [list(reference) for reference in document.references]
    if document.labels is not None:
        record["labels"] = [int(label) if label in (0, 1) else label for label in document.labels]
    if document.language:
        record["language"] = document.language
    for key in ("related", "entity_names", "warnings"):
        if values := getattr(document, key):
            record[key] = list(values)
    return record | document.budget.as_record()


def _document(record: Record, splitter: Splitter) -> Document:
    fields = Fields(record.fields, record.warnings)
    if language := _language(fields):
        splitter = splitter.for_language(language)
    members = _members(fields, splitter, language)
    split = read_text(fields, splitter) if members is None else joined(members)
    return Document(
        id=record.id,
        text=split.text,
        spans=tuple(split.spans),
        markup=split.markup,
        parts=split.parts,
        title=_lenient_text(fields, "title"),
        keywords=read_keyword_count(fields),
        query=_lenient_text(fields, "query").strip(),
        members=members or (),
        is_extracted=record.is_extracted,
        references=read_references(fields, splitter),
        labels=read_labels(fields, len(split.spans)),
        related=tuple(fields.joined(item, "related") for item in fields.items("related")),
        entity_names=tuple(fields.strings("entity_names")),
        budget=read_budget(fields, record.tokenizer),
        language=language or _chosen_language(splitter),
        origin=record.origin,
        warnings=tuple(dict.fromkeys(fields.warnings)),
    )


def _chosen_language(splitter: Splitter) -> str | None:
    """English is only the splitter's default, which says nothing of the text."""
    code = language_code(getattr(splitter, "language", None))
    return None if code == "en" else code


def _language(fields: Fields) -> str | None:
    value = fields.values.get("language", "")
    code = language_code(value)
    if code is None and value != "":
        fields.warnings.append(
            f"'language' holds {show(value)}, and was ignored; "
            "give a two-letter code, such as en or de"
        )
    return code


def _lenient_text(fields: Fields, key: str) -> str:
    value = fields.values.get(key, "")
    if type(value) in (int, float):  # A spreadsheet makes a number of "1984".
        return str(value)
    if not isinstance(value, str):
        fields.warnings.append(f"'{key}' was not used, since it holds {show(value)}")
        return ""
    return SURROGATE.sub("\ufffd", value)


def _members(
    fields: Fields, splitter: Splitter, language: str | None
) -> tuple[Document, ...] | None:
    """The record's `documents`, or None if it is no cluster. One that is bad gives a warning."""
    if "documents" not in fields.values:
        return None
    items = fields.values["documents"]
    if key := next((key for key in TEXT_KEYS if is_prose(fields.values.get(key))), None):
        fields.warnings.append(f"'documents' was not used, since the text is under '{key}'")
        return None
    if not is_list(items):
        raise InputError(f"'documents' holds {show(items)}; give a list of texts or of records")
    documents, problems = [], []
    for index, item in enumerate(items):
        try:
            document = to_document(member_record(item, index), splitter)
        except InputError as error:
            problems.append(str(error))
            continue
        own_id = index if document.id == f"documents[{index}]" else document.id
        documents.append(replace(document, id=own_id, language=document.language or language))
    if problems and not documents:
        raise InputError(problems[0])
    fields.warnings += [f"left out {problem}" for problem in problems]
    return distinct_members(documents, fields.warnings)


def member_record(item: Any, index: int) -> Record:
    """Only what describes the document is kept: the rest is for the cluster to say."""
    if not isinstance(item, Record):
        item = {"text": item} if isinstance(item, str) else item
        item = {"sentences": item} if is_list(item) else item
        item = json_record(item, origin=f"documents[{index}]", default_id=f"documents[{index}]")
    return without_keys(item, _NOT_FOR_MEMBERS)
