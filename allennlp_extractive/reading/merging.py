"""Make one record of many, for one summary of them all."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.record_fields import Fields, is_list
from allennlp_extractive.reading.record_keys import choose_text
from allennlp_extractive.reading.records import Record, member_record

MERGED_ID = "merged"


def merged(records: Sequence[Record]) -> Record:
    """A record that is a cluster itself gives each of its documents."""
    return Record({"documents": [m for record in records for m in _members(record)]}, "", MERGED_ID)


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
