"""A JSON array of records, as PreSumm and `json.dump` write it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.record_keys import BODY_KEYS, is_prose
from allennlp_extractive.reading.records import Record, json_record, normal_key
from allennlp_extractive.reading.sources import Source

_CHUNK = 1 << 16
_CONTENT = re.compile(r"[^\s\ufeff]")
_ARRAY_OR_INDENTED = re.compile(r'\s*(?:\[\s*\{\s*"|\{[ \t]*[\r\n]\s*")')
_LINE_AFTER_LINE = re.compile(r'\s*[^\r\n]*[\]}][ \t]*[\r\n]+\{"')
_WRAPPER = re.compile(r'"\s*:\s*\[\s*\{')
_WRAPPER_KEYS = ("data", "records", "documents", "articles", "items", "rows")


class JsonFormat(DocumentFormat):
    """An array, streamed an item at a time; also bare objects, or one that wraps the array."""

    suffixes = (".json",)

    @classmethod
    def recognises(cls, source: Source) -> bool:
        head = source.head.lstrip()
        if _LINE_AFTER_LINE.match(head):
            return False
        is_wrapper = source.suffix == ".json" and _WRAPPER.search(head, 0, 1000)
        return bool(is_wrapper or _ARRAY_OR_INDENTED.match(head))

    def read(self, source: Source) -> Iterator[Record]:
        for number, (line, value) in enumerate(self._values(_Scanner(source)), 1):
            origin = f"{source.origin}, line {line}, record {number}"
            yield self.rename(
                json_record(value, origin=origin, default_id=f"{source.name}:{number}")
            )

    def _values(self, scanner: "_Scanner") -> Iterator[tuple[int, Any]]:
        while scanner.peek():
            if not scanner.take("["):
                line, value = scanner.value()
                yield from ((line, item) for item in self._unwrap(value))
                scanner.take(",")
                continue
            while not scanner.take("]"):
                yield scanner.value()
                if not scanner.take(",") and scanner.peek() != "]":
                    raise scanner.error("expected ',' or ']'")

    def _unwrap(self, value: Any) -> list[Any]:
        """The records that an object wraps, or the object itself if it has a text of its own."""
        if not isinstance(value, dict):
            return [value]
        fields = {normal_key(key): item for key, item in value.items()}
        own = {key: fields[key] for key in self.text_keys() if key in fields}
        # Beside an array of records, a 'source' may only name their publisher.
        if any(key in ("text", "sentences") or is_prose(item) for key, item in own.items()):
            return [value]
        arrays = {
            key: item
            for key, item in fields.items()
            if isinstance(item, list) and item and isinstance(item[0], dict)
        }
        if self.text_column is None and any(is_prose(fields.get(key)) for key in BODY_KEYS):
            arrays = {key: item for key, item in arrays.items() if key in _WRAPPER_KEYS}
        likely = [
            items
            for items in arrays.values()
            if any(normal_key(inner) in self.text_keys() for inner in _keys(items))
            and (self.text_column is None or not own)
        ]
        if not likely and not own:
            likely = list(arrays.values())
        return likely[0] if len(likely) == 1 else [value]


def _keys(items: list[Any]) -> set[str]:
    return {key for item in items if isinstance(item, dict) for key in item}


class _Scanner:
    """Parses values from a window that moves over the text."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._decoder = json.JSONDecoder(strict=False)
        self._window = ""
        self._position = 0
        self._line = 1

    def peek(self) -> str:
        """The next character that is not white space, or nothing at the end."""
        while not (match := _CONTENT.search(self._window, self._position)):
            self._advance(len(self._window))
            if not self._extend():
                return ""
        self._advance(match.start())
        return match[0]

    def take(self, character: str) -> bool:
        found = self.peek() == character
        self._position += found
        return found

    def value(self) -> tuple[int, Any]:
        """The next value, and the line on which it starts."""
        self.peek()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._window, self._position)
            except json.JSONDecodeError as error:
                offset = error.pos - self._position
                at_edge = error.msg.startswith("Unterminated") or len(self._window) - error.pos < 10
                if at_edge and self._extend():
                    continue
                self._advance(self._position + offset)
                raise self.error(error.msg.removesuffix(" at")) from None
            except (ValueError, RecursionError):
                raise self.error("nested too deeply, or with too long a number") from None
            line = self._line
            self._advance(end)
            return line, value

    def error(self, cause: str) -> InputError:
        found = self._window[self._position : self._position + 20].strip()
        place = f"at {found!r}" if found else "at the end of the file"
        return InputError(
            f"line {self._line} is not valid JSON ({cause} {place}), "
            "so the rest was not read; correct it there"
        )

    def _advance(self, position: int) -> None:
        self._line += self._window.count("\n", self._position, position)
        self._position = position

    def _extend(self) -> bool:
        """Double the unread part of the window, so that parsing a value again stays linear."""
        unread = len(self._window) - self._position
        if unread > limits.MAX_RECORD:
            raise InputError(
                limits.too_large(f"the record at line {self._line}", limits.MAX_RECORD)
            )
        more = self._source.read(min(max(unread, _CHUNK), limits.MAX_RECORD + 1 - unread))
        self._window, self._position = self._window[self._position :] + more, 0
        return bool(more)
