"""What a format finds in a file, and the record that is made of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source
from allennlp_extractive.text.parts import Kind, Part

SENTENCE_END = re.compile(r"[.!?…。！？।؟][\"'”’»」』)\]]*$")

BIBLIOGRAPHY = re.compile(
    r"(?:[\dIVX]{1,4}\.? )?(?:references(?: cited| and notes)?|bibliography|works cited"
    r"|literature cited|further reading|external links|literatur(?:verzeichnis)?|einzelnachweise"
    r"|weblinks|références|bibliographie|referencias|bibliograf[ií]a|referências|参考文献"
    r"|список литературы|литература):?",
    re.I,
)
"""The whole of a heading over a list of references."""

CAPTION = re.compile(
    r"(?:fig(?:ure|ura|\.)|tab(?:le|elle|leau|la)|abb(?:ildung|\.)|listing|algorithm|exhibit) ?"
    r"[A-Z]?[\dIVX]{1,4}(?:[.-]\d{1,3})*(?::|\.(?!\d)| [-–—|])|图注[:：]|[图表図] ?\d+[ :：]",
    re.I,
)
"""The start of a caption. "Table 2 shows" starts none."""

# Soft hyphens, zero-width spaces and control characters split words without showing.
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ufffe\uffff]")


@dataclass(slots=True)
class Block:
    """A part with its text, before it has a place in the document.

    `joint` is what stands between it and the block before, if a sentence may run on from there.
    """

    text: str
    kind: Kind = Kind.PARAGRAPH
    page: int | None = None
    speaker: str | None = None
    time: float | None = None
    joint: str | None = None


def clean(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join(_UNSEEN.sub("", text).split())


def mark_references(blocks: Iterable[Block]) -> Iterator[Block]:
    """What stands under a heading such as "References", up to the next heading, is references."""
    is_within = False
    for block in blocks:
        if block.kind is Kind.HEADING:
            is_within = BIBLIOGRAPHY.fullmatch(block.text) is not None
        elif block.kind is Kind.PARAGRAPH and BIBLIOGRAPHY.fullmatch(block.text):
            block, is_within = replace(block, kind=Kind.HEADING), True
        elif is_within and block.kind.is_prose:
            block = replace(block, kind=Kind.REFERENCE)
        yield block


def extracted_record(
    blocks: Iterable[Block], source: Source, *, title: str = "", warnings: Sequence[str] = ()
) -> Record:
    """The blocks as one text, with a blank line between them, and a part for each."""
    pieces: list[str] = []
    parts, length = [], 0
    for block in blocks:
        if not block.text:
            continue
        continues = bool(pieces) and block.joint is not None
        gap = (block.joint or "") if continues else "\n\n" * bool(pieces)
        start = length + len(gap)
        length = start + len(block.text)
        if length > limits.MAX_DOCUMENT:
            raise InputError(limits.too_large("the text in the file", limits.MAX_DOCUMENT))
        pieces += gap, block.text
        place = {"page": block.page, "speaker": block.speaker, "time": block.time}
        parts.append(Part((start, length), block.kind, continues=continues, **place))  # type: ignore[arg-type]
    fields = {"text": "".join(pieces), "parts": parts, "title": clean(title) or None}
    return Record(fields, source.origin, source.name, warnings=tuple(warnings), is_extracted=True)


def whole_file(source: Source) -> bytes:
    """The bytes of a format that cannot be streamed, after any decompression."""
    content = source.binary.read(limits.MAX_FILE + 1)
    if len(content) > limits.MAX_FILE:
        raise InputError(
            f"the file is over the limit of {limits.MAX_FILE:,} bytes; divide it, or save its text"
        )
    return content
