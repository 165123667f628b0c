"""From lines and stops to the spans of sentences.

Each decision looks at a bounded window around one stop, so time is linear on any input.
"""

import re
from collections.abc import Iterable

from allennlp_extractive.text.document import Span, is_blank
from allennlp_extractive.text.splitting.languages import find_language
from allennlp_extractive.text.splitting.lines import unwrapped_lines
from allennlp_extractive.text.splitting.marks import end_of
from allennlp_extractive.text.splitting.stops import Stops

_PIECE = 200
"""Characters in a piece of an overlong run: about a long sentence."""

_SENTENCE_START = re.compile(r"(?:\A|[.!?]\s)\W{0,4}(?!-?[LR][RSC]B-)([^\W\d_])")
_WORD_CHARACTER = re.compile(r"[^\W_]")
_SPACE = re.compile(r"\s*")
_ITEM = re.compile(r"(?<!\S)(?:[•⁃◦▪‣●] ?)?(\d{1,2}|[a-z])(\.\)|[.)]) (?=[^\W\d_])")


def split_sentences(text: str, language: str = "en") -> list[Span]:
    """The span of each sentence, in order. Only blank characters lie outside them."""
    tables = find_language(language)
    # In lower-cased text, a small letter does not show that the sentence goes on.
    cased = any(not match[1].islower() for match in _SENTENCE_START.finditer(text))
    stops = Stops(tables, cased=cased)
    spans: list[Span] = []
    for start, end in unwrapped_lines(text, tables, cased=cased):
        first = _ITEM.match(text, start, end)
        for left, right in _items(text, first, end) if first else ((start, end),):
            line = text[left:right]
            if ends := stops.sentence_ends(line):
                spans += _sentences(text, left, [left + end for end in ends] + [right])
            else:
                spans.append((left, right))
    return spans


def cut_overlong(text: str, spans: Iterable[Span], limit: int) -> list[Span]:
    """Cut each span of over `limit` characters into sentence-sized pieces, between words."""
    size = min(limit, _PIECE)
    pieces = []
    for start, end in spans:
        if end - start <= limit:
            pieces.append((start, end))
            continue
        while start < end:
            piece = text[start : min(start + size, end)]
            if start + size < end:
                for marks in ((";", "；"), (", ", "，", "、"), (" ", "\n", "\t")):
                    if (cut := max(piece.rfind(mark, size // 2) for mark in marks)) >= 0:
                        piece = piece[: cut + 1]
                        break
            if not is_blank(piece):
                pieces.append((start, start + len(piece.rstrip())))
            start = end_of(_SPACE, text, start + len(piece))
    return pieces


def _items(text: str, first: re.Match[str], end: int) -> list[Span]:
    """The items of a list that is run into one line, "1) Drain it 2) Dry it"."""
    items = []
    start, number = first.start(), _item_number(first)
    for item in _ITEM.finditer(text, first.end(), end):
        is_next = item[2] == first[2] and _item_number(item) == number + 1
        # In "1. Set the dial to 2. Then wait.", where sentences have stops, the 2 is no item.
        is_apart = item[2] != "." or text[end - 1] != "." or text[item.start() - 2] in ".!?:;"
        if is_next and is_apart and text[item.end()].isupper():
            items.append((start, start + len(text[start : item.start()].rstrip())))
            start, number = item.start(), number + 1
    return [*items, (start, end)]


def _item_number(item: re.Match[str]) -> int:
    return int(item[1]) if item[1].isdigit() else ord(item[1])


def _sentences(text: str, start: int, ends: list[int]) -> list[Span]:
    spans: list[Span] = []
    for end in ends:
        if end <= start:
            continue
        if text[start].isalnum():
            spans.append((start, end))
        elif spans and not _WORD_CHARACTER.search(text, start, end):
            spans[-1] = (spans[-1][0], end)  # Stray punctuation belongs to the sentence before it.
        elif not is_blank(text[start:end]):
            spans.append((start, end))
        start = end_of(_SPACE, text, end)
    return spans
