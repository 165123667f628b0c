"""Stream the tags and text of the loose SGML that DUC and TREC use."""

import html
import re
from collections.abc import Iterator
from html.entities import html5
from typing import NamedTuple

from allennlp_extractive.reading.sources import Source

_CHUNK = 1 << 16
_LONGEST_TAG = 1000
_TAG = re.compile(rf"<(/?[A-Za-z][\w.-]{{0,40}}|[!?])([^<>]{{0,{_LONGEST_TAG}}})>")
_ATTRIBUTE = re.compile(r"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_ENTITY = re.compile(r"&#?\w{1,10};")
# Newswire's orders to the typesetter, such as "quad left". After a letter, as in "AT&SF;", only
# the common ones are taken for codes.
_CODE = re.compile(r"&(?:Q[LCR]|[UL]R|HT|T[LRC]);|(?<!\w)&(?:[A-Z]{2}\d?|Cx[0-9a-f]{2});")
_NEWSWIRE_ENTITIES = {"&MD;": "\u2014", "&hyph;": "-"}


class Piece(NamedTuple):
    """A tag in upper case, such as `DOC` or `/DOC`, with its attributes; or no tag, and text."""

    tag: str
    content: str
    line: int

    def attribute(self, name: str) -> str:
        for match in _ATTRIBUTE.finditer(self.content):
            if match[1].upper() == name:
                return (match[2] or match[3] or match[4] or "").strip()
        return ""


def pieces(source: Source) -> Iterator[Piece]:
    line, held = 1, ""
    while True:
        chunk = source.read(_CHUNK)
        text, held = held + chunk, ""
        cut = text.rfind("<", -_LONGEST_TAG - 50)
        if chunk and cut >= 0 and ">" not in text[cut:]:
            text, held = text[:cut], text[cut:]
        parts = _TAG.split(text)
        for index in range(0, len(parts), 3):
            if parts[index]:
                yield Piece("", parts[index], line)
                line += parts[index].count("\n")
            if index + 1 < len(parts):
                yield Piece(parts[index + 1].upper(), parts[index + 2], line)
                line += parts[index + 2].count("\n")
        if not chunk:
            return


def resolve(text: str) -> str:
    """The text with its character entities resolved, and without typesetting codes."""

    def replacement(match: re.Match[str]) -> str:
        if match[0] in _NEWSWIRE_ENTITIES:
            return _NEWSWIRE_ENTITIES[match[0]]
        if match[0][1:] not in html5 and _CODE.match(text, match.start()):
            return " " if text[match.start() - 1 : match.start()].strip() else ""
        return html.unescape(match[0])

    return _ENTITY.sub(replacement, text)
