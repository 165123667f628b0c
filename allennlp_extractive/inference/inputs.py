"""From what a Python caller passes to records, or to advice on what was meant."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.python_values import is_missing
from allennlp_extractive.reading.records import Record, json_record
from allennlp_extractive.text.budget import BUDGET_KEYS

Input = str | os.PathLike[str] | Mapping[str, Any]
"""A document's text, a file, or a record."""

_KINDS = "give a string, a record such as {'text': ...}, or a pathlib.Path to read a file"
_LONGEST_PATH = 1000


def one_record(given: Input) -> Record:
    if isinstance(given, (list, tuple)) or not _is_input(given):
        raise InputError(_advice(given))
    first, *more = islice(_records(given, "", "1"), 2)
    if more:
        raise InputError(f"{given} has several documents; read them with Pipeline().pipe(path)")
    return first


def many_records(inputs: Iterable[Input] | os.PathLike[str]) -> Iterator[Record]:
    """The inputs are checked as a whole at once, and are read as they are needed."""
    if isinstance(inputs, os.PathLike):
        inputs = [inputs]
    if isinstance(inputs, (str, bytes, Mapping)):
        raise InputError(
            f"pipe takes many documents, and was given one {type(inputs).__name__}; "
            "put it in a list, or give a pathlib.Path to read a file or a folder"
        )
    if hasattr(inputs, "columns"):  # Walking a data frame gives its columns, not its rows.
        raise InputError("pipe was given a whole table; give one column, such as table['text']")
    numbered = enumerate(inputs, start=1)
    return (found for n, item in numbered for found in _records(item, f"input {n}", str(n)))


def _is_input(given: object) -> bool:
    has_keys = hasattr(given, "keys") and hasattr(given, "items")
    return has_keys or isinstance(given, (str, os.PathLike, Record))


def _advice(given: object) -> str:
    if isinstance(given, Iterable) and not isinstance(given, bytes) and not hasattr(given, "read"):
        return (
            f"a {type(given).__name__} may be many documents or one document's sentences; "
            "give documents to Pipeline().pipe(...), and sentences as {'sentences': [...]}"
        )
    return f"found {type(given).__name__}; {_KINDS}"


def _records(given: Any, origin: str, default_id: str) -> Iterator[Record]:
    if isinstance(given, Record):
        yield given
    elif isinstance(given, os.PathLike):
        yield from _read(os.fspath(given), default_id)
    elif isinstance(given, str):
        yield Record({"text": str(given)}, origin, default_id, warnings=_doubts(given))
    elif _is_input(given):
        yield _as_meant(json_record(given, origin=origin, default_id=default_id))
    elif given is None or is_missing(given):
        yield Record({"text": ""}, origin, default_id)
    else:
        yield Record({}, origin, default_id, _advice(given))


def _as_meant(record: Record) -> Record:
    """In a table's row, NaN is an empty cell. A path among `documents` is a file to read."""
    fields = {k: v for k, v in record.fields.items() if k not in BUDGET_KEYS or not is_missing(v)}
    documents = fields.get("documents")
    if isinstance(documents, (list, tuple)):
        fields["documents"] = [
            member
            for one in documents
            for member in (_read(os.fspath(one), "") if isinstance(one, os.PathLike) else [one])
        ]
    return replace(record, fields=fields)


def _read(path: str, default_id: str) -> Iterator[Record]:
    from allennlp_extractive.reading.corpus import read_records  # It imports every format.

    try:
        yield from read_records(path)
    except InputError as error:
        yield Record({}, "", default_id, str(error))


def _doubts(text: str) -> tuple[str, ...]:
    if len(text) < _LONGEST_PATH and os.path.isfile(text):
        return ("the text is the name of a file; to summarize the file, give pathlib.Path(name)",)
    if text.startswith('{"') and text.rstrip().endswith("}"):
        return ("the text looks like JSON; give the parsed record, or its file as a pathlib.Path",)
    return ()
