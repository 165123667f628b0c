"""Runs of lines whose start tells their kind: blocks of code, and lists of references."""

import re
from collections.abc import Iterator, Sequence

_FENCE = re.compile(r"^ {0,8}(```|~~~)[`~]*[ \w+#-]{0,30}\r?$", re.MULTILINE)
_LITERAL = re.compile(r"::(?:(?<=code-block::)[ \w+-]*)?\r?\n\s*?\n( +)(?=\S)")

_REFERENCES = re.compile(
    r"[#=*\s\d.]{0,8}(?:references(?: and notes| cited)?|bibliography|(?:works|literature) cited"
    r"|further reading|external links|literatur(?:verzeichnis)?|einzelnachweise|références"
    r"|bibliographie|referencias|bibliografía|(?:список )?литератур[аы]|参考文献)[:=*\s.]{0,8}",
    re.IGNORECASE,
)
_APPENDIX = re.compile(r"#|(?:Appendi|APPENDI|Annex|ANNEX|Acknowledg|ACKNOWLEDG)")
_CITES = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|://|\bdoi\b|\b[A-ZА-Я]\.|\bpp?\.|\bet al\b|^\[")
_ENTRY = re.compile(
    r"(?:\[\d{1,3}\]|\^) +[A-Z\"].*(?:\b[A-Z]\.|://|\(\d{4}\)|, \d{4}\.)"
    r"|[A-Z][\w'’-]+, [A-Z]\.[ ,&A-Z].{0,200}?\(\d{4}[a-z]?\)[.:]|[A-Z][\w'’-]+, [A-Z]\. \(\d{4}\)"
)
_LONGEST_ENTRY = 400
"""Characters that are read of one."""
_PROSE_WORDS = 8
_PROSE_RUN = 3
"""So many sentences of `_PROSE_WORDS` that cite nothing are no list of references any more."""


def code_blocks(text: str) -> Iterator[tuple[int, int]]:
    """The spans between Markdown's fences, and those indented after reStructuredText's "::"."""
    if "```" in text or "~~~" in text:
        opening = None
        for fence in _FENCE.finditer(text):
            if opening is not None and fence[1] == opening[1]:
                yield opening.start(), fence.end()
                opening = None
            elif opening is None and not _is_underline(fence):
                opening = fence
    position = 0
    while "::" in text and (literal := _LITERAL.search(text, position)):
        outdented = re.compile(rf"\n {{0,{len(literal[1]) - 1}}}\S").search(text, literal.end())
        position = outdented.start() if outdented else len(text)
        yield literal.end(), position


def _is_underline(fence: re.Match[str]) -> bool:
    return fence[0].count(fence[1][0]) > len(fence[1]) + 1


def is_reference(line: str) -> bool:
    """Whether it is an entry by its form alone: "[3] A. Lund, ...", "Lund, A. (2019). ..."."""
    return _ENTRY.match(line[:_LONGEST_ENTRY]) is not None


def reference_list(sentences: Sequence[str], heading: int) -> range:
    """The entries under the sentence, if it is a heading such as "References"."""
    first = heading + 1
    if not _REFERENCES.fullmatch(sentences[heading]) or not any(
        _CITES.search(sentence) for sentence in sentences[first : first + _PROSE_RUN]
    ):
        return range(0)
    end, prose = first, 0
    for index in range(first, len(sentences)):
        sentence = sentences[index]
        if prose == _PROSE_RUN or _APPENDIX.match(sentence) or _REFERENCES.fullmatch(sentence):
            break
        if _CITES.search(sentence):
            end, prose = index + 1, 0
        elif len(sentence.split()) >= _PROSE_WORDS:
            prose += 1
    return range(first, end)
