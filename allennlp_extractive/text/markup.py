"""Marks inside sentences, such as Markdown's, which stay in the text but not in a summary."""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

_Span = tuple[int, int]

# A stop within `pip install .` ends no sentence.
_CODE_SPAN, _NO_STOPS = re.compile(r"(?<!`)`[^`\n]{1,200}`(?!`)"), str.maketrans(".!?", "xxx")


def without_markup(text: str, span: _Span, markup: Sequence[_Span]) -> str:
    """This stretch of the text as it reads."""
    pieces: list[str] = []
    position = span[0]
    for index in range(bisect_left(markup, (span[0], 0)), bisect_left(markup, (span[1], 0))):
        start, end = markup[index]
        pieces += text[position:start], _shown(text[start:end])
        position = end
    return "".join(pieces) + text[position : span[1]]


def _shown(mark: str) -> str:
    """An entity such as `&amp;` gives its character, and `<br>` a space."""
    return html.unescape(mark) if mark.startswith("&") else " " * ("<br" in mark.lower())


def split_around(
    text: str, markup: Sequence[_Span], split: Callable[[str], list[_Span]]
) -> list[_Span]:
    """Split the text as if its marks were not there. A sentence takes the marks that touch it."""
    if not markup:
        return split(text)
    marks = [(start, end) for start, end in markup if text[start] != "&"]
    text = _CODE_SPAN.sub(lambda code: code[0].translate(_NO_STOPS), text)
    shown = (text[a[1] : b[0]] for a, b in pairwise([(0, 0), *marks, (len(text), 0)]))
    removed = [0, *accumulate(end - start for start, end in marks)]
    places = [start - before for (start, _), before in zip(marks, removed, strict=False)]
    spans, position = [], 0
    for start, end in split("".join(shown)):
        start = max(position, start + removed[bisect_left(places, start)])
        position = end + removed[bisect_right(places, end)]
        spans.append((start, position))
    return spans
