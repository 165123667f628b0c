"""The blocks of a tidy element tree: the HTML of mammoth, or the XML of trafilatura."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from allennlp_extractive.reading.formats._blocks import CAPTION, SENTENCE_END, Block, clean
from allennlp_extractive.text.parts import Kind
from allennlp_extractive.text.punctuation import is_finished

_KINDS = {
    **dict.fromkeys(("head", "h1", "h2", "h3", "h4", "h5", "h6"), Kind.HEADING),
    **dict.fromkeys(("item", "li"), Kind.LIST_ITEM),
    **dict.fromkeys(("code", "pre"), Kind.CODE),
    "figcaption": Kind.CAPTION,
    "address": Kind.BYLINE,
    "cite": Kind.REFERENCE,
    "aside": Kind.FOOTNOTE,
    "nav": Kind.BOILERPLATE,
}
_CONTAINERS = ("p", "div", "quote", "blockquote", "list", "ul", "ol", "table", "cell", "td", "th")
_ROWS = ("row", "tr")
_LINE_BREAKS = ("lb", "br")
_LINE_BREAK = "\u2028"
_PARAGRAPH_BREAK = re.compile(rf"{_LINE_BREAK}\s*{_LINE_BREAK}")
_PROSE_CELL = 12
"""Words in a cell that ends in a stop, from which its table only lays out prose."""
_LONG_CELL = 200
"""Characters, from which a cell with a stop anywhere is that too."""


def tree_blocks(element: Element, kind: Kind = Kind.PARAGRAPH) -> Iterator[Block]:
    """A block for each run of text in the element. The innermost tag with a kind gives its own."""
    if element.get("rend") == "pre":
        kind = Kind.CODE
    elif kind.is_prose:
        kind = _KINDS.get(element.tag, kind)
    if kind is Kind.CODE:
        yield Block("\n".join(filter(None, map(clean, _text(element).splitlines()))), kind)
        return
    if element.tag in _ROWS:
        cells = [clean(_text(cell, between=" ")) for cell in element]
        if not any(map(_is_prose, cells)):
            yield Block(" | ".join(filter(None, cells)), Kind.TABLE)
            return
    run = [element.text or ""]
    for child in element:
        if any(map(_is_block, child.iter())):
            yield from _paragraphs("".join(run), kind)
            yield from tree_blocks(child, kind)
            run = []
        else:
            run.append(_text(child))
        run.append(child.tail or "")
    yield from _paragraphs("".join(run), kind)


def _is_prose(cell: str) -> bool:
    if len(cell) > _LONG_CELL:
        return SENTENCE_END.search(cell) is not None
    return cell.count(" ") + 1 >= _PROSE_CELL and is_finished(cell)


def _is_block(element: Element) -> bool:
    return element.tag in _KINDS or element.tag in _CONTAINERS or element.tag in _ROWS


def _text(element: Element, between: str = "") -> str:
    pieces = [_LINE_BREAK * (element.tag in _LINE_BREAKS), element.text or ""]
    for child in element:
        gap = between * _is_block(child)
        pieces += gap, _text(child, between), gap, child.tail or ""
    return "".join(pieces)


def _paragraphs(run: str, kind: Kind) -> Iterator[Block]:
    """Two line breaks end a paragraph. One ends it unless a sentence plainly goes on."""
    for paragraph in _PARAGRAPH_BREAK.split(run):
        for number, line in enumerate(filter(None, map(clean, paragraph.split(_LINE_BREAK)))):
            joint = "\n" if number else None  # The splitter knows hard-wrapped lines.
            yield Block(line, _unmarked(line) if kind is Kind.PARAGRAPH else kind, joint=joint)


def _unmarked(line: str) -> Kind:
    """Captions and code are often written as plain paragraphs."""
    if CAPTION.match(line):
        return Kind.CAPTION
    return Kind.CODE if line.endswith(("{", "}", "};", "();")) else Kind.PARAGRAPH
