"""Output records as rows of CSV or TSV, in which a spreadsheet takes text for text."""

import csv
import io
import json
from collections.abc import Iterable, Mapping
from typing import Any

from allennlp_extractive.text.cells import as_text

DELIMITERS = {"csv": ",", "tsv": "\t"}
COLUMNS = ("id", "summary", "selected", "warnings", "error", "model", "keywords")

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads UTF-8 in the system's code page.


def header(form: str) -> str:
    return _BYTE_ORDER_MARK + _line(COLUMNS, form)


def row(result: Mapping[str, Any], form: str) -> str:
    cells = (
        str(result["id"]),
        result.get("summary", ""),
        json.dumps(result["selected"]) if "selected" in result else "",
        "\n".join(result.get("warnings", ())),
        result.get("error", ""),
        result.get("model", ""),
        "\n".join(keyword["text"] for keyword in result.get("keywords", ())),
    )
    return _line(map(as_text, cells), form)


def _line(cells: Iterable[str], form: str) -> str:
    line = io.StringIO()
    # Python 3.10 cannot write a NUL, and many readers stop at one.
    cells = (cell.replace("\0", "\ufffd") for cell in cells)
    csv.writer(line, delimiter=DELIMITERS[form], quoting=csv.QUOTE_ALL).writerow(cells)
    return line.getvalue()
