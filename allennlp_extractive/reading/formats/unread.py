"""Name a kind of file that no format reads, so that its markup is never taken for its text."""

import re
from typing import NoReturn

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.sources import Source

_AS_DOCX = "save it as .docx, PDF or plain text"
_AS_PDF = "export it as PDF"
_AS_CSV = "save it as CSV"
_AS_TEXT = "convert it to plain text or Markdown"
_UNPACK = "unpack it, and give the folder"

_MARKUP = (
    (re.compile(r"\{\\rtf\d"), "an RTF document", _AS_DOCX),
    (re.compile(r"%!PS"), "a PostScript document", "convert it to PDF"),
    (re.compile(r"(?:%[^\n]*\n\s*)*\\documentclass\b"), "LaTeX source", "give its PDF"),
    (re.compile(r"\[Script Info\]"), "a SubStation subtitle file", "convert it to SRT or VTT"),
    (re.compile(r"<\?xml\s|<!DOCTYPE\s|<[\w:.-]+\s[^<>]*\bxmlns\b"), "XML", _AS_TEXT),
)
_ROOT = re.compile(r"<([A-Za-z][\w:.-]*)(?:\s[^<>]*)?>\s*<[A-Za-z]")
_BY_ENDING = {
    ".xml": ("XML", _AS_TEXT),
    ".tex": ("LaTeX source", "give its PDF"),
    ".ipynb": ("a Jupyter notebook", "export it as Markdown"),
}
_BINARY = {
    "doc": ("a Word 97-2003 document (.doc)", _AS_DOCX),
    "odt": ("an OpenDocument text", _AS_DOCX),
    "pages": ("a Pages document", _AS_DOCX),
    "epub": ("an EPUB book", _AS_TEXT),
    "msg": ("an Outlook message (.msg)", "save it as .eml"),
    **dict.fromkeys(("ppt", "pptx", "odp"), ("a presentation", _AS_PDF)),
    **dict.fromkeys(("xls", "xlsx", "ods"), ("a spreadsheet", _AS_CSV)),
    **dict.fromkeys(("zip", "7z", "rar", "zst"), ("an archive", _UNPACK)),
}
_MEDIA = {
    "image": ("an image", "run OCR on it, as with tesseract, and give the text"),
    "audio": ("a sound recording", "give its transcript, as VTT, SRT or plain text"),
    "video": ("a video", "give its subtitles, as VTT or SRT"),
}
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def refuse_unread(source: Source) -> None:
    """Raise an `InputError` if the file is of a kind that we know and do not read."""
    if source.is_binary or source.head_bytes.startswith(_OFFICE_CONTAINER):
        if found := _binary_kind(source):
            raise InputError(f"this is {found[0]}, which is not read; {found[1]}")
    elif found := _markup_kind(source):
        raise InputError(
            f"this is {found[0]}, which is not read; {found[1]} "
            "(--input-format text reads the file as it is, markup and all)"
        )


def refuse_other(source: Source, *, expected: str) -> NoReturn:
    """Say what a file is, whose content is not what its ending or `--input-format` promised."""
    if re.match(r"\s*<(?:!doctype\s+)?html", source.head, re.I):
        raise InputError(
            f"this is a web page, not {expected}; if a download failed, repeat it, "
            "or else use --input-format html"
        )
    refuse_unread(source)
    found = f"starts with {source.head_bytes[:8]!r}" if source.head_bytes else "is empty"
    raise InputError(f"this is not {expected} (it {found}); copy it again, or correct its name")


def _markup_kind(source: Source) -> tuple[str, str] | None:
    head = source.head.lstrip()
    for pattern, what, fix in _MARKUP:
        if pattern.match(head):
            return what, fix
    if (root := _ROOT.match(head)) and head.rstrip().endswith(f"</{root[1]}>"):
        return _BY_ENDING[".xml"]
    return _BY_ENDING.get(source.suffix)


def _binary_kind(source: Source) -> tuple[str, str] | None:
    import filetype

    ending = source.suffix[1:]
    guess = filetype.guess(source.head_bytes)
    if source.head_bytes.startswith(_OFFICE_CONTAINER):
        # Word puts a document that it encrypts in the container of its old format.
        if ending == "docx" and guess is None:
            return "a Word document with a password", "remove the password in Word"
        older = ("a file of Office 97-2003, or one with a password", _AS_DOCX)
        return _BINARY.get(guess.extension if guess else ending, older)
    if guess is None:
        return None
    if guess.extension == "zip" and ending in _BINARY:
        return _BINARY[ending]
    return _BINARY.get(guess.extension) or _MEDIA.get(guess.mime.partition("/")[0])
