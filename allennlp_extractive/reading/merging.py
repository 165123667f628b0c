"""Make one record of many, for one summary of them all."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.record_fields import Fields, is_list, present
from allennlp_extractive.reading.record_keys import choose_text
from allennlp_extractive.reading.records import Record, member_record
from allennlp_extractive.text.budget import LIMIT_KEYS

MERGED_ID = "merged"


def merged(records: Sequence[Record]) -> Record:
    """A record that is a cluster itself gives each of its documents.

    The records' own question and limits hold if all that have one agree.
    """
    fields: dict[str, Any] = {"documents": [m for record in records for m in _members(record)]}
    own, warnings = [present(record.fields) for record in records], []
    for key in ("query", *LIMIT_KEYS):
        values = [one[key] for one in own if one.get(key, "") != ""]
        if any(value != values[0] for value in values):
            warnings.append(f"the merged records differ in '{key}', so none of theirs was used")
        elif values:
            fields[key] = values[0]
    return Record(fields, "", MERGED_ID, warnings=tuple(warnings))


def is_unreadable(record: Record) -> bool:
    """Whether the record or one of its documents has an error, or no text under any key."""
    try:
        for member in _members(record):
            fields = Fields(member.fields)
            if member.error is not None:
                return True
            if key := choose_text(fields.values, fields.given)[0]:
                fields.joined(fields.values[key], key)
    except InputError:
        return True
    return False


def _members(record: Record) -> Iterator[Record]:
    documents = Fields(record.fields).values.get("documents")
    if record.error is not None or not is_list(documents):
        yield record
        return
    for index, item in enumerate(documents):  # type: ignore[arg-type]
        member = member_record(item, index)
        origin = f"{record.origin}, {member.origin}"
        yield replace(member, origin=origin, default_id=f"{record.id}:{index}")
