"""CSV and TSV, as programs and spreadsheets save them."""

import ast
import csv
import json
import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.formats._rows import Rows, cell_reader
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.record_keys import SUMMARY_KEYS, TEXT_KEYS, list_keys, normal_key
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source
from allennlp_extractive.text.budget import BUDGET_KEYS

logger = logging.getLogger(__name__)

_DELIMITERS = ",\t;|"
_HEADER_LINES = 50
_LIST_KEYS = (
    "labels",
    "label",
    "references",
    "related",
    "entity_names",
    "offsets",
    "warnings",
    "documents",
)
_KEYS = frozenset((*TEXT_KEYS, *SUMMARY_KEYS, *BUDGET_KEYS, *_LIST_KEYS, "id"))
_STRING_AND_GAP = re.compile(
    r"""('[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*")(\s+(?=['"]))?""", re.S
)


class DelimitedFormat(DocumentFormat):
    """A header and then a record a row, with commas, tabs, semicolons or bars between the cells.

    The header is the line, near the top, with the most column names that we know.
    """

    suffixes = (".csv", ".tsv", ".tab")
    _needed = "text"  # The column that a message asks for, if there is no header.

    @classmethod
    def recognises(cls, source: Source) -> bool:
        first = source.head.lstrip()[:1000].splitlines()[:1]
        headers = (_KEYS.intersection(_names(line, d)) for line in first for d in _DELIMITERS)
        return any(len(known) > 1 and known.intersection(TEXT_KEYS) for known in headers)

    def read(self, source: Source) -> Iterator[Record]:
        if not source.head.strip() and not source.is_binary:
            return
        lines = source.lines()
        above = [next(lines, None)]
        skip, delimiter, names = self._find_header(source)
        above += islice(lines, skip)
        if any(re.search(r"\w", line) for line in above[:-1] if line and line[:4] != "sep="):
            logger.warning("%s: skipped %d line(s) above the header", source.origin, skip)
        count = 0
        for number, row, warnings in Rows(lines, delimiter, len(names), first=skip + 2):
            if isinstance(row, list) and _is_filler(row, names):
                continue
            count += 1
            origin, default_id = f"{source.origin}, line {number}", f"{source.name}:{count}"
            problem = row if isinstance(row, str) else self._check(row, names, delimiter)
            if problem is not None:
                yield Record({}, origin, default_id, problem)
                continue
            cells = dict.fromkeys(names, "") | dict(zip(names, row, strict=False))
            renamed = self.rename(Record(cells, origin, default_id))
            try:
                fields = {
                    key: _value(key, cell) if isinstance(cell, str) else cell
                    for key, cell in renamed.fields.items()
                }
            except InputError as error:
                yield Record({}, origin, default_id, str(error))
                continue
            yield Record(fields, origin, default_id, renamed.error, warnings)

    def _find_header(self, source: Source) -> tuple[int, str, list[str]]:
        named = {normal_key(column) for column in self.named_columns().values()}
        candidates = [
            (index, delimiter, _names(line, delimiter))
            for index, line in enumerate(re.split(r"\r\n|\r|\n", source.head)[:_HEADER_LINES])
            for delimiter in ("\t" if source.suffix in (".tsv", ".tab") else "") + _DELIMITERS
        ]
        headers = [header for header in candidates if set(header[2]).intersection(self.text_keys())]
        if not headers:
            first = next((c[0] for c in candidates if any(c[2])), 0)
            found = max((c[2] for c in candidates if c[0] == first), key=len)
            column = self.named_columns().get(self._needed, self._needed)
            raise InputError(
                f"no header has a {column!r} column (line {first + 1} has "
                f"{list_keys(found)}); "
                f"name the column with --{self._needed}-column, or add a header"
            )
        header = max(headers, key=lambda header: len((_KEYS | named).intersection(header[2])))
        index, _, names = header
        for name in sorted(_KEYS | named):
            if names.count(name) > 1:
                raise InputError(f"line {index + 1} has two {name!r} columns; rename one")
        if missing := sorted(named.difference(names)):
            raise InputError(f"no column {missing[0]!r}; name one of {', '.join(names[:12])}")
        return header

    def _check(self, row: list[str], names: list[str], delimiter: str) -> str | None:
        has_text = set(names[: len(row)]).intersection(self.text_keys())
        if has_text and not any(cell.strip() for cell in row[len(names) :]):
            return None
        return (
            f"{len(row)} cell(s) under a header of {len(names)}; give each column one cell, "
            f"and put double quotes around a cell that holds {delimiter!r} or a line break"
        )


def _names(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(cell_reader(iter([line]), delimiter), [])
    except csv.Error:
        cells = line.split(delimiter)
    return [normal_key(cell.strip("\ufeff#\"' ")) for cell in cells]


def _is_filler(row: list[str], names: list[str]) -> bool:
    """An empty row, or the header again where files were joined."""
    if all(not cell.strip() for cell in row):
        return True
    return len(names) > 1 and [normal_key(cell[:200].lstrip("\ufeff")) for cell in row] == names


def _value(key: str, cell: str) -> Any:
    """A cell as the record's key needs it. One that does not parse is left for `to_document`."""
    cell = cell.replace("\r\n", "\n").replace("\r", "\n").strip()
    if not cell:
        return "" if key in TEXT_KEYS else None
    if key in BUDGET_KEYS:
        with suppress(ValueError):
            # A decimal comma only in a ratio: "1,000" words are not one word.
            return float(cell.replace(",", ".") if key == "ratio" else cell)
    is_list = cell[0] == "[" if key in _LIST_KEYS else re.match(r"\[\s*\[?\s*['\"]", cell)
    if is_list and key in _KEYS and key != "id":
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
        # Python's parser takes a kilobyte for each item.
        limits.check_size(cell, what=f"'{key}', with its quotes and commas,")
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return _printed_list(cell)
    return cell


def _printed_list(cell: str) -> Any:
    """pandas writes a list as Python prints it, and an array as NumPy does: without commas."""
    ast.literal_eval(cell)  # The pattern takes linear time only if the quotes pair up.
    # Python would join ['A.' 'B.'] into one string.
    return ast.literal_eval(_STRING_AND_GAP.sub(lambda m: m[1] + "," * bool(m[2]), cell))
