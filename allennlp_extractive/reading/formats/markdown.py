"""A Markdown file that is one document, which markdown-it-py parses as CommonMark with tables."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from allennlp_extractive.reading import limits
from allennlp_extractive.reading.formats._blocks import CAPTION, Block, clean, mark_references
from allennlp_extractive.reading.formats._markdown_inline import Inline
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source
from allennlp_extractive.text.document import Span
from allennlp_extractive.text.parts import Kind, Part

_LINE_END = re.compile(r"\r\n|\r|\n")
_FRONT_MATTER = re.compile(r"(---|\+\+\+)\s+[\w-]+ ?[:=].*?[\r\n]\1[ \t]*(?![^\r\n])", re.S)
_TITLE = re.compile(r"""^title ?[:=] *["']?([^\r\n]*?)["']?\r?$""", re.M)
_HEADING = re.compile(r"^#{1,6} \S", re.M)
_MARK = re.compile(r"^```|\w\]\([^()\s]+\)|\*\*\w", re.M)
_NO_PROSE = re.compile(r"\s*<(?:script|style|pre|table|textarea|!|\?)", re.I)
_HTML_HEADING = re.compile(r"\s*(?:<[^<>]*>\s*)*?<(?:h[1-6]|summary)\b", re.I)
_FOOTNOTE = re.compile(r"\[\^[^\]\s]+\]:")
# What site generators add: formulas, MDX's imports, and the tags of templates and containers.
_FORMULA = re.compile(r"\$\$.*\$\$\Z|\\begin\{|\\\[\s", re.S)
_DIRECTIVE = re.compile(
    r"^[ \t]*(?:(?::::|!!!|\?\?\?\+? ).*|\{[{%].*[%}]\}|import .* from ['\"].*|\[TOC\])[ \t]*\r?$",
    re.M,
)
_LEFT_OUT = {
    "fence": ("code", Kind.CODE),
    "code_block": ("code", Kind.CODE),
    "table_open": ("table", Kind.TABLE),
    "hr": ("", Kind.RULE),
}


class MarkdownFormat(DocumentFormat):
    """Keeps the file unchanged, so that offsets point into it, and marks what is not prose."""

    suffixes = (".md", ".markdown", ".mdown", ".mdx", ".qmd", ".rmd")

    @classmethod
    def recognises(cls, source: Source) -> bool:
        """Only where there is no name, as on standard input: a script's comments look alike."""
        is_nameless = source.path is None and not source.suffix
        return is_nameless and bool(_HEADING.search(source.head) and _MARK.search(source.head))

    def read(self, source: Source) -> Iterator[Record]:
        text = source.text()
        limits.check_size(text, what="the file")
        page = _Page(text)
        listed = ", ".join(f"{what} ({count})" for what, count in page.left_out.items() if what)
        warnings = (f"lines that are not prose were left out: {listed}",) if listed else ()
        yield Record(page.fields(), source.origin, source.name, warnings=warnings)


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable("table")  # Struck-out words keep their marks.
    return parser.disable("text_join")  # So that an entity keeps its spelling.


class _Page:
    """Finds the place in the file of each block that the parser reports by its lines."""

    def __init__(self, text: str) -> None:
        self.text, self.title = text, ""
        self.left_out: Counter[str] = Counter()
        self._line_starts = [0, *(end.end() for end in _LINE_END.finditer(text)), len(text)]
        self._blocks: list[Block] = []
        self._spans: list[Span] = []
        self._markup: list[Span] = []
        self._unread: set[Span] = set()
        self._links: dict[str, Any] = {}
        body = text
        if matter := _FRONT_MATTER.match(text):
            self.title = "".join(_TITLE.findall(matter[0])[:1])
            self._leave_out(matter.span(), "front matter", Kind.BOILERPLATE)
            body = "\n" * len(_LINE_END.findall(matter[0])) + text[matter.end() :]
        self._read(_parser().parse(_DIRECTIVE.sub(self._without_directive, body), self._links))

    def _without_directive(self, line: re.Match[str]) -> str:
        self.left_out["directive"] += 1
        return "\r" * line[0].endswith("\r")

    def fields(self) -> dict[str, Any]:
        kinds = (block.kind for block in mark_references(self._blocks))
        read = [span for span in self._spans if span not in self._unread]
        between = pairwise([(0, 0), *read, (len(self.text), 0)])
        return {
            "text": self.text,
            "title": self.title or None,
            "parts": [Part(span, kind) for span, kind in zip(self._spans, kinds, strict=True)],
            "ignore": [(before[1], after[0]) for before, after in between],
            "markup": self._markup,
        }

    def _read(self, tokens: list[Any]) -> None:
        list_depth, in_table = 0, False
        for opening, token in zip([None, *tokens], tokens, strict=False):
            list_depth += token.nesting * (token.tag == "li")
            in_table = token.nesting > 0 if token.tag == "table" else in_table
            if token.map is None:
                continue
            span = (self._line_starts[token.map[0]], self._line_starts[token.map[1]])
            if token.type in _LEFT_OUT:
                self._leave_out(span, *_LEFT_OUT[token.type])
            elif token.type == "html_block":
                self._html(token.content, span)
            elif token.type == "inline" and not in_table and _FORMULA.match(token.content):
                self._leave_out(span, "formula", Kind.FORMULA)
            elif token.type == "inline" and opening is not None and not in_table:
                kind = Kind.LIST_ITEM if list_depth else Kind.PARAGRAPH
                kind = Kind.HEADING if opening.type == "heading_open" else kind
                self._inline(token, span, kind, otherwise="image")
                if opening.tag == "h1" and not self.title and self._blocks:
                    self.title = self._blocks[-1].text

    def _html(self, content: str, span: Span) -> None:
        """A comment or a script is left out. Text between tags that only lay it out is read."""
        has_more = content.lstrip().startswith("<!--") and content.rpartition("-->")[2].strip()
        if _NO_PROSE.match(content) and not (has_more and "-->" in content):
            self._leave_out(span, "HTML", Kind.CODE)
            return
        kind = Kind.HEADING if _HTML_HEADING.match(content) else Kind.PARAGRAPH
        self._inline(_parser().parseInline(content, self._links)[0], span, kind, otherwise="HTML")

    def _inline(self, token: Any, span: Span, kind: Kind, *, otherwise: str) -> None:
        inline = Inline(self.text, span, token)
        if inline.span is None:
            self._leave_out(span, otherwise if token.content else "", Kind.CAPTION)
            return
        words = clean(inline.words)
        if _FOOTNOTE.match(token.content):
            kind = Kind.FOOTNOTE
        elif kind.is_prose and CAPTION.match(words):
            kind = Kind.CAPTION
        elif kind.is_prose and inline.is_only_links:
            kind = Kind.BOILERPLATE
        self._blocks.append(Block(words, kind))
        self._spans.append(inline.span)
        self._markup += inline.markup

    def _leave_out(self, span: Span, what: str, kind: Kind) -> None:
        lines = _LINE_END.split(self.text[slice(*span)])
        self.left_out[what] += sum(bool(line.strip()) for line in lines)
        self._blocks.append(Block("", kind))
        self._spans.append(span)
        self._unread.add(span)
