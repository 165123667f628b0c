"""The values of a record's keys, checked for their types."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from allennlp_extractive.errors import InputError, quoted
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.python_values import is_missing, plain
from allennlp_extractive.reading.record_keys import normal_key
from allennlp_extractive.text.budget import BUDGET_KEYS
from allennlp_extractive.text.document import Span

SURROGATE = re.compile("[\ud800-\udfff]")


def plain_field(key: str, value: Any) -> Any:
    """A budget converts its own numbers, and refuses NaN."""
    if type(value) is str or normal_key(key) in BUDGET_KEYS:
        return value
    return None if is_missing(value := plain(value)) else value


def present(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that are not null, under our spelling of their keys; an exact key wins."""
    converted = ((key, plain_field(key, value)) for key, value in fields.items())
    present = {key: value for key, value in converted if value is not None}
    return {normal_key(key): value for key, value in present.items()} | present


def show(value: Any) -> str:
    if isinstance(value, dict):
        return "an object"
    return "a list" if is_list(value) else "null" if value is None else quoted(value)


def is_list(value: Any) -> bool:
    return isinstance(value, (list, tuple))


class Fields:
    """Reads the keys of one record, and gathers the warnings.

    `given` has them as they were written, and `values` those that are not null, in our spelling.
    """

    def __init__(self, given: Mapping[str, Any], warnings: Iterable[str] = ()) -> None:
        self.given = given
        self.values = present(given)
        self.warnings = list(warnings)

    def string(self, value: Any, key: str) -> str:
        if isinstance(value, bytes):
            raise InputError(
                f"'{key}' holds bytes ({show(value)}); give text, "
                "or name the file's encoding with --encoding"
            )
        if not isinstance(value, str):
            raise InputError(f"'{key}' holds {show(value)}; give a string or a list of strings")
        if len(value) > limits.MAX_DOCUMENT:
            raise InputError(limits.too_large(f"'{key}'", limits.MAX_DOCUMENT))
        if not value.isascii() and SURROGATE.search(value):
            self.warnings.append(f"'{key}' has invalid characters, each replaced by U+FFFD")
            return SURROGATE.sub("\ufffd", value)
        return value

    def items(self, key: str) -> list[Any]:
        value = self.values.get(key, [])
        return list(value) if is_list(value) else [value]

    def strings(self, key: str) -> list[str]:
        return [self.string(item, key) for item in self.items(key)]

    def sentences(self, items: list[Any], key: str) -> list[str]:
        return [
            " ".join(self.string(token, key) for token in item)
            if is_list(item)
            else self.string(item, key)
            for item in items
        ]

    def joined(self, value: Any, key: str) -> str:
        return "\n".join(self.sentences(value if is_list(value) else [value], key))

    def spans(self, key: str, length: int) -> list[Span]:
        spans, position = [], 0
        for index, pair in enumerate(self.items(key)):
            is_pair = is_list(pair) and len(pair) == 2 and type(pair[0]) is type(pair[1]) is int
            if not is_pair or not position <= pair[0] <= pair[1] <= length:
                raise InputError(
                    f"item {index} of '{key}' is not a [start, end] pair that follows the last "
                    f"and lies within the text's {length} characters; correct or remove '{key}'"
                )
            spans.append((pair[0], pair[1]))
            position = pair[1]
        return spans
