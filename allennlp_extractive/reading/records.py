"""A record as a file holds it, and its way to a `Document` and back."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import layouts, limits, record_parts
from allennlp_extractive.reading.python_values import is_missing, plain
from allennlp_extractive.reading.record_keys import SUMMARY_KEYS as SUMMARY_KEYS
from allennlp_extractive.reading.record_keys import TEXT_KEYS as TEXT_KEYS
from allennlp_extractive.reading.record_keys import choose_text
from allennlp_extractive.reading.record_keys import normal_key as normal_key
from allennlp_extractive.text.budget import BUDGET_KEYS, Budget
from allennlp_extractive.text.document import Document, Reference, Span, is_blank
from allennlp_extractive.text.parts import Part
from allennlp_extractive.text.splitters import Splitter
from allennlp_extractive.text.splitting import cut_overlong
from allennlp_extractive.text.splitting_languages import language_code
from allennlp_extractive.text.splitting_lines import PARAGRAPH_BREAK

EXAMPLE = '{"text": "..."}'
"""The record that a message shows to someone who wrote something else."""

LABEL_KEYS = frozenset(("label", "labels"))
REFERENCE_KEYS = frozenset(("references", *SUMMARY_KEYS))

_MAY_BE_COLUMNS = (
    "the list was read as one document's sentences; if it is a column of documents, "
    "give one object for each"
)
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Record:
    """One document's fields, not yet checked or split, so that workers can share out that work.

    # Parameters

    fields : `Mapping[str, Any]`
    origin : `str`
        The place to name in a message, such as `"train.jsonl, line 7"`.
    default_id : `str`
    error : `str`, optional
        Why the record could not be read, and the fix, without the origin.
    warnings : `tuple[str, ...]`
        What the format changed or left out. They pass to the document.
    is_extracted : `bool`
        The format made the text, so offsets do not point into the file.
    """

    fields: Mapping[str, Any]
    origin: str
    default_id: str
    error: str | None = None
    warnings: tuple[str, ...] = ()
    is_extracted: bool = False

    @property
    def id(self) -> str | int:
        """The record's own, if that is one value such as a string or a number; or the default."""
        named = {k: v for k, v in self.fields.items() if k == "id" or normal_key(k) == "id"}
        own = _present(named).get("id")
        if isinstance(own, float):
            own = int(own) if own.is_integer() else str(own)
        if type(own) is int:
            return own
        if isinstance(own, bytes):
            own = own.hex()
        elif not isinstance(own, (str, bool, list, tuple, Mapping, type(None))):
            own = str(own)  # A UUID, a decimal, a date or a path.
        return _SURROGATE.sub("\ufffd", own if isinstance(own, str) and own else self.default_id)


def parse_json_line(line: str, *, origin: str, default_id: str) -> Record:
    """Parse one JSON object. Never raises: what is wrong becomes the record's `error`."""
    if len(line) > limits.MAX_RECORD:
        return Record({}, origin, default_id, limits.too_large("the line", limits.MAX_RECORD))
    line = line.lstrip("\ufeff")
    try:
        return json_record(json.loads(line, strict=False), origin=origin, default_id=default_id)
    except json.JSONDecodeError as error:
        found = line[error.pos : error.pos + 20].strip()
        place = f"column {error.pos + 1}, at {found!r}" if found else "the end of the line"
        cause = f"{error.msg.removesuffix(' at')}: {place}"
    except (ValueError, RecursionError):
        cause = "nested too deeply, or with too long a number"
    problem = f"not valid JSON ({cause}); write one object a line, such as {EXAMPLE}"
    return Record({}, origin, default_id, problem)


def json_record(value: Any, *, origin: str, default_id: str) -> Record:
    """The record for a parsed JSON value, which should be an object, or for any mapping."""
    if isinstance(value, Mapping) or (hasattr(value, "keys") and hasattr(value, "items")):
        fields = {key: _plain_field(key, item) for key, item in value.items()}
        return in_our_layout(Record(fields, origin, default_id))
    problem = f"found {_show(value)}; a record is an object, such as {EXAMPLE}"
    return Record({}, origin, default_id, problem)


def in_our_layout(record: Record) -> Record:
    """The record with our keys for those of a well-known corpus; an error if it is a table."""
    if problem := layouts.stored_by_columns(record.fields):
        return Record({}, record.origin, record.default_id, problem)
    if layouts.may_be_columns(record.fields):
        record = replace(record, warnings=(*record.warnings, _MAY_BE_COLUMNS))
    fields = layouts.with_our_keys(record.fields)
    return record if fields is record.fields else replace(record, fields=fields)


def to_document(record: Record, splitter: Splitter) -> Document:
    """Check a record and split its text, or raise an `InputError` that names its origin."""
    try:
        if record.error is not None:
            raise InputError(record.error)
        return _DocumentBuilder(record, splitter).build()
    except InputError as error:
        raise InputError(f"{record.origin}: {error}" if record.origin else str(error)) from None


def without_keys(record: Record, keys: Collection[str]) -> Record:
    """What a prediction may not use is not even read, so it cannot be a reason to refuse one."""
    kept = {key: value for key, value in record.fields.items() if normal_key(key) not in keys}
    return replace(record, fields=kept)


def with_budget(record: Record, budget: Budget) -> Record:
    """The record with this budget, unless it has one of its own."""
    if not budget:
        return record
    keys = {normal_key(key) for key, value in record.fields.items() if value is not None}
    if not keys.isdisjoint(BUDGET_KEYS) or keys.isdisjoint(TEXT_KEYS):
        return record
    return replace(record, fields={**record.fields, **budget.as_record()})


def to_record(document: Document) -> dict[str, Any]:
    """The fields from which `to_document` gives this document again, without splitting."""
    record: dict[str, Any] = {
        "id": document.id,
        "text": document.text,
        "offsets": [list(span) for span in document.spans],
    }
    if document.parts:
        record["parts"] = [record_parts.write_part(part) for part in document.parts]
    if document.title:
        record["title"] = document.title
    if document.references:
        record["references"] = [list(reference) for reference in document.references]
    if document.labels is not None:
        record["labels"] = [int(label) if label in (0, 1) else label for label in document.labels]
    if document.language:
        record["language"] = document.language
    for key in ("related", "entity_names", "warnings"):
        if values := getattr(document, key):
            record[key] = list(values)
    return record | document.budget.as_record()


def _plain_field(key: str, value: Any) -> Any:
    """A budget converts its own numbers, and refuses NaN."""
    if type(value) is str or normal_key(key) in BUDGET_KEYS:
        return value
    return None if is_missing(value := plain(value)) else value


def _present(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that are not null, under our spelling of their keys; an exact key wins."""
    converted = ((key, _plain_field(key, value)) for key, value in fields.items())
    present = {key: value for key, value in converted if value is not None}
    return {normal_key(key): value for key, value in present.items()} | present


def _show(value: Any) -> str:
    if isinstance(value, dict):
        return "an object"
    return "a list" if _is_list(value) else "null" if value is None else f"{value!r:.40}"


def _is_list(value: Any) -> bool:
    return isinstance(value, (list, tuple))


def _blank_out(text: str, spans: list[Span]) -> str:
    """The text with paragraph breaks in place of these spans, so that offsets do not move."""
    parts, position = [], 0
    for start, end in spans:
        start, end = max(start, position), max(end, position)
        parts += [text[position:start], PARAGRAPH_BREAK * (end - start)]
        position = end
    return "".join(parts) + text[position:]


class _DocumentBuilder:
    """Reads the fields of one record, and gathers the warnings."""

    def __init__(self, record: Record, splitter: Splitter) -> None:
        self.record = record
        self.fields = _present(record.fields)
        self.warnings = list(record.warnings)
        self.language = self._language()
        self.splitter = splitter.for_language(self.language) if self.language else splitter
        self.parts: tuple[Part, ...] = ()

    def build(self) -> Document:
        text, spans = self._text_and_spans()
        return Document(
            id=self.record.id,
            text=text,
            spans=tuple(spans),
            parts=self.parts,
            title=self._title(),
            is_extracted=self.record.is_extracted,
            references=self._references(),
            labels=self._labels(len(spans)),
            related=tuple(self._joined(item, "related") for item in self._list("related")),
            entity_names=tuple(self._strings("entity_names")),
            budget=Budget.from_record(self.fields),
            language=self.language,
            origin=self.record.origin,
            warnings=tuple(dict.fromkeys(self.warnings)),
        )

    def _language(self) -> str | None:
        value = self.fields.get("language", "")
        code = language_code(value)
        if code is None and value != "":
            self.warnings.append(
                f"'language' holds {_show(value)}, and was ignored; "
                "give a two-letter code, such as en or de"
            )
        return code

    def _string(self, value: Any, key: str) -> str:
        if isinstance(value, bytes):
            raise InputError(
                f"'{key}' holds bytes ({_show(value)}); give text, "
                "or name the file's encoding with --encoding"
            )
        if not isinstance(value, str):
            raise InputError(f"'{key}' holds {_show(value)}; give a string or a list of strings")
        if len(value) > limits.MAX_DOCUMENT:
            raise InputError(limits.too_large(f"'{key}'", limits.MAX_DOCUMENT))
        if not value.isascii() and _SURROGATE.search(value):
            self.warnings.append(f"'{key}' has invalid characters, each replaced by U+FFFD")
            return _SURROGATE.sub("\ufffd", value)
        return value

    def _list(self, key: str) -> list[Any]:
        value = self.fields.get(key, [])
        return list(value) if _is_list(value) else [value]

    def _strings(self, key: str) -> list[str]:
        return [self._string(item, key) for item in self._list(key)]

    def _sentences(self, items: list[Any], key: str) -> list[str]:
        return [
            " ".join(self._string(token, key) for token in item)
            if _is_list(item)
            else self._string(item, key)
            for item in items
        ]

    def _joined(self, value: Any, key: str) -> str:
        return "\n".join(self._sentences(value if _is_list(value) else [value], key))

    def _text_and_spans(self) -> tuple[str, list[Span]]:
        key, doubts = choose_text(self.fields, self.record.fields)
        self.warnings += doubts
        if key is None:
            return "", []
        value = self.fields[key]
        if _is_list(value):
            sentences = self._sentences(value, key)
            spans, start = [], 0
            for sentence in sentences:
                spans.append((start, start + len(sentence)))
                start += len(sentence) + 1
            text = self._string("\n".join(sentences), key)
            self.parts = self._parts(text)
            return text, spans

        text = self._string(value, key)
        self.parts = self._parts(text)
        if "offsets" in self.fields:
            self.warnings += self._strings("warnings")
            spans = self._spans("offsets", len(text))
            if not is_blank(text) and all(is_blank(text[start:end]) for start, end in spans):
                raise InputError("'offsets' covers none of the text; mend or remove 'offsets'")
            return text, spans
        breaks = layouts.separators(text) + record_parts.gaps(text, self.parts)
        prose = _blank_out(text, sorted(self._spans("ignore", len(text)) + breaks))
        spans = self.splitter.split(text if is_blank(prose) else prose)
        spans = record_parts.cut_at_borders(text, spans, self.parts)
        limit = self.splitter.max_characters
        if limit and (overlong := sum(end - start > limit for start, end in spans)):
            self.warnings.append(
                f"{overlong} passage(s) of over {limit:,} characters had no sentence end, "
                "and were cut into pieces"
            )
            spans = cut_overlong(text, spans, limit)
        return text, spans

    def _parts(self, text: str) -> tuple[Part, ...]:
        """Older records may have a `parts` that means something else, so it is never an error."""
        try:
            return record_parts.read_parts(self._list("parts"), len(text))
        except InputError as error:
            self.warnings.append(f"'parts' was not used, since {error}")
            return ()

    def _title(self) -> str:
        title = self.fields.get("title", "")
        if type(title) in (int, float):  # A spreadsheet makes a number of "1984".
            return str(title)
        if not isinstance(title, str):
            self.warnings.append(f"'title' was not used, since it holds {_show(title)}")
            return ""
        return _SURROGATE.sub("\ufffd", title)

    def _spans(self, key: str, length: int) -> list[Span]:
        spans, position = [], 0
        for index, pair in enumerate(self._list(key)):
            is_pair = _is_list(pair) and len(pair) == 2 and type(pair[0]) is type(pair[1]) is int
            if not is_pair or not position <= pair[0] <= pair[1] <= length:
                raise InputError(
                    f"item {index} of '{key}' is not a [start, end] pair that follows the last "
                    f"and lies within the text's {length} characters; mend or remove '{key}'"
                )
            spans.append((pair[0], pair[1]))
            position = pair[1]
        return spans

    def _references(self) -> tuple[Reference, ...]:
        references = [self._reference(item, "references") for item in self._list("references")]
        if not any(references):
            keys = [key for key in SUMMARY_KEYS if key in self.fields]
            if isinstance(self.fields.get("target"), (int, float)):
                keys.remove("target")  # A class or a value in some other task.
            references = [self._reference(self.fields[key], key) for key in keys[:1]]
        return tuple(reference for reference in references if reference)

    def _reference(self, value: Any, key: str) -> Reference:
        lines = [line.strip() for line in self._joined(value, key).splitlines()]
        is_split = _is_list(value)
        if "offsets" not in self.fields:  # A prepared corpus is read as it was written.
            untagged = [part for line in lines for part in layouts.without_sentence_tags(line)]
            is_split |= len(untagged) > len(lines)
            lines = untagged
        if not is_split:
            lines = [line[start:end] for line in lines for start, end in self.splitter.split(line)]
        return tuple(line for line in lines if not is_blank(line))

    def _labels(self, count: int) -> tuple[float, ...] | None:
        if "labels" in self.fields:
            labels = self._list("labels")
            for label in labels:
                if not isinstance(label, (int, float)) or not 0 <= label <= 1:
                    raise InputError(
                        f"'labels' holds {_show(label)}; give a number from 0 to 1 for each "
                        "sentence, or put sentence indices under 'label'"
                    )
            if len(labels) != count:
                raise InputError(
                    f"{count} sentences but {len(labels)} labels; give one label a sentence, "
                    "or put sentence indices under 'label'"
                )
            return tuple(map(float, labels))
        indices = self.fields.get("label")
        if not isinstance(indices, (list, tuple)):
            return None  # A single 'label' is a class in some other task.
        for index in indices:
            if type(index) not in (int, float) or index not in range(count):
                raise InputError(
                    f"'label' holds {_show(index)}, and there are {count} sentences; "
                    "give sentence indices as whole numbers, counted from 0"
                )
        chosen = set(indices)
        return tuple(float(index in chosen) for index in range(count))
