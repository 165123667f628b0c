"""Give each document the texts of the others in its group, as `related`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.records import (
    LABEL_KEYS,
    REFERENCE_KEYS,
    Record,
    normal_key,
    to_document,
    without_keys,
)
from allennlp_extractive.reading.sizes import size_checked
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.splitters import LineSplitter

_Texts = dict[str | None, dict[str, None]]
"""The distinct texts of each group, in order."""


def group_under(key: str, record: Record) -> str | None:
    """The record's value for this key or column, or None if it has none."""
    value = {normal_key(name): value for name, value in record.fields.items()}.get(normal_key(key))
    if isinstance(value, (dict, list, tuple)):
        raise InputError(f"{record.origin}: '{key}' holds several values; give one to group by")
    return None if value in (None, "") else str(value)


def folder_of(record: Record) -> str:
    """The folder of the record's file, which may lie within a tar archive."""
    return str(PurePath(record.origin).parent)


def related_records(records: Iterable[Record], key: str | None = None) -> Iterator[Record]:
    """The records in order, grouped by a key or else by folder, with `related` filled.

    All are read first. A text is held once, however many records have it as related.
    """
    held = [_with_group(record, key) for record in records]
    if key is not None and all(group is None and not record.error for record, group in held):
        raise InputError(f"no record has the key {key!r} to group by; check its name")
    grouped = [(_unsplit(record), group) for record, group in held]
    texts = _texts(grouped)
    _check_sizes(texts, limits.MAX_RECORD, "")
    for (record, _), (document, group) in zip(held, grouped, strict=True):
        if document is not None and group is not None:
            fields = without_keys(record, ["related"]).fields
            record = replace(record, fields={**fields, "related": _others(document, texts[group])})
        yield record


def with_related(grouped: Sequence[tuple[Document, str | None]]) -> Iterator[Document]:
    """As `related_records`, for documents that will each be stored with all that it relates to."""
    texts = _texts(grouped)
    # Half, because JSON's escapes and the offsets must fit into the record too.
    _check_sizes(texts, limits.MAX_RECORD // 2, ", which each of its records would repeat")
    for document, group in grouped:
        yield replace(document, related=_others(document, texts[group]))


def _with_group(record: Record, key: str | None) -> tuple[Record, str | None]:
    try:
        return record, folder_of(record) if key is None else group_under(key, record)
    except InputError as error:
        problem = str(error).removeprefix(f"{record.origin}: ")
        return replace(record, error=record.error or problem), None


def _unsplit(record: Record) -> Document | None:
    """None for a bad record, which is reported when its turn comes."""
    with suppress(InputError):
        bare = without_keys(size_checked(record), REFERENCE_KEYS | LABEL_KEYS)
        return to_document(bare, LineSplitter())
    return None


def _texts(grouped: Iterable[tuple[Document | None, str | None]]) -> _Texts:
    texts: _Texts = defaultdict(dict)
    for document, group in grouped:
        if group is not None and document is not None and not document.is_empty:
            texts[group][document.text] = None
    return texts


def _check_sizes(texts: _Texts, limit: int, reason: str) -> None:
    for group, members in texts.items():
        if sum(map(len, members)) > limit:
            raise InputError(
                f"the group {group!r} has over {limit:,} characters{reason}; "
                "divide it into smaller groups"
            )


def _others(document: Document, members: Iterable[str]) -> tuple[str, ...]:
    others = (text for text in members if text != document.text)
    return tuple(dict.fromkeys([*document.related, *others]))
