"""Pair a text's quotation marks."""

import re
from bisect import bisect_left
from typing import NamedTuple

from allennlp_extractive.text.punctuation import LINE_BREAK

_LONGEST = 2000
"""Characters. Marks further apart do not belong together."""
_LONGEST_UNCLOSED = 600
"""Characters from a mark that is never closed to the next, if the quotation goes on there."""

_MARK = re.compile(r"""["“”„«»「」『』‘’'`](?!(?<=\w['’`])\w)(?:(?<=`)`|(?<=')')?""")
_ELISION = re.compile(r"\d0s|\d\d\b|(?:em|n|til|tis|twas|cause|bout)\b")
_BEFORE_OPENING = frozenset("([{—–-/:*_\"'“‘")
_STOPS = frozenset(".,!?;…")

_OPENS = {"„": '"', "``": '"', "「": "「", "『": "『", "‘": "'"}
_CLOSES = {"”": '"', "''": '"', "」": "「", "』": "『"}
_EITHER = {'"': '"', "“": '"', "«": "«", "»": "«", "'": "'", "’": "'"}


class Quotation(NamedTuple):
    start: int
    end: int
    is_whole: bool
    """Whether it has both its marks. One that goes on in the next paragraph does not."""


class Quotations:
    """The quotations of a text, which is read only as far as they are asked for."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._marks = _MARK.finditer(text)
        self._position = 0
        self._open: list[tuple[int, str, str]] = []
        """The place, the style and the mark of each that is open, innermost last."""
        self._found: list[Quotation] = []
        """In the order of their ends."""
        self._ends: list[int] = []

    def overlapping(self, start: int, end: int) -> list[Quotation]:
        while self._position < end or (self._open and self._open[0][0] < end):
            self._read_mark()
        first, last = bisect_left(self._ends, start + 1), bisect_left(self._ends, end + _LONGEST)
        return [quotation for quotation in self._found[first:last] if quotation.start < end]

    def _add(self, start: int, end: int, is_whole: bool) -> None:
        place = bisect_left(self._ends, end)
        self._ends.insert(place, end)
        self._found.insert(place, Quotation(start, end, is_whole))

    def _read_mark(self) -> None:
        match = next(self._marks, None)
        start, end = match.span() if match else (len(self._text) + _LONGEST + 1,) * 2
        self._position = end
        while self._open and start - self._open[0][0] > _LONGEST:
            self._abandon(self._open.pop(0), len(self._text))
        if not match or (mark := match[0]) == "`":
            return
        style = _OPENS.get(mark) or _CLOSES.get(mark) or _EITHER[mark]
        depth = len(self._open) - 1
        while depth >= 0 and self._open[depth][1] != style:
            depth -= 1
        opens = self._opens(mark, start, end, self._open[depth][2] if depth >= 0 else "")
        if opens:
            if depth >= 0 and (style == "'" or self._starts_line(start)):
                self._abandon_from(depth, start)
            self._open.append((start, style, mark))
        elif opens is None:
            return
        elif depth >= 0:
            self._abandon_from(depth + 1, start)
            self._add(self._open.pop()[0], end, True)
        elif style != "'" or self._text[start - 1] in _STOPS:
            self._add(start, end, False)

    def _opens(self, mark: str, start: int, end: int, open_mark: str) -> bool | None:
        """Whether it opens or closes a quotation; None for an apostrophe or a mark of inches."""
        before, after = self._text[start - 1 : start] or " ", self._text[end : end + 1] or " "
        if mark == "‘" and _ELISION.match(self._text, end):
            return None
        if mark in _OPENS or mark in _CLOSES:
            return mark in _OPENS
        if mark == "“":
            return open_mark != "„"
        if mark in "«»":
            return open_mark in ("", mark)
        looks_open = (before.isspace() or before in _BEFORE_OPENING) and not after.isspace()
        if mark == '"':
            if looks_open and (before.isspace() or after.isalnum()):
                return True
            if not open_mark and before.isdigit():
                return None
            return not open_mark and (before.isspace() or not after.isspace())
        if looks_open and after.isalnum():
            return None if _ELISION.match(self._text, end) or mark == "’" else True
        if before.isspace() and not open_mark:
            is_possessive = after == "s" or self._text[start - 2 : start] in ("s ", "z ")
            return None if mark == "’" or is_possessive else True
        return None if before in "sn" and self._is_closed_later(end) else False

    def _is_closed_later(self, position: int) -> bool:
        """Whether the next single mark closes, so that one after "players" is an apostrophe."""
        for match in _MARK.finditer(self._text, position, position + _LONGEST_UNCLOSED):
            if match[0] in "'’‘":
                following = self._text[match.end() : match.end() + 1]
                return not following.isalnum()
        return False

    def _starts_line(self, position: int) -> bool:
        before = self._text[max(0, position - 40) : position].rstrip(" \t")
        return LINE_BREAK.match(before[-1:]) is not None

    def _abandon_from(self, depth: int, position: int) -> None:
        while len(self._open) > depth:
            self._abandon(self._open.pop(), position)

    def _abandon(self, opening: tuple[int, str, str], position: int) -> None:
        """The quotation is taken to end where another starts, if that is near, or with its line."""
        start, style, _ = opening
        if position - start > _LONGEST_UNCLOSED or not self._starts_line(position):
            if style == "'" and not self._starts_line(start):  # Such as the one in "rock 'n roll".
                return
            line_break = LINE_BREAK.search(self._text, start, start + _LONGEST)
            position = min(position, line_break.start() if line_break else start + _LONGEST)
        self._add(start, position, False)
