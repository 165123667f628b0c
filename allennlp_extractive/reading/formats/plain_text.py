"""A file that is one document."""

from collections.abc import Iterator

from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source


class PlainTextFormat(DocumentFormat):
    """The whole file, unchanged, so that offsets point into it."""

    suffixes = (".txt", ".text")

    def claims(self, source: Source) -> bool:
        """Asked only if this format is forced, which is how to read files without an ending."""
        return source.suffix in self.suffixes or not source.is_binary

    def read(self, source: Source) -> Iterator[Record]:
        yield Record({"text": source.text()}, source.origin, source.name)
