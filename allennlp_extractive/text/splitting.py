"""Split a text into sentences by rule, with exact offsets.

Each decision looks at a bounded window around one stop, so time is linear on any input.
"""

import re
from collections.abc import Iterable, Iterator

from allennlp_extractive.text.document import Span, is_blank
from allennlp_extractive.text.splitting_languages import Language, find_language
from allennlp_extractive.text.splitting_lines import SCRIPT_STOPS, unwrapped_lines

_WINDOW = 40
_PIECE = 200

_STOP = re.compile(
    rf"([.!?…{SCRIPT_STOPS}][.!?…{SCRIPT_STOPS}]*(?: \.+(?!\w))*)"
    r"((?:[\"'”’“»«)\]」』）》】*_]|\[\d{1,3}\])*)"
)
_SCRIPT_CLOSERS = re.compile(r"[”’)\]」』）》】]*")
# Tokenized text, and French, put a space before a closing mark.
_SPACED_CLOSERS = re.compile(r"(?:[ \xa0\u202f](?:''?|-R[RSC]B-|-r[rsc]b-|[)\]”»])(?!\S))*")
_NEXT_WORD = re.compile(r"\s*(?:(?:-L[RSC]B-|-l[rsc]b-|[^\w\s,;:])\s?){0,4}(\w{0,40})(.?)", re.S)
_OPENING_MARKS = "\"'`“‘„«»([{*_"
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]|[^\W\d_]")
_ITEM_NUMBER = re.compile(r"[#\s]*(?:\d{1,2}(?:\.\d{1,2})*|[IVX]{1,4})")
_SENTENCE_START = re.compile(r"(?:\A|[.!?]\s)\W{0,4}(?!-?[LR][RSC]B-)([^\W\d_])")
_WORD_CHARACTER = re.compile(r"\w")
_SPACE = re.compile(r"\s*")
_DOMAINS = frozenset({"Com", "Net", "Org", "Gov", "Edu", "Co", "Io", "Js"})


def split_sentences(text: str, language: str = "en") -> list[Span]:
    """The span of each sentence, in order. Only blank characters lie outside them."""
    tables = find_language(language)
    # In lower-cased text, a small letter does not show that the sentence goes on.
    cased = any(match[1].isupper() for match in _SENTENCE_START.finditer(text))
    spans: list[Span] = []
    for start, end in unwrapped_lines(text, tables, cased=cased):
        line = text[start:end]
        spans.extend((start + i, start + j) for i, j in _split_line(line, tables, cased))
    return spans


def cut_overlong(text: str, spans: Iterable[Span], limit: int) -> list[Span]:
    """Cut each span of over `limit` characters into sentence-sized pieces, between words."""
    size = min(limit, _PIECE)
    pieces = []
    for start, end in spans:
        if end - start <= limit:
            pieces.append((start, end))
            continue
        while start < end:
            piece = text[start : min(start + size, end)]
            if start + size < end:
                for marks in ((";", "；"), (", ", "，", "、"), (" ", "\n", "\t")):
                    if (cut := max(piece.rfind(mark, size // 2) for mark in marks)) >= 0:
                        piece = piece[: cut + 1]
                        break
            if not is_blank(piece):
                pieces.append((start, start + len(piece.rstrip())))
            start = _skip_space(text, start + len(piece))
    return pieces


def _skip_space(text: str, position: int) -> int:
    return _end_of(_SPACE, text, position)


def _end_of(optional: re.Pattern[str], text: str, position: int) -> int:
    match = optional.match(text, position)
    return match.end() if match else position


def _split_line(line: str, language: Language, cased: bool) -> list[Span]:
    spans: list[Span] = []
    start = 0
    for end in (*_sentence_ends(line, language, cased), len(line)):
        if end <= start:
            continue
        # Stray punctuation, or an emoji, belongs to the sentence before it.
        if spans and not _WORD_CHARACTER.search(line, start, end):
            spans[-1] = (spans[-1][0], end)
        elif not is_blank(line[start:end]):
            spans.append((start, end))
        start = _skip_space(line, end)
    return spans


def _sentence_ends(line: str, language: Language, cased: bool) -> Iterator[int]:
    start = 0
    for match in _STOP.finditer(line):
        at, end = match.span()
        if end == len(line):
            return
        if at < start:
            continue
        if match[1][-1] in SCRIPT_STOPS:
            end = _end_of(_SCRIPT_CLOSERS, line, match.end(1))
            if match[2][:1] == '"' and _in_quotation(line, at):
                end += 1
            is_decimal = match[0] == "．" and line[at - 1 : at].isdigit() and line[end].isdigit()
            ends = not is_decimal and line[end : end + 1] not in ("と", "，", "、")
        elif line[end].isspace():
            end = _end_of(_SPACED_CLOSERS, line, end)
            if line.startswith(' " ', end) and _in_quotation(line, end):
                end += 2
            ends = _ends_before_space(line, start, match, end, language, cased)
        else:
            ends = _ends_without_space(line, match, language)
            if match[2] == '"' and not _in_quotation(line, at):
                end -= 1
        if ends:
            yield end
            start = end


def _in_quotation(line: str, position: int) -> bool:
    return line.count('"', max(0, position - 1000), position) % 2 == 1


def _word_before(line: str, position: int) -> str:
    before = line[max(0, position - _WINDOW) : position]
    if not before or before[-1].isspace():
        return ""
    return before.rsplit(None, 1)[-1].lstrip(_OPENING_MARKS)


def _ends_before_space(
    line: str, start: int, match: re.Match[str], end: int, language: Language, cased: bool
) -> bool:
    following = _NEXT_WORD.match(line, end)
    assert following is not None
    stop, (next_word, after) = match[1], following.groups()
    if not next_word and after in (",", ";", ":"):
        return False
    word = _word_before(line, match.start())
    closed = end > match.end(1)
    is_handle = line[following.start(1) - 1] in "@#"
    small = next_word.islower() and next_word[0].isalpha() and not is_handle
    opens = (
        next_word.istitle() and next_word.lower() in language.openers and after not in (".", "-")
    )

    if stop[-1] in "!?":
        if closed and not opens and _names_speaker(line, end, language):
            return False
        return not (small and cased)
    if stop != ".":
        if stop == ". ." or (word and stop.startswith(". ")):  # A full stop, then stray ones.
            return not (small and cased)
        return (opens and next_word != "I") or (closed and next_word.istitle())
    if not word:  # Tokenized text leaves an abbreviation its stop, so a lone one is a full stop.
        return match.start() > start

    # An abbreviation can follow a dash or a bracket: "ex-Gov.", "(CNN)Dr.".
    key = word.lower() if word.isalpha() else re.split(r"[-–—/)(]", word.lower())[-1]
    is_word = key in language.also_words and opens and not word[-len(key) :].istitle()
    if key in language.titles and not (closed or word == "V" or is_word):
        return False
    if key in language.before_numbers and next_word[:1].isdigit() and not closed:
        return False
    if match.start() - start < 12 and _ITEM_NUMBER.fullmatch(line, start, match.start()):
        return False
    is_ordinal = language.dotted_ordinals and re.fullmatch(r"\d{1,3}|[ivx]+", key)
    if is_ordinal or key in language.abbreviations or _is_initials(key):
        quoted = following[0].lstrip()[:1] in ('"', "“") and next_word.istitle()
        return opens or (quoted and len(key) > 1) or (match[2] in ('"', "”") and not small)
    # Before a small letter, a short word is more likely an abbreviation that we do not know.
    return not (small and cased) or (len(key) > 5 and key.isalpha() and not closed)


def _is_initials(word: str) -> bool:
    return word != word.upper() and _DOTTED.fullmatch(word) is not None


def _names_speaker(line: str, position: int, language: Language) -> bool:
    """Whether a name and a verb of speech follow, as in `"Why?" Ana Lund asked.`"""
    for index, word in enumerate(line[position : position + 2 * _WINDOW].split()[:6]):
        if word.rstrip(".,") in language.speech_verbs:
            return True
        if word[0] in _OPENING_MARKS or not (word[0].isupper() or (index == 0 and word.islower())):
            return False
    return False


def _ends_without_space(line: str, match: re.Match[str], language: Language) -> bool:
    """Whether the space after a full stop was lost, as in `closed.The`, but not `Example.Com`."""
    at, end = match.span()
    if line[end] >= "\u3040" and line[end].isalpha():
        return match[1][-1] in "!?"
    if not line[end].isupper() or len(match[1]) > 1:
        return False
    word = _word_before(line, at)
    following = re.match(r"([^\W\d_]+)(?:,?\s|['’]|[.!?](?!\w))", line[end : end + _WINDOW])
    if not following or not following[1].istitle() or following[1] in _DOMAINS:
        return False
    if len(word) < 2 or re.search(r"[/@_=\\]|\.(?:[a-z]|\w{0,2}$)", word):
        return False
    if word.lower() in language.titles or word.lower() in language.abbreviations:
        return False
    return following[1].lower() in language.openers or (
        word[-1].islower() and len(following[1]) > 1
    )
