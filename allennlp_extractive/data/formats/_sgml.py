"""Stream the tags and text of the loose SGML that DUC and TREC use."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from allennlp_extractive.data.sources import Source

_CHUNK = 1 << 16
_LONGEST_TAG = 1000
_TAG = re.compile(rf"<(/?[A-Za-z][\w.-]{{0,40}}|[!?])([^<>]{{0,{_LONGEST_TAG}}})>")
_ATTRIBUTE = re.compile(r"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_ENTITY = re.compile(r"&#?\w{1,10};")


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


def unwrap(text: str) -> str:
    """The text on one line, with its character entities resolved."""
    return " ".join(_ENTITY.sub(lambda match: html.unescape(match[0]), text).split())
