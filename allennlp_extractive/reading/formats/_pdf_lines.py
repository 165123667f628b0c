"""The lines of a PDF's page, with their places and type, in the order in which they are drawn."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

LINE_END_HYPHEN = "\x02"
"""What PDFium puts for a hyphen at the end of a line."""

_WORD = re.compile(r"[^\s\x02]+\x02?")
_BOLD = re.compile(r"bold|black|heavy|demi|-medi(?!um)|cmbx|cmb\d|sfbx", re.I)
_MONOSPACED = re.compile(r"mono(?!type)|courier|consol|menlo|nimbusmon|cm\w{0,2}tt|sftt|txtt", re.I)
_MEANINGLESS = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# TeX's older fonts draw an accent, and then the letter under it.
_ACCENTS = dict(zip("´¨ˆ˜ˇ˚", "\u0301\u0308\u0302\u0303\u030c\u030a", strict=True))
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])(?![st]\\b)([A-Za-zı])")
_NOTE_MARK = re.compile(r"(?<=[^\W\d_]{2}|\w[.,;:)”])[\d*∗†‡]{1,2}(?=[.,;:]?$)")
_GAP = 1.5
"""In type sizes. Words that are further apart may be in two cells or columns."""
_SUPERSCRIPT = 0.85
"""The largest size of a note's mark, relative to its word."""


class Font(NamedTuple):
    size: float
    is_bold: bool
    is_monospaced: bool


@dataclass(slots=True)
class Line:
    """Words side by side. Lengths are in points, and `y` is the baseline, growing down the page."""

    text: str
    page: int
    left: float
    right: float
    y: float
    font: Font
    is_uniform: bool = True  # Every word has the weight and pitch of `font`.
    cells: int = 1  # The number of runs of words, with wide gaps between them.


class _Characters:
    """PDFium's calls for one character, which take pointers to their results."""

    def __init__(self, text_page: Any, raw: Any) -> None:
        self._page, self._raw = text_page.raw, raw
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._name = ctypes.create_string_buffer(256)
        self._styles: dict[bytes, tuple[bool, bool]] = {}
        # One call a character, since the text of a range need not match the characters' indices.
        codes = (raw.FPDFText_GetUnicode(self._page, i) for i in range(text_page.count_chars()))
        self.text = "".join(chr(code) if code < 0x110000 else "\0" for code in codes)

    def turns(self, index: int) -> int:
        """The direction of writing, in eighths of a turn."""
        self._raw.FPDFText_GetMatrix(self._page, index, self._matrix)
        return round(math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 4)) % 8

    def font(self, index: int) -> Font:
        self._raw.FPDFText_GetMatrix(self._page, index, self._matrix)
        scale = math.hypot(self._matrix.c, self._matrix.d)
        size = abs(self._raw.FPDFText_GetFontSize(self._page, index)) * scale
        self._name.value = b""
        self._raw.FPDFText_GetFontInfo(self._page, index, self._name, len(self._name), None)
        if (name := self._name.value) not in self._styles:
            label = name.decode("latin-1").rpartition("+")[2]
            self._styles[name] = bool(_BOLD.search(label)), bool(_MONOSPACED.search(label))
        return Font(max(round(size, 1), 1.0), *self._styles[name])

    def place(self, first: int, last: int, turns: int) -> tuple[float, float, float]:
        """The left, right and baseline of a word, on a page turned so that the word is upright."""
        cos, sin = math.cos(turns * math.pi / 4), math.sin(turns * math.pi / 4)
        along = []
        for index in (first, last):
            self._raw.FPDFText_GetLooseCharBox(self._page, index, self._box)
            box = self._box
            along += [box.left * cos + box.top * sin, box.right * cos + box.bottom * sin]
        x, y = ctypes.c_double(), ctypes.c_double()
        self._raw.FPDFText_GetCharOrigin(self._page, first, x, y)
        return min(along), max(along), x.value * sin - y.value * cos


def page_lines(text_page: Any, raw: Any, page: int) -> list[Line]:
    """Each run of words, but those across the page's direction, as watermarks and stamps are."""
    characters = _Characters(text_page, raw)
    found = [(word, characters.turns(word.start())) for word in _WORD.finditer(characters.text)]
    if not found:
        return []
    upright = Counter(turns for _, turns in found).most_common(1)[0][0]
    runs: list[list[Line]] = []
    for match, turns in found:
        if turns != upright:
            continue
        start, end = match.span()
        text, font = match[0], characters.font((start + end - 1) // 2)
        if mark := _NOTE_MARK.search(text):
            font = characters.font(start)
            if characters.font(start + mark.start()).size < _SUPERSCRIPT * font.size:
                text = text[: mark.start()] + text[mark.end() :]
        word = Line(text, page, *characters.place(start, end - 1, turns), font)
        if runs and _is_beside(runs[-1][-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [_joined(run) for run in runs]


def is_level(one: Line, other: Line) -> bool:
    """Whether they are on one line, where a subscript or superscript may be."""
    return abs(one.y - other.y) < 0.6 * max(one.font.size, other.font.size)


def _is_beside(last: Line, word: Line) -> bool:
    size = max(last.font.size, word.font.size)
    gap = max(word.left - last.right, last.left - word.right)
    return is_level(last, word) and gap < _GAP * size


def _joined(words: list[Line]) -> Line:
    fonts: Counter[Font] = Counter()
    for word in words:
        fonts[word.font] += len(word.text)
    font = fonts.most_common(1)[0][0]
    return Line(
        _letters(" ".join(word.text for word in words)),
        words[0].page,
        left=min(word.left for word in words),
        right=max(word.right for word in words),
        y=next(word.y for word in words if word.font == font),
        font=font,
        is_uniform=all(w.font[1:] == font[1:] for w in words if any(map(str.isalpha, w.text))),
    )


def _letters(text: str) -> str:
    """The text as it would be typed."""
    if text.isascii() and text.isprintable():
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = re.sub("^[\ue000-\uf8ff] ", "• ", text)  # Word's bullets are from symbol fonts.
    text = re.sub(f"{LINE_END_HYPHEN}(?!$)", "- ", text).replace(LINE_END_HYPHEN, "-")
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    text = _ACCENTED.sub(lambda match: match[2].replace("ı", "i") + _ACCENTS[match[1]], text)
    return unicodedata.normalize("NFC", _MEANINGLESS.sub("\ufffd", text))
