"""The `.summary` files of XSum (Narayan et al. 2018)."""

import re
from collections.abc import Iterator

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source

# The files that the authors' own script downloads have [XSUM], and INTRODUCTION for the summary.
_HEADING = re.compile(r"\[(?:SN|XSUM)\]([A-Z-]+)\[(?:SN|XSUM)\]")


class XSumFormat(DocumentFormat):
    """`RESTBODY` is the document, and `FIRST-SENTENCE` its reference."""

    suffixes = (".summary",)

    @classmethod
    def recognises(cls, source: Source) -> bool:
        return _HEADING.match(source.head.lstrip()) is not None

    def read(self, source: Source) -> Iterator[Record]:
        _, *parts = _HEADING.split(source.text())
        sections = {name: text.strip() for name, text in zip(parts[::2], parts[1::2], strict=True)}
        if "RESTBODY" not in sections:
            raise InputError("found no [SN]RESTBODY[SN] line; put it above the article")
        if len(sections) < len(parts) // 2:
            raise InputError(
                "a heading such as [SN]RESTBODY[SN] is repeated; give each story a file"
            )
        fields = {
            "text": sections["RESTBODY"],
            "summary": sections.get("FIRST-SENTENCE", sections.get("INTRODUCTION")),
            "title": sections.get("TITLE"),
        }
        yield Record(fields, source.origin, source.name)
