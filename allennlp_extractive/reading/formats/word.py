"""A Word document, which mammoth reads."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.formats._blocks import (
    SENTENCE_END,
    extracted_record,
    mark_references,
    whole_file,
)
from allennlp_extractive.reading.formats._tree_blocks import tree_blocks
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.formats.unread import refuse_other
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source

_ZIP = b"PK\x03\x04"
# Word stores the English names of its own styles in every language.
_STYLES = """
p[style-name='Title'] => h1.title:fresh
p[style-name='Subtitle'] => h2:fresh
p[style-name='TOC Heading'] => h2:fresh
p[style-name^='toc '] => nav:fresh
p[style-name='table of figures'] => nav:fresh
p[style-name='Author'] => address:fresh
p[style-name='Date'] => address:fresh
p[style-name='Caption'] => figcaption:fresh
p[style-name='Image Caption'] => figcaption:fresh
p[style-name='Table Caption'] => figcaption:fresh
p[style-name='Bibliography'] => cite:fresh
p[style-name^='EndNote Bibliography'] => cite:fresh
p[style-name='HTML Preformatted'] => pre:fresh
p[style-name='Preformatted Text'] => pre:fresh
p[style-name='Source Code'] => pre:fresh
p[style-name='Code'] => pre:fresh
p[style-name^='List Bullet'] => ul > li:fresh
p[style-name^='List Number'] => ol > li:fresh
"""
_NOTE = re.compile(r"(?:foot|end)note-")
_HEADING_WORDS = 15
"""A bold paragraph with no more words than this, and no full stop, is a heading without a style."""


class WordFormat(DocumentFormat):
    """A `.docx` file, as it reads with its tracked changes accepted and without its comments."""

    suffixes = (".docx", ".docm", ".dotx")

    @classmethod
    def recognises(cls, source: Source) -> bool:
        is_zip = source.head_bytes.startswith(_ZIP)
        return is_zip and re.search(rb"\0word/[\w/]+\.xml", source.head_bytes) is not None

    def read(self, source: Source) -> Iterator[Record]:
        if not source.head_bytes.startswith(_ZIP):
            refuse_other(source, expected="a Word document")
        body = _read_body(io.BytesIO(whole_file(source)))
        _mark(body)
        titles = ("".join(found.itertext()) for found in body.iterfind("h1[@class='title']"))
        yield extracted_record(mark_references(tree_blocks(body)), source, title=next(titles, ""))


def _read_body(file: io.BytesIO) -> ElementTree.Element:
    import mammoth

    try:
        # `zipfile` yields no more of a member than the size that is declared for it.
        members = zipfile.ZipFile(file).infolist()
        size = sum(
            m.file_size for m in members if not re.search("/(media|embeddings)/", m.filename)
        )
        if size > limits.MAX_RECORD:
            raise InputError(limits.too_large("the unpacked XML of the file", limits.MAX_RECORD))
        converted = mammoth.convert_to_html(
            file,
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=lambda image: [],
            external_file_access=False,
        )
        return ElementTree.fromstring(f"<body>{converted.value}</body>")
    except InputError:
        raise
    except Exception as error:  # mammoth has no error of its own, and raises whatever it meets.
        raise InputError(
            f"not a whole Word document ({error!s:.100}); copy it again, or save it again as .docx"
        ) from None


def _mark(body: ElementTree.Element) -> None:
    """Give notes and bold headings their tags, and empty the links to and from notes."""
    for element in body.iter():
        if element.tag == "a" and _NOTE.match(element.get("href", ""), 1):
            element.text = ""
        elif element.tag == "li" and _NOTE.match(element.get("id", "")):
            element.tag = "aside"
    for paragraph in body.iterfind("p"):
        text = "".join(paragraph.itertext()).strip()
        bold = "".join(word for run in paragraph.iter("strong") for word in run.itertext()).strip()
        if text == bold and len(text.split()) <= _HEADING_WORDS and not SENTENCE_END.search(text):
            paragraph.tag = "h2"
