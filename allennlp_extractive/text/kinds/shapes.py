"""What a line looks like, whatever stands around it."""

import re

from allennlp_extractive.text.parts import Kind

_LONGEST_TITLE = 30
"""Words, in capitals or title case."""
_LONGEST_LINE = 300
"""Characters that are read of a line."""
_UNSPACED_WORD = 2
"""Characters in a word of Chinese or Japanese."""
_TITLE_SHARE = 0.75
_NUMBER_SHARE = 0.6

_ALPHANUMERIC = re.compile(r"[^\W_]")
_LONG_WORD = re.compile(r"(?<![\w'’-])[^\W\d_]{4,}")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
_MARKED_HEADING = re.compile(r"#{1,6} +\S|={2,6} ?[^=]+={2,6}$|\*\*[^*]{1,80}\*\*:?$")
_COLUMN_GAP = re.compile(r"\S(?: {3,}| ?\t+ ?| ?\| ?)(?=\S)")
_LEADER = re.compile(r"(?:\. ?){5}\s*\d+$")
_NUMBER = re.compile(r"[-+−(\[$€£]{0,2}\d[\d.,:/%)\]–-]*")
_CODE = re.compile(
    r"""(?:>>>|\$)\ [a-z./]|\#(?:include|define|ifn?def|!/)|//\ |/\*|@\w+(?:\(.*\))?$
    |</?[a-z!?][^<>]*>(?:$|.*>$)|(?:async\ )?def\ \w+\(|class\ \w+(?:\(.*\))?:$
    |import\ [\w.]+(?:\ as\ \w+)?;?$|from\ [\w.]+\ import\ |return\ \S+$
    |(?:(?:var|let|const|int|export)\ )?[\w.\[\]"']+\ ?[-+*:]?=\ ?[^\s=]
    |[\w.]+\(.*\)[;:,]?$|"[\w-]+":\ \S+$|.*\{$|\}|.*\w\(.*\);$
    |(?:if|for|while|elif|with)\ .*(?:[=<>_\[]|\w\().*:$|(?:else|try):$
    |(?:sudo|pip3?|npm|apt|apt-get|git|cd|curl|docker|python3?|cargo)\ [-\w./]+(?:\ \S+){0,5}$
    |Traceback\ \(most|File\ ".*",\ line\ \d|at\ [\w.$]+\(""",
    re.VERBOSE,
)
_FORMULA = re.compile(r"\$\$|\\\[|\\begin\{")
_RELATION = re.compile("[=≈≤≥∑∫]")

_ROMAN = r"(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_DIVISIONS = """sec section chapter subchapter title subtitle part subpart division article art
    appendix annex schedule item book kapitel artikel abschnitt chapitre capítulo artículo глава
    статья раздел"""
DIVISIONS = frozenset(_DIVISIONS.split())
_LABEL = re.compile(
    rf"""[`"“]{{0,2}}
    (?:(?:(?i:{"|".join(sorted(DIVISIONS))})(?:\.\s*|\s+)|§+\s*)
        (?:\d+[A-Za-z]?(?:[.-]\d+)*|{_ROMAN}|[A-Z])\b
      |\d\d?(?:\.\d\d?)+|(?:\d\d?|{_ROMAN}|[A-Z])(?=\.\s))
    (?:[.:]|\s?[-–—]+|$|(?=\s+[A-Z][^\s]))\s*""",
    re.VERBOSE,
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_BYLINE = re.compile(
    r"(?:(?:Written|Story|Posted) by|By|BY|Von|Par|Por):?"
    r"(?: (?:[A-ZÀ-Þ][\w.'’-]*,?|and|for|[&|.])){2,}(?:$|(?<=[,|]) )"
    rf"|(?:\w+,? )?(?:{_MONTH} \d\d?\w?\w?,?|\d\d?\w?\w? {_MONTH},?) \d{{4}}"
    r"(?:$|[,| ]+(?:at )?\d\d?:)|\S+@\S+\.\w+$"
)


def word_count(line: str) -> int:
    """Words between spaces, or about as many in a script that has no spaces."""
    unspaced = 0 if line.isascii() else len(_UNSPACED.findall(line))
    return len(line.split()) + unspaced // _UNSPACED_WORD


def is_rule(line: str) -> bool:
    return _ALPHANUMERIC.search(line) is None


def is_marked_heading(line: str) -> bool:
    """As in Markdown or a wiki."""
    return _MARKED_HEADING.match(line[:_LONGEST_LINE]) is not None


def is_title(line: str) -> bool:
    """Whether it is short, and in capitals or title case."""
    if len(line) > _LONGEST_LINE or len(line.split()) > _LONGEST_TITLE:
        return False
    initials = [word[0].isupper() for word in _LONG_WORD.findall(line)]
    return line.isupper() or (bool(initials) and sum(initials) >= _TITLE_SHARE * len(initials))


def after_label(line: str) -> str | None:
    """What follows the number of a division, such as "SEC. 2." or "3.1", if it starts with one."""
    label = _LABEL.match(line)
    return line[label.end() :] if label else None


def is_byline(line: str) -> bool:
    """A name after "By", a date or an email address."""
    return _BYLINE.match(line[:_LONGEST_LINE]) is not None


def is_contents_line(line: str) -> bool:
    """Whether dots lead to a page number."""
    return line[-1].isdigit() and _LEADER.search(line[-_LONGEST_LINE:]) is not None


def technical_kind(sentence: str) -> Kind | None:
    """Code, a table or a formula, by the first line of a sentence that has no stop."""
    line = sentence[:_LONGEST_LINE].splitlines()[0].rstrip()
    if _CODE.match(line):
        return Kind.CODE
    if line[0] == line[-1] == "|" or len(_COLUMN_GAP.findall(line)) > 1:
        return Kind.TABLE
    words = line.split()
    if _FORMULA.match(line) or (
        _RELATION.search(line) and 4 * len(_LONG_WORD.findall(line)) <= len(words)
    ):
        return Kind.FORMULA
    numbers = sum(_NUMBER.fullmatch(word) is not None for word in words)
    return Kind.TABLE if numbers >= _NUMBER_SHARE * len(words) else None
