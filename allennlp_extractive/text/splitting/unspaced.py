"""Sentence ends that no space follows: it was lost, or a footnote's number is in the way."""

import re

from allennlp_extractive.text.splitting.abbreviations import may_be_abbreviation
from allennlp_extractive.text.splitting.languages import Language
from allennlp_extractive.text.splitting.marks import FOOTNOTE, WINDOW, word_before

_FIRST_WORD = re.compile(r"([^\W\d_]+)(?:,?\s|['’]|[.!?](?!\w))")
_CAPITAL = re.compile(r"\s+[\"“‘]?(\w+)")
_LOST_SPACE = re.compile(r"\.(?<=[^\W\d_]{2}\.)([^\W\d_]+)\s")
_CODE = re.compile(r"[/@_=\\`]|\.(?:[a-z]|\w{0,2}$|[A-Z])")
_YEAR_OR_NAME = re.compile(r"(?:19|20)\d\d|[^\W\d_]+-?\d+")
_DOMAINS = frozenset({"Com", "Net", "Org", "Gov", "Edu", "Co", "Io", "Js"})
# These open sentences, but are also names in code: "Promise.All", "DateTime.Now".
_MEMBER = re.compile("All|Any|As|Do|Each|For|From|Is|Last|None|Now|Once|Then|Today|Where")
_BEFORE_NAMES = re.compile(
    "an?|from|with|by|into|via|to|in|of|on|and|or|is|if|when|because|that|uses?|using|calls?"
)
_ABOUT_CODE = re.compile(
    r"\w\(\)|[`{_]|\b[a-z]{2,}[A-Z]|\b(?:API|argument|bug|class|code|compile|crash|exception|function"
    r"|config|error|script|variable"
    r"|import|instance|interface|library|method|module|object|package|pass|return|struct|type|wrap)"
    r"(?:e?s)?\b"
)
_LONGEST_PREFIX = 3
"""Letters. So short a word before a dot is more often a package: "os", "fmt"."""
_FEWEST_WORDS = 4
"""A shorter sentence before a dot is more often the start of a longer one."""
_NEARBY = 300
"""Characters. A text that lost one space has lost others, within a few sentences."""
_FIRST_UNSPACED_SCRIPT = "\u3040"


def ends_without_space(line: str, match: re.Match[str], language: Language) -> bool:
    """Whether the space after a stop was lost, as in `closed.The`, but not `System.Drawing`."""
    at, end = match.span()
    if match[1] in language.stops:
        return line[at - 1 : at].isalpha() and line[end].isupper() and not line[end].isascii()
    if line[end] >= _FIRST_UNSPACED_SCRIPT and line[end].isalpha():
        return match[1][-1] in "!?"
    if not line[end].isupper() or match[1] not in (".", "!", "?", "!!", "?!"):
        return False
    following = _FIRST_WORD.match(line, end, end + WINDOW)
    if not following or not following[1].istitle() or following[1] in _DOMAINS:
        return False
    word = word_before(line, at)
    if len(word) < 2 or _CODE.search(word) or line[at - len(word) - 1] == "`":
        return False
    if word.lower() in language.titles or word.lower() in language.abbreviations:
        return False
    if _opens(following[1], language):
        return True
    if not word[-1].islower() or len(following[1]) == 1:
        return False
    # No name in code has a quote or note after its dot, or is likely to be a past tense or adverb.
    if match[0] != "." or (word.islower() and word.endswith(("ed", "ly", "said"))):
        return True
    nearby = _LOST_SPACE.finditer(line, max(0, at - _NEARBY), at + _NEARBY)
    if any(other[1].istitle() and _opens(other[1], language) for other in nearby):
        return True
    return not (word + following[1]).isascii() or not _may_be_name(line, at, word)


def _may_be_name(line: str, at: int, word: str) -> bool:
    """Whether the word before a dot may be a package or class, by its shape or its company."""
    if not word.islower() or len(word) <= _LONGEST_PREFIX:
        return True
    before = line[max(0, at - WINDOW) : at].lower().split()[:-1]
    if len(before) < _FEWEST_WORDS - 1 or _BEFORE_NAMES.fullmatch(before[-1]):
        return True
    return _ABOUT_CODE.search(line, max(0, at - _NEARBY), at + _NEARBY) is not None


def footnote_end(line: str, match: re.Match[str], language: Language) -> tuple[int, bool]:
    """Where the number after a stop ends, and whether it is a footnote at a sentence's end."""
    note = FOOTNOTE.match(line, match.end())
    following = note and _CAPITAL.match(line, note.end())
    if not note or not following or not following[1][0].isupper() or match[1] not in ".!?":
        return match.end(), False
    word = word_before(line, match.start())
    if word[-1:].isdigit() and not match[2]:  # Most likely a decimal or a version.
        ends = bool(_YEAR_OR_NAME.fullmatch(word)) and following[1].lower() in language.openers
    elif word.isupper() and word.isalpha():
        ends = len(word) > 1 and word.lower() not in language.known
    else:
        is_word = word[-1:].isalnum() and not (may_be_abbreviation(word, language) or "." in word)
        ends = is_word or word.endswith((")", "%", "]", '"', "”"))
    return note.end(), ends


def _opens(word: str, language: Language) -> bool:
    return word.lower() in language.openers and not _MEMBER.fullmatch(word)
