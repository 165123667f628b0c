"""The `.story` files of the CNN/DailyMail corpus (Hermann et al. 2015)."""

import re
from collections.abc import Iterator

from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source
from allennlp_extractive.text.document import collapse_space

_HIGHLIGHT = re.compile(r"(?<![^\r\n])[ \t]*@highlight[ \t]*(?![^\r\n])")


class StoryFormat(DocumentFormat):
    """The article, and then each highlight under a line that says `@highlight`."""

    suffixes = (".story",)

    @classmethod
    def recognises(cls, source: Source) -> bool:
        return _HIGHLIGHT.search(source.head) is not None

    def read(self, source: Source) -> Iterator[Record]:
        article, *highlights = _HIGHLIGHT.split(source.text())
        fields = {"text": article.rstrip(), "summary": "\n".join(map(collapse_space, highlights))}
        yield Record(fields, source.origin, source.name)
