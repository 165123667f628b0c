"""Find which characters of a Markdown paragraph are marks. The parser gives words, not places."""

import re
from typing import Any

from allennlp_extractive.text.document import Span

_TARGET = re.compile(r"\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])?")
# What common dialects add to CommonMark: references to notes, task boxes, alerts, heading ids.
_ADDED = re.compile(r"\[\^[^\]\s]+\]:?|^\[[ xX]\](?= )|^\[![A-Z]+\]|\{#[\w-]+\}$")
_WORD = re.compile(r"\S+")


class Inline:
    """Looks for each word of a parsed paragraph in its lines. What lies between them is markup.

    # Parameters

    text : `str`
        The whole file.
    lines : `Span`
        The paragraph's lines, with any marks of lists and quotations before them.
    token : `markdown_it.token.Token`
    """

    def __init__(self, text: str, lines: Span, token: Any) -> None:
        self._text, self._end = text, lines[1]
        first_line = token.content.partition("\n")[0].strip()
        self._start = self._position = max(text.find(first_line, *lines), lines[0])
        self._found: list[Span] = []
        self._links = self._linked = 0
        self._pieces: list[str] = []
        self.markup: list[Span] = []
        self._read(token.children or [], is_shown=True)
        self.words = "".join(self._pieces)
        self.span: Span | None = None
        if self._found:
            last_line = token.content.strip().rpartition("\n")[2].strip()
            end = max(text.rfind(last_line, *lines) + len(last_line), self._found[-1][1])
            self._skip(self._found[-1][1], end, is_spaced=False)
            self.span = (self._start, end)

    @property
    def is_only_links(self) -> bool:
        return self._linked == sum(map(str.isalnum, self.words)) > 0

    def _read(self, tokens: list[Any], *, is_shown: bool) -> None:
        for token in tokens:
            if token.type in ("text", "code_inline", "text_special"):
                words = token.markup if token.info == "entity" else token.content
                words = _ADDED.sub("", words) if token.type == "text" else words
                self._find(words, is_shown=is_shown)
                if token.info == "entity" and is_shown and self._found:
                    self.markup.append(self._found[-1])
            elif token.type in ("softbreak", "hardbreak"):
                self._pieces.append(" ")
            elif token.type == "html_inline":
                self._find(token.content, is_shown=False)
                self._pieces += " " * token.content.lower().startswith("<br")
            elif token.type == "image":
                self._read(token.children or [], is_shown=False)
            if token.type in ("link_open", "link_close"):
                self._links += token.nesting
            has_target = token.type in ("image", "link_close") and token.markup != "autolink"
            if has_target and (target := _TARGET.search(self._text, self._position, self._end)):
                self._position = target.end()

    def _find(self, words: str, *, is_shown: bool) -> None:
        position = 0
        for word in _WORD.finditer(words):
            start = self._text.find(word[0], self._position, self._end)
            if start < 0:  # The parser has respelled it, as it does the address in an autolink.
                continue
            self._position = start + len(word[0])
            if is_shown:
                self._pieces += filter(None, [words[position : word.start()]])
                is_spaced = bool(self._found) and self._pieces[-1].isspace()
                self._skip(self._found[-1][1] if self._found else self._start, start, is_spaced)
                self._found.append((start, self._position))
                self._pieces.append(word[0])
                self._linked += sum(map(str.isalnum, word[0])) if self._links else 0
                position = word.end()
        if is_shown and words[-1:].isspace():
            self._pieces.append(" ")

    def _skip(self, start: int, end: int, is_spaced: bool) -> None:
        """Note the marks between two words, but for any white space that separates the words."""
        if is_spaced:
            self.markup += [mark.span() for mark in _WORD.finditer(self._text, start, end)]
        elif start < end:
            self.markup.append((start, end))
