"""A record's `parts`: read them, write them, and keep sentences within them."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.text.document import Span, is_blank
from allennlp_extractive.text.parts import Kind, Part

_KINDS = {kind.value: kind for kind in Kind}


def _is_text(value: Any) -> bool:
    """A lone surrogate could not be written out."""
    return isinstance(value, str) and not any("\ud800" <= c <= "\udfff" for c in value)


_DETAILS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "document": ("an id", lambda value: type(value) is int or _is_text(value)),
    "page": ("a whole number", lambda value: type(value) is int),
    "speaker": ("a string", _is_text),
    "time": ("in seconds", lambda value: type(value) in (int, float) and 0 <= value < math.inf),
    "continues": ("true or false", lambda value: type(value) is bool),
}


def write_part(part: Part) -> dict[str, Any]:
    """The item of `parts` that `read_parts` turns into this part."""
    details = {key: getattr(part, key) for key in _DETAILS}
    known = {
        key: value for key, value in details.items() if value is not None and value is not False
    }
    return {"start": part.span[0], "end": part.span[1], "kind": part.kind.value, **known}


def read_parts(items: Sequence[Any], length: int) -> tuple[Part, ...]:
    """The parts of a text of this length. An item is a `Part`, or an object as a record has it."""
    parts, position = [], 0
    for index, item in enumerate(items):
        part = item if isinstance(item, Part) else _read_part(item, index)
        if not position <= part.span[0] <= part.span[1] <= length:
            raise InputError(
                f"item {index} does not follow the last within the text's {length} characters"
            )
        parts.append(part)
        position = part.span[1]
    return tuple(parts)


def _read_part(item: Any, index: int) -> Part:
    if not isinstance(item, Mapping) or not type(item.get("start")) is type(item.get("end")) is int:
        raise InputError(f"item {index} is not an object with a 'start' and an 'end'")
    name = item.get("kind") or Kind.PARAGRAPH
    if not isinstance(name, str) or name not in _KINDS:
        raise InputError(f"the 'kind' of item {index} is none of {', '.join(_KINDS)}")
    details = {key: item[key] for key in _DETAILS if item.get(key) is not None}
    for key, value in details.items():
        expected, is_valid = _DETAILS[key]
        if not is_valid(value):
            raise InputError(f"the '{key}' of item {index} is not {expected}")
    return Part((item["start"], item["end"]), _KINDS[name], **details)


def gaps(text: str, parts: Sequence[Part]) -> list[Span]:
    """The white space between parts, where a splitter should see a paragraph break."""
    between = ((a.span[1], b.span[0]) for a, b in pairwise(parts) if not b.continues)
    return [(start, end) for start, end in between if text[start:end].isspace()]


def cut_at_borders(text: str, spans: list[Span], parts: Sequence[Part]) -> list[Span]:
    """The sentences, with any that crosses the border of a part cut in two there."""
    if not parts:
        return spans
    borders: list[int] = []
    for part in parts:
        if part.continues and borders:
            borders[-1] = part.span[1]
        else:
            borders += part.span
    return [piece for span in spans for piece in _pieces(text, span, borders)]


def _pieces(text: str, span: Span, borders: list[int]) -> Iterator[Span]:
    inside = borders[bisect_right(borders, span[0]) : bisect_left(borders, span[1])]
    if not inside:
        yield span
        return
    for start, end in pairwise([span[0], *inside, span[1]]):
        if not is_blank(piece := text[start:end]):
            yield end - len(piece.lstrip()), start + len(piece.rstrip())
