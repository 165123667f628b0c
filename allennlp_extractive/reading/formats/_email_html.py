"""The text of an email that has only HTML, marked as a mail program marks plain text."""

import re
from html.parser import HTMLParser

_UNSEEN = ("head", "title", "style", "script")
_BLOCKS = ("p", "blockquote", "table", "ul", "ol", "hr", "pre", "h1", "h2", "h3", "h4", "h5", "h6")
_LINES = ("div", "li", "tr")
_SIGNATURE = re.compile(r"signature", re.I)


def html_to_lines(markup: str) -> str:
    """Quoted replies get `>` before each line, and a signature `-- ` above it."""
    parser = _Parser()
    parser.feed(markup)
    parser.close()
    return "\n".join([*parser.lines, parser.line()])


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._parts: list[str] = []
        self._quotes: list[bool] = []  # For each open blockquote, whether it holds a reply.
        self._unseen = self._preformatted = 0

    def line(self) -> str:
        """The text since the last line ended."""
        text = " ".join("".join(self._parts).split())
        self._parts = []
        return f"> {text}" if text and any(self._quotes) else text

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._break(tag)
        marks = " ".join(value or "" for name, value in attrs if name in ("class", "id", "type"))
        if tag == "br":
            self.lines.append(self.line())
        elif tag == "blockquote":
            self._quotes.append("cite" in marks or "quote" in marks)
        elif tag == "div" and _SIGNATURE.search(marks) and not any(self._quotes):
            self.lines.append("-- ")
        self._unseen = 0 if tag == "body" else self._unseen + (tag in _UNSEEN)
        self._preformatted += tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        self._break(tag)
        if tag == "blockquote" and self._quotes:
            self._quotes.pop()
        self._unseen = max(0, self._unseen - (tag in _UNSEEN))
        self._preformatted = max(0, self._preformatted - (tag == "pre"))

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        first, *rest = data.split("\n") if self._preformatted else [data]
        self._parts.append(first)
        for text in rest:
            self.lines.append(self.line())
            self._parts.append(text)

    def _break(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._parts.append(" ")
        elif tag in _BLOCKS or tag in _LINES:
            if line := self.line():
                self.lines.append(line)
            if tag in _BLOCKS:
                self.lines.append("")
