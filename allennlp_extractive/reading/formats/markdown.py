"""A Markdown file that is one document."""

import re
from collections import Counter
from collections.abc import Iterator

from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source
from allennlp_extractive.text.document import Span

_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_FRONT_MATTER = re.compile(r"(---|\+\+\+)\s+[\w-]+ ?[:=].*?[\r\n]\1[ \t]*(?![^\r\n])", re.S)
_FENCE = re.compile(r"(`{3,})[^`]*\Z|(~{3,})")
_MARKER = re.compile(r"\s*(?:(#{1,6})|[-*+]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s)?")
_RULE = re.compile(r"[-=*_ ]{3,}")
_NOT_PROSE = {
    "table": re.compile(r"\|.*\|"),
    "image": re.compile(r"\[?!\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))?"),
    "link definition": re.compile(r"\[[^\]^]+\]:\s+\S+(?:\s+[\"'(].*)?"),
    "HTML": re.compile(r"(?:</?[a-zA-Z][^<>]*>\s*)+"),
}


class MarkdownFormat(DocumentFormat):
    """Keeps the file unchanged, so that offsets point into it, and marks what is not prose."""

    suffixes = (".md", ".markdown")

    def read(self, source: Source) -> Iterator[Record]:
        text = source.text()
        parts = list(_not_prose(text))
        counts = Counter(kind for _, kind in parts if kind)
        listed = ", ".join(f"{kind} ({count})" for kind, count in counts.items())
        warnings = (f"lines that are not prose were left out: {listed}",) if counts else ()
        fields = {"text": text, "ignore": [span for span, _ in parts]}
        yield Record(fields, source.origin, source.name, warnings=warnings)


def _not_prose(text: str) -> Iterator[tuple[Span, str | None]]:
    """Each line to leave out, with its kind; marks that carry no content have no kind."""
    front_matter = _FRONT_MATTER.match(text)
    body = front_matter.end() if front_matter else 0
    closer = ""
    for match in _LINE.finditer(text):
        line = match[1].strip()
        if not line:
            continue
        if match.start() < body:
            yield match.span(), "front matter"
        elif closer == "-->" or (not closer and line.startswith("<!--")):
            comment, ended, _ = match[0].partition("-->")
            yield (match.start(), match.start() + len(comment + ended)), "HTML"
            closer = "" if ended else "-->"
        elif closer:
            yield match.span(), "code"
            if line.startswith(closer) and not line.strip(closer[0]):
                closer = ""
        elif fence := _FENCE.match(line):
            yield match.span(), "code"
            closer = fence[1] or fence[2]
        elif _RULE.fullmatch(line):
            yield match.span(), None
        elif kind := next(
            (k for k, pattern in _NOT_PROSE.items() if pattern.fullmatch(line)), None
        ):
            yield match.span(), kind
        elif marker := _MARKER.match(text, match.start(), match.end(1)):
            yield marker.span(), None
            if marker[1]:  # A heading ends with its line.
                yield (match.end(1), match.end()), None
