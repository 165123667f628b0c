"""The parts of a document: its paragraphs, headings, captions and so on."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum


class Kind(str, Enum):
    """What a part is. Records and the output hold the `value`."""

    PARAGRAPH = "paragraph"
    LIST_ITEM = "list_item"
    HEADING = "heading"
    BYLINE = "byline"
    CAPTION = "caption"
    CODE = "code"
    TABLE = "table"
    FORMULA = "formula"
    RULE = "rule"
    FOOTNOTE = "footnote"
    REFERENCE = "reference"
    QUOTED_REPLY = "quoted_reply"
    BOILERPLATE = "boilerplate"

    @property
    def is_prose(self) -> bool:
        """Whether a summary may draw on it. The other kinds only inform one."""
        return self in PROSE


PROSE = (Kind.PARAGRAPH, Kind.LIST_ITEM)


@dataclass(frozen=True, slots=True)
class Part:
    """A stretch of a document's text. Parts are in order and do not overlap, but may leave gaps.

    # Parameters

    span : `tuple[int, int]`
    kind : `Kind`
    document : `str | int`, optional
        The id of the document that it came from, where several were joined.
    page : `int`, optional
        Counted from 1 in the file, whatever number is printed on the page.
    speaker : `str`, optional
    time : `float`, optional
        Seconds from the start of the recording.
    continues : `bool`
        A sentence may run into this part from the one before: a paragraph goes on over a page,
        or speech goes on in the next subtitle. No sentence crosses any other border.
    """

    span: tuple[int, int]
    kind: Kind = Kind.PARAGRAPH
    document: str | int | None = None
    page: int | None = None
    speaker: str | None = None
    time: float | None = None
    continues: bool = False


def parts_of(spans: Sequence[tuple[int, int]], parts: Sequence[Part]) -> list[Part | None]:
    """For each sentence, the first part that it overlaps, if any. Takes one pass over both."""
    if not parts:
        return [None] * len(spans)
    found: list[Part | None] = []
    index = 0
    for start, end in spans:
        while index < len(parts) and parts[index].span[1] <= start:
            index += 1
        found.append(parts[index] if index < len(parts) and parts[index].span[0] < end else None)
    return found
