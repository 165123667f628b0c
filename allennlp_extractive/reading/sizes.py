"""Refuse a record that is too large before any time or memory goes into splitting it."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.records import SUMMARY_KEYS, TEXT_KEYS, Record, normal_key

TEXT_AND_REFERENCE_KEYS = (*TEXT_KEYS, *SUMMARY_KEYS, "references")
_DEEPEST = 3  # References, their sentences, and those sentences' tokens.


def size_checked(
    record: Record, keys: Collection[str] = TEXT_KEYS, max_tokens: int | None = None
) -> Record:
    """The record, with an `error` if the value of one of these keys is over the limits."""
    try:
        for key, value in record.fields.items():
            if normal_key(key) in keys:
                _check_together([value], key, max_tokens)
            elif normal_key(key) == "documents" and isinstance(value, (list, tuple)):
                texts = [text for member in value for text in _member_texts(member)]
                _check_together(texts, key, max_tokens)
    except InputError as error:
        return replace(record, error=record.error or str(error))
    return record


def _check_together(values: list[Any], key: str, max_tokens: int | None) -> None:
    items = sum(len(value) if isinstance(value, list) else 1 for value in values)
    limits.check_items(items, what=f"'{key}'")
    limits.check_size("\n".join(map(_as_text, values)), max_tokens=max_tokens, what=f"'{key}'")


def _member_texts(member: Any) -> list[Any]:
    fields = member.fields if isinstance(member, Record) else member
    if not isinstance(fields, Mapping):
        return [member]
    return [value for key, value in fields.items() if normal_key(key) in TEXT_KEYS]


def _as_text(value: Any) -> str:
    """A list has an item a line. What is no text is left for `to_document` to refuse."""
    items = value if isinstance(value, list) else [value]
    return "\n".join(" ".join(_strings(item, _DEEPEST - 1)) for item in items)


def _strings(value: Any, depth: int) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list) and depth:
        for item in value:
            yield from _strings(item, depth - 1)
