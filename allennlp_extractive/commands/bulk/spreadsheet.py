"""Output records as rows of CSV or TSV, in which a spreadsheet takes text for text."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

DELIMITERS = {"csv": ",", "tsv": "\t"}
COLUMNS = ("id", "summary", "selected", "warnings", "error")

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads UTF-8 in the system's code page.
_FORMULA = re.compile(r"[\t\r]|[\s\x00]*[=+\-@\uff1d\uff0b\uff0d\uff20]")  # Full-width ones too.
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_NUMBER_OR_DATE = re.compile(
    rf"(?i)(?=.*\d)([\d\s.,:/%()$€£+-]|(?<=\d)[et](?=[\d+-])|[ap]m|{_MONTH})+|true|false"
)
_LONGEST_NUMBER_OR_DATE = 400
_SHOWN_AS_IT_IS = re.compile(r"0|[1-9][0-9]{0,10}")  # Twelve digits are shown as 1.23457E+11.


def header(form: str) -> str:
    return _BYTE_ORDER_MARK + _line(COLUMNS, form)


def row(result: Mapping[str, Any], form: str) -> str:
    cells = (
        str(result["id"]),
        result.get("summary", ""),
        json.dumps(result["selected"]) if "selected" in result else "",
        "\n".join(result.get("warnings", ())),
        result.get("error", ""),
    )
    return _line(map(as_text, cells), form)


def as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would run, or turn into another value.

    Such a cell gets one even if it starts with apostrophes already, so that this can be undone.
    """
    bare = cell.lstrip("'")
    is_converted = (
        len(bare) <= _LONGEST_NUMBER_OR_DATE
        and _NUMBER_OR_DATE.fullmatch(bare)
        and not _SHOWN_AS_IT_IS.fullmatch(bare)
    )
    return f"'{cell}" if is_converted or _FORMULA.match(bare) else cell


def _line(cells: Iterable[str], form: str) -> str:
    line = io.StringIO()
    # Python 3.10 cannot write a NUL, and many readers stop at one.
    cells = (cell.replace("\0", "\ufffd") for cell in cells)
    csv.writer(line, delimiter=DELIMITERS[form], quoting=csv.QUOTE_ALL).writerow(cells)
    return line.getvalue()
