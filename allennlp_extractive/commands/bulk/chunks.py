"""Deal a stream of records into the pieces of work that are summarized and saved as one."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from allennlp_extractive.reading.records import Record

_FIRST_SIZE = 8
_FULL_SIZE = 128
_MAX_CHARACTERS = 1_000_000
_MAX_DEPTH = 100


@dataclass
class Chunk:
    """Consecutive records, with a checksum of all that their results depend on."""

    records: list[Record] = field(default_factory=list)
    checksum: int = 0
    is_lone_record: bool = False
    """Whether the whole input is one record."""
    is_first: bool = False

    @property
    def place(self) -> str:
        first, last = self.records[0].origin, self.records[-1].origin
        return first if first == last else f"{first} to {last}"


def make_chunks(records: Iterable[Record]) -> Iterator[Chunk]:
    """The cuts depend on the records alone, so that every run forms the same batches.

    Chunks start small, for early results and to share out a short input. They grow until sorting
    one by length saves most of the padding.
    """
    chunk, size, characters = Chunk(is_first=True), _FIRST_SIZE, 0
    count = 0
    for record in map(_shallow, records):
        if len(chunk.records) == size or characters > _MAX_CHARACTERS:
            yield chunk
            chunk, size, characters = Chunk(), min(2 * size, _FULL_SIZE), 0
        content = repr((record.fields, record.default_id, record.error, record.warnings))
        chunk.records.append(record)
        chunk.checksum = zlib.crc32(content.encode(), chunk.checksum)
        characters += len(content)
        count += 1
    if count:
        yield replace(chunk, is_lone_record=count == 1)


def _shallow(record: Record) -> Record:
    """JSON can nest more deeply than pickle, which carries a record to its worker."""
    level: list[Any] = list(record.fields.values())
    for _ in range(_MAX_DEPTH):
        nested = [value for value in level if isinstance(value, (dict, list))]
        if not nested:
            return record
        level = [x for value in nested for x in (value.values() if type(value) is dict else value)]
    problem = f"a value is nested over {_MAX_DEPTH} deep; remove it"
    return Record({"id": record.id}, record.origin, record.default_id, problem)
