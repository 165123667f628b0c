"""A saved web page, of which trafilatura (Barbaresi 2021) finds the article."""

import re
from collections.abc import Iterator

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.formats._article import find_article
from allennlp_extractive.reading.formats._blocks import extracted_record, whole_file
from allennlp_extractive.reading.formats._labelled_text import labelled_text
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
        label = declared[1].decode() if (declared := _CHARSET.search(content)) else None
        decoded = labelled_text(content, label, origin=origin, encoding=self.encoding)
        markup = decoded.read(limits.MAX_RECORD + 1)
        if len(markup) > limits.MAX_RECORD:
            raise InputError(limits.too_large("the page", limits.MAX_RECORD))
        limits.check_tags(markup)
        return markup
