"""A saved web page, of which trafilatura (Barbaresi 2021) finds the article."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.formats._article import find_article
from allennlp_extractive.reading.formats._blocks import extracted_record, whole_file
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.formats.unread import refuse_other
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source

_PROLOGUE = re.compile(r"\s*(?:<\?xml[^>]*>\s*|<!--(?:(?!-->).)*-->\s*)*", re.S)
_PAGE = re.compile(r"<(?:!doctype\s+html|html|head|body|meta|title)[\s>]", re.I)
_FRAGMENT = re.compile(
    r"<(?:article|main|section|header|nav|div|p|h[1-6]|table|[ou]l|blockquote|span|a|b|br|img"
    r"|font|center|pre|script|style|link)[\s>/]",
    re.I,
)
_CHARSET = re.compile(rb"""<(?:meta[^<>]+charset|\?xml[^<>]+encoding)\s*=\s*["']?([\w-]+)""", re.I)
# What browsers take these labels to mean, by the WHATWG Encoding Standard.
_SUPERSETS = {
    **dict.fromkeys(("iso-8859-1", "latin1", "us-ascii"), "cp1252"),
    **dict.fromkeys(("gb2312", "gbk"), "gb18030"),
    "shift_jis": "cp932",
    "euc-kr": "cp949",
    "windows-874": "cp874",
}


class HtmlFormat(DocumentFormat):
    """The article of a page, without its menus, comments or adverts. Nothing is fetched."""

    suffixes = (".html", ".htm", ".xhtml")

    @classmethod
    def recognises(cls, source: Source) -> bool:
        head = _PROLOGUE.sub("", source.head, count=1)
        if _PAGE.match(head):
            return True
        # A template or a component starts with a tag too, so its ending has to leave that open.
        return source.suffix in ("", ".txt") and bool(_FRAGMENT.match(head)) and "</" in head

    def read(self, source: Source) -> Iterator[Record]:
        if source.is_binary:
            refuse_other(source, expected="a web page")
        markup = self._markup(whole_file(source), source.origin)
        title, blocks = find_article(markup, purpose=f"Reading {source.origin}")
        yield extracted_record(blocks, source, title=title)

    def _markup(self, content: bytes, origin: str) -> str:
        encoding = self.encoding or _declared_encoding(content)
        decoded = Source(io.BytesIO(content), origin=origin, name="", encoding=encoding)
        markup = decoded.read(limits.MAX_RECORD + 1)
        if len(markup) > limits.MAX_RECORD:
            raise InputError(limits.too_large("the page", limits.MAX_RECORD))
        return markup


def _declared_encoding(content: bytes) -> str | None:
    """The page's own label, unless it is UTF-8: a page that is saved again keeps its old label."""
    with suppress(UnicodeError):
        content.decode()
        return None
    if declared := _CHARSET.search(content):
        label = declared[1].decode().lower()
        label = _SUPERSETS.get(label, label)
        with suppress(LookupError):
            "a".encode(label)
            return None if label.startswith("utf") else label
    return None
