"""Tell the line breaks that end a sentence from those that only wrap it."""

import re
from itertools import pairwise
from statistics import median

from allennlp_extractive.text.document import Span, is_blank
from allennlp_extractive.text.splitting_languages import Language

SCRIPT_STOPS = "。！？｡．।॥؟۔։።፧။។᠃།\u037e"
"""Stops that need no space after them and never mark an abbreviation."""

PARAGRAPH_BREAK = "\u2029"

_WIDEST_WRAP = 135
_NARROWEST_WRAP = 25

# The line breaks of str.splitlines.
_LINE = re.compile(r"([^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*)(?:\r\n|.|\Z)", re.DOTALL)
_ITEM = re.compile(r"[•◦▪‣●■]|(?:[-*+–]|#{1,6}|\(?\d{1,2}[.)]|\(?[a-z]\))\s")
_FINISHED = re.compile(rf"[.!?…:{SCRIPT_STOPS}][\"'”’“»«)\]」』 ]*\Z")
_LAST_WORD = re.compile(r"[^\W\d_]{4,}\.(?!\S)")
# Not "iPhone", "example.org" or "https://", which can open a line of their own.
_PLAIN_WORD = re.compile(r"[> ]*[(\"“*_\[]{0,2}([^\W\d_]+)(?![\w@]|[.:][\w/])")


def split_lines(text: str) -> list[Span]:
    """Each line that is not blank, without the white space around it."""
    return [span for span, _ in _lines(text)]


def unwrapped_lines(text: str, language: Language, *, cased: bool) -> list[Span]:
    """The lines, with those of a hard-wrapped passage joined into one span.

    A break is a wrap if the words around it show that the sentence goes on. Where that is common,
    it gives the width of the text, and any other break after a full line is a wrap too.
    """
    lines = _lines(text)
    breaks = {
        index: (text[slice(*above)], text[below[0] : min(below[1], below[0] + 40)])
        for index, ((above, _), (below, adjacent)) in enumerate(pairwise(lines), 1)
        if adjacent and text[above[0]] != "#" and not _ITEM.match(text, below[0])
    }
    unfinished = {i: pair for i, pair in breaks.items() if not _FINISHED.search(pair[0][-6:])}
    # Among whole paragraphs, a line that ends in a comma is a caption or a lead-in, not a wrap.
    narrow = 10 * sum(end - start > _WIDEST_WRAP for (start, end), _ in lines) <= len(lines)
    wraps = {
        index
        for index, (above, below) in unfinished.items()
        if (len(above) >= _NARROWEST_WRAP or len(above.split()) >= 3)
        and (
            (cased and _starts_small(below))
            or (narrow and (_needs_more(above, language) or _spills_over(above, below, cased)))
        )
    }
    if wraps and 4 * len(wraps) >= len(unfinished):
        width = median(len(breaks[i][0]) for i in wraps)
    elif lines and _FINISHED.search(text[slice(*lines[-1][0])][-6:]):
        width = _even_width([len(above) for above, _ in breaks.values()], len(unfinished))
    else:
        width = 0
    if narrow and 0 < width <= _WIDEST_WRAP:
        for index, (above, below) in breaks.items():
            next_word = min(len(below.split()[0]), 15)
            if len(above) + 1 + next_word >= 0.9 * width and len(above) <= 1.3 * width:
                wraps.add(index)

    joined: list[Span] = []
    for index, (span, _) in enumerate(lines):
        joined.append((joined.pop()[0], span[1]) if index in wraps else span)
    return joined


def _lines(text: str) -> list[tuple[Span, bool]]:
    """Each line that is not blank, and whether another stands directly above it."""
    lines = []
    adjacent = False
    for match in _LINE.finditer(text):
        line = match[1].lstrip()
        if is_blank(line):
            adjacent = False
            continue
        start = match.end(1) - len(line)
        lines.append(((start, start + len(line.rstrip())), adjacent))
        adjacent = not match[0].endswith(PARAGRAPH_BREAK)
    return lines


def _starts_small(line: str) -> bool:
    word = _PLAIN_WORD.match(line)
    return word is not None and word[1].islower()


def _needs_more(line: str, language: Language) -> bool:
    last = line.rsplit(None, 1)[-1]
    return last.endswith(",") or (last.lower() if line.isupper() else last) in language.unfinished


def _spills_over(above: str, below: str, cased: bool) -> bool:
    """Where case says nothing: a long line, and then one word that ends a sentence."""
    one_case = not cased or (above.isupper() and below.isupper())
    return one_case and len(above) >= 2 * _NARROWEST_WRAP and bool(_LAST_WORD.match(below))


def _even_width(lengths: list[int], unfinished: int) -> float:
    """The width of a text whose lines mostly stop unpunctuated at about one column, or else 0."""
    if len(lengths) < 3 or 2 * unfinished <= len(lengths):
        return 0
    width = median(lengths)
    even = sum(abs(length - width) <= 0.12 * width for length in lengths)
    return width if width >= _NARROWEST_WRAP and even >= 0.75 * len(lengths) else 0
