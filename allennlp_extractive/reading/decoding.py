"""The encodings that are read without being named. Kept for compatibility: do not extend it.

`io.TextIOWrapper` decodes. charset-normalizer and chardet could choose the encoding, but they
misread short Windows-1252 files, and UTF-8 with one stray byte, which earlier releases read right.
"""

import codecs
import json
import logging
import re

from allennlp_extractive.errors import InputError

logger = logging.getLogger(__name__)

MARKED = ("utf-8-sig", "utf-16", "utf-32")
"""The encodings that start with a byte-order mark."""

_INVALID = re.compile("[\udc80-\udcff]")
_VALID = re.compile("[^\x00-\x7f\udc80-\udcff]")


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding).decode(encoding)
        codecs.getincrementaldecoder(encoding)
    except (LookupError, ValueError):
        raise InputError(f"the encoding {encoding!r} is unknown; give one such as cp1251") from None


def evident_encoding(head: bytes) -> str | None:
    """The encoding that a byte-order mark shows, or the zero bytes of UTF-16 without one."""
    if (encoding := json.detect_encoding(head)) in MARKED:
        return encoding
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(1, len(head) / 20) and min(even, odd) < max(even, odd) / 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


class Utf8Fallback:
    """Mends text that was decoded as UTF-8 with `surrogateescape`, if it is really Windows-1252.

    The first piece that is not ASCII decides. In a file that is mostly valid UTF-8, the invalid
    bytes stay as lone surrogates, which `to_document` replaces with a warning.
    """

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._is_utf8: bool | None = None

    def __call__(self, text: str) -> str:
        if self._is_utf8 or text.isascii():
            return text
        if self._is_utf8 is None:
            self._decide(text[:1_000_000])
        if self._is_utf8 or not _INVALID.search(text):  # Joined files can hold lines of each.
            return text
        return text.encode("utf-8", "surrogateescape").decode("cp1252", "surrogateescape")

    def _decide(self, text: str) -> None:
        invalid, valid = len(_INVALID.findall(text)), len(_VALID.findall(text))
        # Western words have an accent or two. In other scripts, most such bytes come in runs.
        data = text.encode("utf-8", "surrogateescape")
        in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{4,}", data)))
        if invalid > valid / 2 and invalid > 8 and in_runs > invalid / 2:
            raise InputError(
                "the text is neither UTF-8 nor Windows-1252; save it as UTF-8, "
                "or name its encoding with --encoding"
            )
        self._is_utf8 = valid >= invalid
        if not self._is_utf8:
            logger.warning(
                "%s is not UTF-8, and is read as Windows-1252; if that is wrong, use --encoding",
                self._origin,
            )
