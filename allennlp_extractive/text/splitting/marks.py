"""The marks around a sentence's end: stops, and what trails them."""

import re
from functools import cache

from allennlp_extractive.text.punctuation import SCRIPT_STOPS

WINDOW = 40
"""Characters read on either side of a stop: more than a word, and a bound on the work."""
LONGEST_ASIDE = 200
"""Characters. A longer bracket or quotation is a passage, whose sentences stand apart."""
_LONGEST_QUOTATION = 1000

INVISIBLE = (
    "\xad\u061c\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2066\u2067\u2068\u2069\ufeff"
)
OPENING_MARKS = "\"'`“‘„«»([{*_¿¡"
QUOTES = frozenset("\"'”’“»«")

_EMOJI = "\u2194-\u21aa\u2600-\u27bf\u231a-\u23ff\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff"
_EMOJI += "\U000e0020-\U000e007f"  # The tags that spell a region's flag.
_EMOTICON = r"[:;]-?[()DP](?!\w)"
_NUMBERS = r"\d{1,3}(?:[,;–-] ?\d{1,3}){0,20}"
_CLOSER = r"[\"'”’“»«›)\]」』）》】*_`~]"
_LINK_TARGET = r"(?<=\])\((?:[^()]|\([^()]{0,80}\)){1,500}\)"
_NOTE = rf"\[[^\[\]]{{1,60}}\](?::\s?{_NUMBERS})?|\({_NUMBERS}\)|[¹²³⁰⁴-⁹†‡][,⁻–]?"
_TRAILER = rf"{_CLOSER}|[{INVISIBLE}{_EMOJI}]|{_LINK_TARGET}|{_NOTE}|{_EMOTICON}|</\w{{1,10}}>"

FOOTNOTE = re.compile(rf"(?!0){_NUMBERS}(?=\s)")
"""Superscript numbers that lost their format: `adults.12,13 It`."""
SCRIPT_TRAILERS = re.compile(rf"(?:[”’)\]」』）》】{INVISIBLE}{_EMOJI}]|{_LINK_TARGET}|{_NOTE})*")
SPACED_CLOSERS = re.compile(r"(?:[ \xa0\u202f](?:''?|-R[RSC]B-|-r[rsc]b-|[)\]”»])(?!\S))*")
"""Tokenized text, and French, put a space before a closing mark."""
EMOJI = re.compile(f"[{_EMOJI}]")
SPACED_NOTES = re.compile(rf"(?: (?:(?:\[{_NUMBERS}\])+|[{_EMOJI}\u200d]+|{_EMOTICON})(?!\S))*")


@cache
def stop_pattern(extra: frozenset[str]) -> re.Pattern[str]:
    """Matches a run of stops, and then the closing marks, notes and emoji that trail it."""
    stop = f"[.!?…‼⁇⁈⁉{SCRIPT_STOPS}{''.join(extra)}]"
    return re.compile(rf"({stop}(?!(?<=\.)[a-z]){stop}*(?: \.+(?!\w))*)((?:{_TRAILER})*)")


def end_of(optional: re.Pattern[str], text: str, position: int) -> int:
    """Where the pattern ends if it matches at the position, or else the position."""
    match = optional.match(text, position)
    return match.end() if match else position


def word_before(line: str, position: int) -> str:
    """The word that ends at the position, without the marks that open it."""
    before = line[max(0, position - WINDOW) : position]
    if not before or before[-1].isspace():
        return ""
    return before.rsplit(None, 1)[-1].lstrip(OPENING_MARKS).strip(INVISIBLE)


def in_quotation(line: str, position: int) -> bool:
    """Whether a straight double quote is open at the position."""
    return line.count('"', max(0, position - _LONGEST_QUOTATION), position) % 2 == 1
