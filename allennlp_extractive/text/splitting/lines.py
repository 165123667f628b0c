"""Tell the line breaks that end a sentence from those that only wrap it."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from allennlp_extractive.text.document import Span, is_blank
from allennlp_extractive.text.punctuation import SCRIPT_STOPS
from allennlp_extractive.text.splitting.languages import Language
from allennlp_extractive.text.splitting.marks import INVISIBLE, WINDOW

PARAGRAPH_BREAK = "\u2029"

_WIDEST_WRAP = 135
"""Columns. Wide printers had 132; a longer line is a paragraph."""
_NARROWEST_WRAP = 25
"""Columns, as in a newspaper. A shorter line is wrapped only if it has `_FEWEST_WORDS`."""
_FEWEST_WORDS = 3
_MOST_PARAGRAPH_LINES = 0.1
"""The share of lines wider than any wrap (tables, addresses) that a wrapped text may have."""
_FEWEST_SURE_WRAPS = 0.25
"""The share of unpunctuated breaks that must be sure wraps for these to give the text's width."""
_FULL_LINE = 0.9
"""A line is full if the next word would take it past this share of the usual width."""
_OVERFULL_LINE = 1.3
"""Proportional type varies in characters a line, but a line this much wider was not wrapped."""
_LONGEST_WORD = 15
"""A longer one, such as an address, would make any line above it look full."""
_EVEN_TOLERANCE = 0.12
"""Wrapped lines differ from their median by about a word: 8 columns in 70."""
_FEWEST_EVEN = 0.75
"""The share of lines that must be so even; the others end paragraphs."""
_FEWEST_BREAKS = 3
"""Fewer lines than this can be even by chance."""
_DEEP_INDENT = 8
_TERMINAL_WIDTHS = range(60, 81)
"""A deeply indented line that ends at such a column was wrapped, whatever the other lines show."""
_FEWEST_TURNS = 0.5
"""The share of lines that start with a speaker in a chat, where no speaker need come twice."""
_ENDING = 6
"""Characters that hold a line's last stop and the marks that close it."""

_ITEM = re.compile(
    r"[•◦▪‣●■⁃]|(?:[-*+–]|#{1,6}|(?:``)?(\(?\d{1,2}[.)]|[a-z]\)|\((?:[a-zA-Z]|[ivx]{2,4})\)))\s+"
)
_FINISHED = re.compile(rf"[.!?…:{SCRIPT_STOPS}][\"'”’“»«)\]」』 {INVISIBLE}]*\Z")
_LAST_WORD = re.compile(r"[^\W\d_]{4,}\.(?!\S)")
# Not "iPhone", "example.org" or "https://", which can open a line of their own.
_PLAIN_WORD = re.compile(r"[> ]*[(\"“*_\[]{0,2}([^\W\d_]+)(?![\w@]|[.:][\w/])")
_TIME = r"(?:[\[(]?\d[\d:/., -]{3,22}(?:[AaPp][Mm])?[\])]?[ -]{0,3})?"
_SPEAKER = re.compile(
    rf"{_TIME}(?:<(\w{{1,20}})>|([#@*]{{0,2}}\w[\w.'#*-]{{0,20}}(?: [\w.'*-]{{1,20}}){{0,2}})"
    rf" ?{_TIME}(?::\**\s|：|(?<= )[-–] ))"
)
_CITES = re.compile(
    r"\b(?:(?:sub)?(?:paragraph|section|clause)|article|item|rule|step|equation|in|under|to|by)s?"
    r"(?: \(\w+\),?(?: and| or| through)?)*\Z",
    re.IGNORECASE,
)
_RULE = re.compile(r"[-=~_*]{4,}\Z")
_ENDS_ITEM = re.compile(r"(?:[;:.—-]|[;,] (?:and|or))\Z")


@dataclass(slots=True)
class _Line:
    start: int
    end: int
    text: str
    indent: int
    adjacent: bool
    """Whether another line stands directly above it."""


class _Break(NamedTuple):
    above: str
    below: str
    """The first words of the next line."""
    column: int
    """Where the line above ends, counting its indent."""


def split_lines(text: str) -> list[Span]:
    """Each line that is not blank, without the white space around it."""
    return [(line.start, line.end) for line in _lines(text)]


def unwrapped_lines(text: str, language: Language, *, cased: bool) -> list[Span]:
    """The lines, with those of a hard-wrapped passage joined into one span.

    A break is a wrap if the words around it show that the sentence goes on. Where that is common,
    it gives the width of the text, and any other break after a full line is a wrap too.
    """
    lines = _lines(text)
    wraps = _wraps(lines, language, cased)
    joined: list[Span] = []
    for index, line in enumerate(lines):
        joined.append((joined.pop()[0] if index in wraps else line.start, line.end))
    return joined


def _lines(text: str) -> list[_Line]:
    lines = []
    adjacent = False
    end = 0
    for whole in text.splitlines(keepends=True):
        end += len(whole)
        line = whole.lstrip()
        if not line[:1].isalnum() and is_blank(line):
            adjacent = False
            continue
        start = end - len(line)
        indent = len(whole[: -len(line)].expandtabs()) if len(line) < len(whole) else 0
        line = line.rstrip()
        lines.append(_Line(start, start + len(line), line, indent, adjacent))
        adjacent = whole[-1] != PARAGRAPH_BREAK
    return lines


def _wraps(lines: list[_Line], language: Language, cased: bool) -> set[int]:
    """The index of each line that continues the one above it."""
    # Among whole paragraphs, a line that ends in a comma is a caption or a lead-in, not a wrap.
    paragraphs = sum([len(line.text) > _WIDEST_WRAP for line in lines])
    narrow = paragraphs <= _MOST_PARAGRAPH_LINES * len(lines)
    breaks, unfinished = {}, set()
    for index, (above, below) in enumerate(pairwise(lines), 1):
        is_finished = above.text[-1] == "." or _FINISHED.search(above.text[-_ENDING:])
        if below.adjacent and (narrow or not is_finished) and above.text[0] != "#":
            pair = _Break(above.text, below.text[:WINDOW], above.indent + len(above.text))
            if not _starts_item(pair) and not any(map(_RULE.match, (above.text, below.text))):
                breaks[index] = pair
                if not is_finished:
                    unfinished.add(index)
    wraps = {i for i in unfinished if _is_sure_wrap(breaks[i], language, cased, narrow)}
    if not wraps and not (narrow and unfinished):
        return wraps
    for index in _turns(lines):
        breaks.pop(index, None)
    wraps.intersection_update(breaks)
    unfinished.intersection_update(breaks)
    if not narrow:
        return wraps
    if wraps and len(wraps) >= _FEWEST_SURE_WRAPS * len(unfinished):
        width = median(breaks[index].column for index in wraps)
    elif _FINISHED.search(lines[-1].text[-_ENDING:]):
        width = _even_width([pair.column for pair in breaks.values()], len(unfinished))
    else:
        return wraps
    if 0 < width <= _WIDEST_WRAP:
        return wraps | {index for index, pair in breaks.items() if _is_full(pair, width)}
    return wraps | {
        index
        for index in unfinished
        if min(lines[index - 1].indent, lines[index].indent) >= _DEEP_INDENT
        and breaks[index].column in _TERMINAL_WIDTHS
    }


def _starts_item(pair: _Break) -> bool:
    """Whether a list item starts below, and not the "(2)" of a wrapped "paragraph (2) of"."""
    item = _ITEM.match(pair.below)
    if not item or not item[1] or _ENDS_ITEM.search(pair.above[-WINDOW:]):
        return item is not None
    if not item[1].startswith("("):
        return True
    if _CITES.search(pair.above[-WINDOW:]):
        return False
    is_first = item[1] in ("(1)", "(a)", "(A)", "(i)")
    goes_on = pair.below[item.end() :][:1].islower() and pair.column in _TERMINAL_WIDTHS
    return is_first or not goes_on or _ITEM.match(pair.above) is not None


def _turns(lines: list[_Line]) -> set[int]:
    """The index of each line that starts a turn of a chat or transcript: "Ina: are you coming"."""
    speakers = {
        index: match[1] or match[2]
        for index, line in enumerate(lines)
        if (match := _SPEAKER.match(line.text))
    }
    if len(speakers) > 1 and len(speakers) >= _FEWEST_TURNS * len(lines):
        return set(speakers)
    counts = Counter(speakers.values())
    return {index for index, name in speakers.items() if counts[name] > 1 and not name.islower()}


def _is_sure_wrap(pair: _Break, language: Language, cased: bool, narrow: bool) -> bool:
    above, below, _ = pair
    if len(above) < _NARROWEST_WRAP and len(above.split()) < _FEWEST_WORDS:
        return False
    if cased and _starts_small(below):
        return True
    is_cited = below[0] == "(" and _ITEM.match(below) is not None
    return narrow and (
        is_cited or _needs_more(above, language) or _spills_over(above, below, cased)
    )


def _is_full(pair: _Break, width: float) -> bool:
    next_word = min(len(pair.below.split()[0]), _LONGEST_WORD)
    fits = pair.column + 1 + next_word < _FULL_LINE * width
    return not fits and len(pair.above) <= _OVERFULL_LINE * width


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
    if len(lengths) < _FEWEST_BREAKS or 2 * unfinished <= len(lengths):
        return 0
    width = median(lengths)
    even = sum(abs(length - width) <= _EVEN_TOLERANCE * width for length in lengths)
    return width if width >= _NARROWEST_WRAP and even >= _FEWEST_EVEN * len(lengths) else 0
