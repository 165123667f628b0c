"""Tell what each paragraph of a PDF is, and join those that go on in another column or page."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from allennlp_extractive.reading.formats import _pdf_layout as layout
from allennlp_extractive.reading.formats._blocks import (
    BIBLIOGRAPHY,
    CAPTION,
    SENTENCE_END,
    Block,
    clean,
    mark_references,
)
from allennlp_extractive.reading.formats._pdf_lines import Line
from allennlp_extractive.text.parts import Kind

_SECTION = re.compile(r"(?:\d{1,2}|[A-Z]|[IVX]{1,4})(?:\.\d{1,2})*\.? [^\Wa-z\d]")
_LEADER = re.compile(r"(?:\. ?){5}")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_ORDINARY_WORD = re.compile(r"[^\W\d_]{3,}")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_LARGER, _SMALLER = 1.12, 0.93
"""Sizes of type, relative to that of the body, that a reader takes for a heading or a note."""
_HEADING_LENGTH = 150
_PROSE_LENGTH = 100
"""Characters. A shorter paragraph needs a full stop or a bullet to count as prose."""
_FLOATS = 200
"""The most notes, captions and rows of a table that may interrupt a sentence."""


@dataclass(slots=True)
class _Paragraph:
    lines: list[Line]
    block: Block


def document_blocks(pages: list[list[Line]]) -> list[Block]:
    pages = layout.without_running_heads(pages)
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page):
        sizes[line.font.size] += len(line.text)
    body_size = sizes.most_common(1)[0][0]
    lines = [line for page in pages for line in page]
    is_typed = sum(line.font.is_monospaced for line in lines) > 0.9 * len(lines)
    words = Counter(word.lower() for line in lines for word in _WORD.findall(line.text))
    flows = [flow for page in pages for flow in layout.flows(page)]
    pitches = layout.usual_pitches(flows)
    found = []
    for flow in flows:
        for group in layout.paragraphs(flow, pitches):
            kind = _kind(group, text := _text(group, words), body_size, is_typed=is_typed)
            if kind is Kind.LIST_ITEM and (bullet := layout.BULLET.match(text)):
                text = text[bullet.end() :].lstrip()
            if text:
                found.append(_Paragraph(group, Block(text, kind, page=group[0].page)))
    _mark_footnotes(found, pages, body_size)
    blocks = list(_continued(found, words))
    _mark_fragments(blocks)
    return list(mark_references(_with_formulas(blocks)))


def _join(text: str, following: str, words: Counter[str]) -> tuple[str, str]:
    """The end of a line as it reads before the next, and what stands between them."""
    if text.endswith("\xad"):
        return text[:-1], ""
    if _UNSPACED.match(text[-1]) and _UNSPACED.match(following):
        return text, ""
    if not text.endswith(("-", "‐")) or not text[-2:-1].isalnum():
        return text, "" if text.endswith(("—", "/")) and text[-2:-1] != " " else " "
    head, tail = _WORD.findall(text[-40:-1].lower())[-1:], _WORD.match(following.lower())
    if not head or not tail or not text[-2].isalpha():
        return text, ""
    # The document's own spelling elsewhere tells "well-known" from "sum-mary".
    closed, hyphenated = words[head[0] + tail[0]], words[f"{head[0]}-{tail[0]}"]
    if closed or hyphenated:
        return text[:-1] if closed >= hyphenated else text, ""
    if tail[0] in ("and", "or", "und", "oder"):  # "pre- and post-war"
        return text, " "
    are_words = all(len(half) > 3 and words[half] > 1 for half in (head[0], tail[0]))
    is_compound = are_words or following[0].isupper() != text[-2].isupper()
    return text if is_compound else text[:-1], ""


def _text(lines: list[Line], words: Counter[str]) -> str:
    pieces = [lines[0].text]
    for line in lines[1:]:
        pieces[-1:] = *_join(pieces[-1], line.text, words), line.text
    return clean("".join(pieces))


def _kind(lines: list[Line], text: str, body_size: float, *, is_typed: bool) -> Kind:
    first = lines[0]
    if _LEADER.search(text):
        return Kind.BOILERPLATE
    if CAPTION.match(text):
        return Kind.CAPTION
    if BIBLIOGRAPHY.fullmatch(text):
        return Kind.HEADING
    if not is_typed and all(line.font.is_monospaced and line.is_uniform for line in lines):
        return Kind.CODE
    if layout.BULLET.match(text):
        return Kind.LIST_ITEM
    visible = text.replace(" ", "")
    is_wordy = sum(map(len, _ORDINARY_WORD.findall(text))) > len(visible) / 2
    if sum(line.cells > 2 for line in lines) > len(lines) / 2:
        return Kind.TABLE
    if len(text) < _HEADING_LENGTH and is_wordy and not text.endswith((".", ",", ";", "。")):
        is_bold = all(line.font.is_bold and line.is_uniform for line in lines)
        is_numbered = len(lines) == 1 and len(text) < _PROSE_LENGTH / 2 and _SECTION.match(text)
        if is_bold or is_numbered or first.font.size > _LARGER * body_size:
            return Kind.HEADING
    if not is_wordy and not SENTENCE_END.search(text):
        return Kind.TABLE
    return Kind.LIST_ITEM if layout.NUMBERED.match(text) else Kind.PARAGRAPH


def _mark_footnotes(found: list[_Paragraph], pages: list[list[Line]], body_size: float) -> None:
    """Small type is a note if there is text of the body above it in its column, and none below."""
    small = _SMALLER * body_size
    for paragraph in found:
        first = paragraph.lines[0]
        if paragraph.block.kind.is_prose and first.font.size < small:
            heights = [
                line.y
                for line in pages[first.page - 1]
                if line.font.size >= small and line.left < first.right and first.left < line.right
            ]
            if heights and max(heights) < first.y:
                paragraph.block.kind = Kind.FOOTNOTE


def _continued(found: list[_Paragraph], words: Counter[str]) -> Iterator[Block]:
    """The blocks, with what interrupts a sentence moved to after its paragraph."""
    open_ended: _Paragraph | None = None
    held: list[Block] = []
    for paragraph in found:
        block = paragraph.block
        if open_ended and _goes_on(open_ended, paragraph):
            last = open_ended.block
            last.text, block.joint = _join(last.text, block.text, words)
            block.kind = last.kind
        elif open_ended and len(held) < _FLOATS and _may_interrupt(paragraph, open_ended):
            held.append(block)
            continue
        else:
            yield from held
            held = []
        yield block
        is_long = block.joint is not None or len(block.text) > _PROSE_LENGTH / 3
        is_open = block.kind.is_prose and is_long and not SENTENCE_END.search(block.text)
        open_ended = paragraph if is_open and not block.text.endswith(":") else None
    yield from held


def _goes_on(last: _Paragraph, paragraph: _Paragraph) -> bool:
    end, start = last.lines[-1], paragraph.lines[0]
    if paragraph.block.kind is not Kind.PARAGRAPH or abs(end.font.size - start.font.size) > 0.5:
        return False
    if _is_fragment(paragraph.block):
        return False
    is_elsewhere = start.page != end.page or start.y < end.y
    widest = max(line.right - line.left for line in (*last.lines, *paragraph.lines))
    is_full = end.right - end.left > 0.8 * widest
    return start.text[0].islower() or (is_full and (is_elsewhere or len(last.lines) > 1))


def _may_interrupt(paragraph: _Paragraph, last: _Paragraph) -> bool:
    block, first, end = paragraph.block, paragraph.lines[0], last.lines[-1]
    if block.kind in (Kind.FOOTNOTE, Kind.CAPTION):
        return True
    is_elsewhere = first.page != end.page or first.y < end.y
    is_small = first.font.size < _SMALLER * end.font.size
    return is_elsewhere and (block.kind is Kind.TABLE or is_small or _is_fragment(block))


def _is_fragment(block: Block) -> bool:
    has_end = SENTENCE_END.search(block.text) or block.text.endswith(":")
    return block.kind is Kind.PARAGRAPH and len(block.text) < _PROSE_LENGTH / 2 and not has_end


def _mark_fragments(blocks: list[Block]) -> None:
    """Lines without a full stop are names and addresses above the first prose, and labels below."""
    has_prose = False
    for block, following in zip(blocks, [*blocks[1:], Block("")], strict=True):
        if block.kind is not Kind.PARAGRAPH or {block.joint, following.joint} != {None}:
            has_prose |= block.kind is Kind.PARAGRAPH
        elif (
            not has_prose
            and block.page == 1
            and not re.search(r"[a-z]{3}\. |[.!?。:]\W*$", block.text)
        ):
            block.kind = Kind.BYLINE
        elif _is_fragment(block):
            block.kind = Kind.CAPTION
        else:
            has_prose = True


def _with_formulas(blocks: list[Block]) -> Iterator[Block]:
    """A formula is drawn as many scraps, above and below one another. Each run becomes one part."""

    def page_if_scrap(block: Block) -> int | None:
        is_label = block.kind in (Kind.TABLE, Kind.CAPTION, Kind.FOOTNOTE)
        is_scrap = is_label and len(block.text) < _PROSE_LENGTH / 2
        is_other = CAPTION.match(block.text) or SENTENCE_END.search(block.text)
        return block.page if is_scrap and not is_other else None

    for page, group in groupby(blocks, page_if_scrap):
        run = list(group)
        text = " ".join(block.text for block in run) if page else ""
        if any(unicodedata.category(character) == "Sm" for character in text):
            yield Block(text, Kind.FORMULA, page=page)
        else:
            yield from run
