"""A PDF document. PDFium gives its characters, and the modules beside this one its paragraphs."""

import threading
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from allennlp_extractive.errors import InputError, import_extra
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.formats._blocks import extracted_record, whole_file
from allennlp_extractive.reading.formats._pdf_kinds import document_blocks
from allennlp_extractive.reading.formats._pdf_lines import Line, page_lines
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.formats.unread import refuse_other
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source
from allennlp_extractive.text.parts import Kind

_PDFIUM = threading.Lock()  # It must not be called from two threads at once, even on two files.
_OCR = "run OCR on it, as with ocrmypdf, and give the result"
_STAMP = 100
"""A page with a picture and fewer characters than this is a scan, with at most a stamp on it."""
_UNREADABLE = 0.3
"""The share of characters without a meaning, from which a document is refused."""


class PdfFormat(DocumentFormat):
    """The text in reading order, with its pages, and without running heads or hyphenation."""

    suffixes = (".pdf",)

    @classmethod
    def recognises(cls, source: Source) -> bool:
        return source.head_bytes.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")

    def read(self, source: Source) -> Iterator[Record]:
        if b"%PDF-" not in source.head_bytes[:1024]:  # As far as readers look for it.
            refuse_other(source, expected="a PDF")
        pdfium = import_extra("pypdfium2", extra="pdf", purpose=f"Reading {source.origin}")
        content = whole_file(source)
        try:
            with _PDFIUM, closing(pdfium.PdfDocument(content)) as document:
                pages, pictures = _read_pages(document, pdfium.raw)
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise InputError(
                    "the PDF is locked with a password; open it, and save a copy without one"
                ) from None
            raise InputError("the PDF is damaged or cut short; copy it again") from None
        warnings = _check(pages, pictures)
        blocks = document_blocks(pages)
        headings = (
            block.text for block in blocks if block.kind is Kind.HEADING and block.page == 1
        )
        yield extracted_record(blocks, source, title=next(headings, ""), warnings=warnings)


def _read_pages(document: Any, raw: Any) -> tuple[list[list[Line]], list[int]]:
    """The lines of each page, and the numbers of the pages that are only pictures."""
    pages, pictures, length = [], [], 0
    for number in range(1, len(document) + 1):
        with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
            if (length := length + text.count_chars()) > limits.MAX_DOCUMENT:
                raise InputError(limits.too_large("the text in the file", limits.MAX_DOCUMENT))
            pages.append(page_lines(text, raw, number))
            if text.count_chars() < _STAMP and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                pictures.append(number)
    return pages, pictures


def _check(pages: list[list[Line]], pictures: list[int]) -> list[str]:
    text = "".join(line.text for page in pages for line in page)
    if len(pictures) == len(pages) or (pictures and not text):
        raise InputError(f"the PDF has pictures of pages and no text, as a scan does; {_OCR}")
    if not text:
        raise InputError(f"the PDF has no text; if its letters are drawn as shapes, {_OCR}")
    if text.count("\ufffd") > _UNREADABLE * len(text):
        raise InputError(f"the PDF's fonts do not say which letters they draw; {_OCR}")
    if not pictures:
        return []
    listed = ", ".join(map(str, pictures[:10])) + ", ..." * (len(pictures) > 10)
    return [
        f"{len(pictures)} page(s) have a picture and next to no text ({listed}); scans need OCR"
    ]
