"""Choose a format from a file's name and content."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from allennlp_extractive.reading.formats.delimited import DelimitedFormat
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.formats.duc import DucFormat
from allennlp_extractive.reading.formats.email_message import EmailFormat
from allennlp_extractive.reading.formats.json_array import JsonFormat
from allennlp_extractive.reading.formats.json_lines import JsonLinesFormat
from allennlp_extractive.reading.formats.markdown import MarkdownFormat
from allennlp_extractive.reading.formats.neuralsum import NeuralSumFormat
from allennlp_extractive.reading.formats.parallel import ParallelFormat
from allennlp_extractive.reading.formats.parquet import ParquetFormat
from allennlp_extractive.reading.formats.pdf import PdfFormat
from allennlp_extractive.reading.formats.plain_text import PlainTextFormat
from allennlp_extractive.reading.formats.story import StoryFormat
from allennlp_extractive.reading.formats.subtitles import SubtitleFormat
from allennlp_extractive.reading.formats.unread import refuse_unread
from allennlp_extractive.reading.formats.web_page import HtmlFormat
from allennlp_extractive.reading.formats.word import WordFormat
from allennlp_extractive.reading.formats.xsum import XSumFormat
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source

Formats = Mapping[str, type[DocumentFormat]]

OUTSIDE_FORMATS: list[Callable[[], Formats]] = []
"""The plugin adds a function that gives the formats that other packages have registered."""


def registered_formats() -> dict[str, type[DocumentFormat]]:
    """Every format by name, in the order of detection. Other packages' lead."""
    outside = {name: kind for find in OUTSIDE_FORMATS for name, kind in sorted(find().items())}
    return outside | {name: kind for name, kind in OUR_FORMATS.items() if name not in outside}


class AutoFormat(DocumentFormat):
    """Reads each file in the format that its ending shows, or else its content, or else as text.

    `.txt` is put on files of every kind, so there too the content decides.
    """

    def read(self, source: Source) -> Iterator[Record]:
        kind = self._detect(source) or PlainTextFormat
        if kind is PlainTextFormat:
            refuse_unread(source)
        return kind.with_options(**vars(self)).read(source)

    def claims(self, source: Source) -> bool:
        return self._detect(source) is not None

    def companions(self, path: Path) -> list[Path]:
        return [
            companion
            for kind in self._kinds()
            if kind.companions is not DocumentFormat.companions
            for companion in kind().companions(path)
        ]

    def _kinds(self) -> list[type[DocumentFormat]]:
        return [kind for kind in registered_formats().values() if not issubclass(kind, AutoFormat)]

    def _detect(self, source: Source) -> type[DocumentFormat] | None:
        kinds = self._kinds()
        by_name = [kind for kind in kinds if source.suffix in kind.suffixes]
        candidates = kinds if by_name in ([], [PlainTextFormat]) else by_name
        by_content = (kind for kind in candidates if kind.recognises(source))
        return next(by_content, by_name[0] if by_name else None)


OUR_FORMATS: Formats = {
    "auto": AutoFormat,
    "pdf": PdfFormat,  # These have signatures, which are surer than the signs of the rest.
    "docx": WordFormat,
    "subtitles": SubtitleFormat,
    "csv": DelimitedFormat,
    "duc": DucFormat,
    "email": EmailFormat,
    "json": JsonFormat,
    "jsonl": JsonLinesFormat,
    "markdown": MarkdownFormat,
    "html": HtmlFormat,  # After Markdown, which may start with a tag.
    "neuralsum": NeuralSumFormat,
    "parallel": ParallelFormat,
    "parquet": ParquetFormat,
    "story": StoryFormat,
    "text": PlainTextFormat,
    "xsum": XSumFormat,
}
