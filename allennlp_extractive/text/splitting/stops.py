"""Decide which stops in a line end a sentence."""

import re

from allennlp_extractive.text.punctuation import SCRIPT_STOPS
from allennlp_extractive.text.splitting import marks
from allennlp_extractive.text.splitting.abbreviations import (
    LONGEST_ABBREVIATION,
    Following,
    abbreviation_ends,
    is_label,
    is_plain_word,
    may_be_abbreviation,
)
from allennlp_extractive.text.splitting.enclosures import Enclosures
from allennlp_extractive.text.splitting.languages import Language
from allennlp_extractive.text.splitting.marks import WINDOW, end_of, in_quotation, word_before
from allennlp_extractive.text.splitting.speech import continues_after_script_quote, has_speech_tag
from allennlp_extractive.text.splitting.unspaced import ends_without_space, footnote_end

_NEXT_WORD = re.compile(r"\s*((?:(?:-L[RSC]B-|-l[rsc]b-|[^\w\s,;:])\s?){0,4})(\w{0,40})(.?)", re.S)
# Most sentences end like this, and need no closer look.
_PLAIN_END = re.compile(r'\.  ?["“]?([^\W\d_])(?![a-z]{0,3}\.)')
_BLANKS = f" \xa0\u202f{marks.INVISIBLE}"
_ASIDES = frozenset("-–—([")
_NEXT_START = re.compile(r"[.!?]\s+([^\W\d_]+)")
# Who is quoted, after a quotation: `(Lund 55).` or `-- Ana Lund`.
_NAME = r"[A-Z][\w.'-]{0,20}"
_SOURCE = re.compile(
    rf" \([^()!?]{{1,60}}(?<!\.)\)(?:\.|$)| (?:[—–] ?|--? ){_NAME}(?: {_NAME}){{0,3}}$"
)
# An abbreviation is cut off after a consonant; it does not end as these words do.
_WHOLE_ENGLISH = re.compile(r"(?:[a-z][ewyuxo]|ed|ing|ll|ck|[cgst]h|ght|ood|^it|^us|^up|out)$")
_GOES_ON = re.compile("and|or|is|was|of|in|to|at|on|for|with|that|which")
_INDIC = re.compile(r"[\u0900-\u0b7f]\Z")
_FEWEST_SMALL_STARTS = 2
"""One small letter after a stop may follow an unknown abbreviation; two are a habit."""


class Stops:
    """Reads one text, a line at a time. Unless it is `cased`, a small letter shows nothing."""

    def __init__(self, language: Language, *, cased: bool) -> None:
        self.language = language
        self.cased = cased
        self._find = marks.stop_pattern(language.stops).search
        self.line = ""
        self.start = 0
        self._enclosures = Enclosures("")
        self._informal: bool | None = None

    def sentence_ends(self, line: str) -> list[int]:
        """The end of each sentence but the last in an unwrapped line."""
        found: list[int] = []
        position = 0
        while (match := self._find(line, position)) and match.end() < len(line):
            if not position:  # Most lines have one stop, at the end, and never get here.
                self.line, self.start = line, 0
                self._enclosures, self._informal = Enclosures(line), None
            at, end = match.span()
            position = end
            if at < self.start:
                continue
            plain = _PLAIN_END.match(line, at)
            if (
                plain
                and (plain[1].isupper() or not self.cased)
                and is_plain_word(word_before(line, at), self.language)
            ):
                ends = True
            elif match[1][-1] in SCRIPT_STOPS:
                end, ends = self._script_stop(match)
            elif line[end].isspace() or line[end - 1] == "\u200b":
                end, ends = self._spaced_stop(match)
            elif line[end].islower():
                continue
            elif line[end].isdigit():
                end, ends = footnote_end(line, match, self.language)
            else:
                ends = ends_without_space(line, match, self.language)
                if match[2] == '"' and not in_quotation(line, at):
                    end -= 1
            if ends and not self._enclosures.holds(match, self.start, end, self.language):
                found.append(end)
                self.start = end
        return found

    def _script_stop(self, match: re.Match[str]) -> tuple[int, bool]:
        line, at = self.line, match.start()
        end = end_of(marks.SCRIPT_TRAILERS, line, match.end(1))
        if match[2][:1] == '"' and in_quotation(line, at):
            end += 1
        if match[0] == "．" and line[at - 1 : at].isdigit() and line[end].isdigit():
            return end, False
        if line[end - 1] in '”’」』"' and continues_after_script_quote(line, end):
            return end, False
        return end, line[end : end + 1] not in ("，", "、")

    def _spaced_stop(self, match: re.Match[str]) -> tuple[int, bool]:
        line, (at, end) = self.line, match.span()
        word = word_before(line, at)
        closers = match[2]
        has_marks = not line[end + 1].isalnum() if end + 1 < len(line) else True
        if has_marks:
            end = end_of(marks.SPACED_CLOSERS, line, end)
            if line.startswith(' " ', end) and in_quotation(line, end):
                end += 2
            closers = line[match.end(1) : end]
        closers = closers.strip(_BLANKS)
        quoted = not marks.QUOTES.isdisjoint(closers[:2])
        if quoted and _SOURCE.match(line, end):
            return end, False
        if has_marks:
            end = self._after_spaced_notes(end)
        following = self._following(end)
        if not following.word and following.after in (",", ";", ":"):
            return end, False
        stop = match[1]
        if quoted and has_speech_tag(line, end, self.language, whole=stop == "."):
            return end, False
        if stop == "." and is_label(line, self.start, at, self.language) and word:
            return end, False
        if (
            stop != "."
            and not following.opens
            and has_speech_tag(line, end, self.language, whole=True)
        ):
            return end, False
        if marks.EMOJI.match(line, end - 1):
            return end, True
        closed = quoted or closers.startswith((")", "]", "*", "_", "`", "-"))
        if following.is_small and self.cased and (closed or following.marks[:1] in _ASIDES):
            return end, False
        if stop == ".":
            return end, self._full_stop_ends(at, word, following, quoted)
        # A full stop, with an ellipsis or stray stops.
        if stop in (". .", ". . . .", "....") or (word and stop.startswith(". ")):
            return end, not (following.is_small and self.cased)
        if not stop.strip(".… "):
            return end, self._ellipsis_ends(at, word, following, closed)
        return end, not following.is_small or self._exclamation_ends(end, word, following)

    def _exclamation_ends(self, end: int, word: str, following: Following) -> bool:
        """Whether a "?" or "!" before a small letter ends a sentence; not in "Yahoo! in May"."""
        if has_speech_tag(self.line, end, self.language, whole=False):
            return False
        is_plain = self.language.code == "en" and word.islower()
        # Not "the try! macro".
        starts = self.line[end - 1] == "?" or following.word in self.language.openers
        if is_plain and starts and not _GOES_ON.fullmatch(following.word):
            return True
        return not self.cased or self._is_informal()

    def _after_spaced_notes(self, end: int) -> int:
        line = self.line
        if not (line[0].isalnum() or line[0] in marks.QUOTES):  # Such marks are its bullets.
            return end
        noted = end_of(marks.SPACED_NOTES, line, end)
        is_subject = line[noted - 1] == "]" and self._following(noted).is_small  # "[3] shows"
        return end if is_subject else noted

    def _following(self, position: int) -> Following:
        match = _NEXT_WORD.match(self.line, position)
        assert match is not None
        before, word, after = match.groups()
        is_item = before.endswith("(") and after == ")" and len(word) == 1
        is_small = word.islower() and word[0].isalpha() and before[-1:] not in ("@", "#")
        is_small = is_small and not is_item
        opens = word.istitle() and word.lower() in self.language.openers and after not in (".", "-")
        return Following(
            word, match.start(2), after, before.strip(marks.INVISIBLE), is_small, opens
        )

    def _full_stop_ends(self, at: int, word: str, following: Following, quoted: bool) -> bool:
        if (
            not word
        ):  # Tokenized text leaves an abbreviation its stop, so a lone one is a full stop.
            return at > self.start
        if quoted and (self.line[at + 1] in '"”' or following.opens):
            return True
        if _INDIC.search(word) and len(word) <= LONGEST_ABBREVIATION and self._has_danda(at):
            return False
        ends = abbreviation_ends(self.line, self.start, at, word, following, self.language)
        if ends is not None:
            return ends
        if not (following.is_small and self.cased):
            return True
        if may_be_abbreviation(word, self.language):
            return False
        is_whole = len(word) > LONGEST_ABBREVIATION or (
            self.language.code == "en" and _WHOLE_ENGLISH.search(word) is not None
        )
        return (is_whole and word.isalpha()) or self._is_informal()

    def _has_danda(self, at: int) -> bool:
        reach = marks.LONGEST_ASIDE
        return "।" in self.line[max(0, at - reach) : at + reach]

    def _ellipsis_ends(self, at: int, word: str, following: Following, closed: bool) -> bool:
        """An ellipsis marks an omission or a pause as often as an end."""
        if following.is_small or not following.word[:1].isalpha():
            return False
        if closed:
            return True
        if word in self.language.unfinished or following.word == "I" or self._enclosures.around(at):
            return False
        if in_quotation(self.line, at) or following.marks == "(" or word.endswith((",", "-")):
            return following.opens
        if not following.word[0].isupper():  # A script without case, where two dots are a comma.
            return self.line.startswith(("...", "…"), at) and self.line[at - 1] < "\u2e80"
        return following.opens or bool(word) or self.language.code != "en"

    def _is_informal(self) -> bool:
        """Whether the line's writer starts sentences with small letters."""
        if self._informal is None:
            line, language = self.line, self.language
            starts = [
                match[1]
                for match in _NEXT_START.finditer(line)
                if line[match.start()] != "." or self._is_whole_word(match.start(), match[1])
            ]
            small = [word for word in starts if word.islower()]
            self._informal = not language.subjects.isdisjoint(small) or (
                len(small) + line[:WINDOW].split()[0].islower() >= _FEWEST_SMALL_STARTS
                and len(small) >= len(starts) - len(small)
            )
        return self._informal

    def _is_whole_word(self, at: int, next_word: str) -> bool:
        word = word_before(self.line, at)
        if word[-1:].isdigit():
            return not self.language.dotted_ordinals
        if self.language.shortens_freely and len(word) <= LONGEST_ABBREVIATION:
            return not next_word.islower() or next_word in self.language.subjects
        return word[-1:].isalpha() and not may_be_abbreviation(word, self.language)
