"""How a page names a sentence's place, and which way it lays out its text."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import Any

from allennlp_extractive.reading.records import Record


def anchor(record: Record) -> str:
    """An element's id for the record. Its own id may be any text, and may be another's too."""
    return "d" + hashlib.sha256(ascii((record.origin, record.id)).encode()).hexdigest()[:10]


def place(sentence: Mapping[str, Any]) -> str:
    """Such as "report.pdf, page 3" or "Ann, 12:05". Empty for plain text."""
    names = [str(sentence[key]) for key in ("document", "speaker") if key in sentence]
    if "page" in sentence:
        names.append(f"page {sentence['page']}")
    if "time" in sentence:
        minutes, seconds = divmod(int(sentence["time"]), 60)
        hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
        names.append(f"{hours}:{seconds:02}")
    return ", ".join(names)


def direction(text: str) -> str:
    """That of most words. A browser goes by the first letter, which may be a foreign name's."""
    if text.isascii():
        return "ltr"
    votes = Counter(map(_direction_of_word, text.split()))
    return "auto" if votes["rtl"] == votes["ltr"] else max(("ltr", "rtl"), key=votes.__getitem__)


def _direction_of_word(word: str) -> str | None:
    for kind in map(unicodedata.bidirectional, word):
        if kind in ("L", "R", "AL"):
            return "ltr" if kind == "L" else "rtl"
    return None
