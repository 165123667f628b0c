"""Keep text as text in a spreadsheet's cell."""

import re

_FORMULA = re.compile(r"[\t\r]|[\s\x00]*[=+\-@\uff1d\uff0b\uff0d\uff20]")  # Full-width ones too.
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_NUMBER_OR_DATE = re.compile(
    rf"(?i)(?=.*\d)([\d\s.,:/%()$€£+-]|(?<=\d)[et](?=[\d+-])|[ap]m|{_MONTH})+|true|false"
)
_LONGEST_NUMBER_OR_DATE = 400
_SHOWN_AS_IT_IS = re.compile(r"0|[1-9][0-9]{0,10}")  # Twelve digits are shown as 1.23457E+11.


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


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell
