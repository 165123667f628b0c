"""Give each document the texts of the others in its group, as `related`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.records import Record, normal_key
from allennlp_extractive.text.document import Document


def group_under(key: str, record: Record) -> str | None:
    """The record's value for this key or column, or None if it has none."""
    value = {normal_key(name): value for name, value in record.fields.items()}.get(normal_key(key))
    if isinstance(value, (dict, list, tuple)):
        raise InputError(f"{record.origin}: '{key}' holds several values; give one to group by")
    return None if value in (None, "") else str(value)


def folder_of(record: Record) -> str:
    """The folder of the record's file, which may lie within a tar archive."""
    return str(PurePath(record.origin).parent)


def with_related(grouped: Sequence[tuple[Document, str | None]]) -> Iterator[Document]:
    """The documents in order, each with its group's other distinct texts added to `related`."""
    texts: dict[str | None, dict[str, None]] = defaultdict(dict)
    for document, group in grouped:
        if group is not None and not document.is_empty:
            texts[group][document.text] = None
    for group, members in texts.items():
        # Half, because JSON's escapes and the offsets must fit into the record too.
        if sum(map(len, members)) > limits.MAX_RECORD // 2:
            raise InputError(
                f"the group {group!r} has over {limits.MAX_RECORD // 2:,} characters, which each "
                "of its records would repeat; divide it into smaller groups"
            )
    for document, group in grouped:
        others = (text for text in texts[group] if text != document.text)
        yield replace(document, related=tuple(dict.fromkeys([*document.related, *others])))
