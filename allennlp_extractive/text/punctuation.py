"""The marks that end a sentence, break a line or start a list item."""

import re

SCRIPT_STOPS = "。！？｡．।॥؟۔։።፧။។᠃།\u037e"
"""Stops that need no space after them and never mark an abbreviation."""

LINE_BREAK = re.compile("[\n\r\v\f\x85\u2028\u2029]")

LIST_MARKER = re.compile(
    r"(?:[•◦▪‣●■⁃►·]\s*|[-*+–]\s+"
    r"|(?:``)?(?:(?:\((?:\d{1,3}|[A-Za-z]{1,2}|[ivxIVX]{3,5})\))+|\d{1,3}[.)]|[a-z]\))\s+)"
)

_ENDING = 40
"""Characters that hold a last stop and what trails it, such as "[citation needed]"."""
_FINISHED = re.compile(
    rf"[.!?…{SCRIPT_STOPS}](?!(?<=\d\.)\d)(?:[^\w,;:]|[\d_]|,\d|-R[RSC]B-|\[[a-z ]+\])*\Z"
)


def is_finished(sentence: str) -> bool:
    """Whether it ends in a stop, which closing marks, notes or emoji may follow."""
    return sentence.endswith(".") or _FINISHED.search(sentence[-_ENDING:]) is not None
