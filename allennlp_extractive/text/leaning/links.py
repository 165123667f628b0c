"""For each sentence, the others that it needs beside it."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property

from allennlp_extractive.text.document import Document
from allennlp_extractive.text.kinds.shapes import word_count
from allennlp_extractive.text.leaning.openers import openers_for
from allennlp_extractive.text.leaning.pronouns import Pronoun, loose_pronoun, names_someone
from allennlp_extractive.text.leaning.quotations import Quotation, Quotations
from allennlp_extractive.text.parts import Kind
from allennlp_extractive.text.punctuation import LINE_BREAK, LIST_MARKER, is_finished

_OPENING = 60
"""Characters in which a sentence shows that it refers back."""
_LONGEST_FRAGMENT = 2
"""Words. "Not really." says nothing by itself."""
_LONGEST_SCRAP = 5
"""Words, in a line that has no stop."""
_REACH = 3
"""Sentences back, within which "he" or "she" has been named."""
_LONGEST_LIST = 40
"""Items that are searched for the line that leads into them."""

_LEADING_MARKS = re.compile(r"[\W_]*")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_PERSONAL = re.compile(r"(?:he|she|his|her)\b")
_LATE_CONNECTIVE = re.compile(r", (?:however|though|meanwhile|too|in turn|for example)[,.]")
_DENIAL = re.compile(
    r"\b(?:not|no|never|cannot|neither|nor|avoid|except\w*|exclu[ds]\w+|prohibit\w*|forbid\w*"
    r"|banned|false\w*|untrue|myths?|alleg\w+|denie[sd]|reject\w*|mistakes|nicht|keine?|verboten"
    r"|pas|jamais|interdit\w*|nunca|prohibid\w+|не|нельзя|запрещ\w+)\b|n['’]ts?\b|不得|禁止|不要",
    re.I,
)
"""Above a list, these turn the sense of its items round."""
_DEEPEST_LIST = 4
_LEADS_IN = (":", "：", "--", "—")
_MARKER_STYLE = str.maketrans("123456789", "0" * 9, "`")


class _Hopeless(Exception):
    """No other sentences would make this one clear."""


class Links:
    """What the sentences of one document lean on. Each is examined when it is first asked for."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._text, self._spans, self._kinds = document.text, document.spans, document.kinds
        self._openers = openers_for(document.text, document.language)
        self._quotations = Quotations(document.text)
        self._turns = document.turns
        self._needs: dict[int, frozenset[int] | None] = {}

    def needs(self, index: int) -> frozenset[int] | None:
        """The sentences that this one leans on directly, or None if none would make it clear."""
        if index not in self._needs:
            try:
                self._needs[index] = frozenset(self._find(index)) - {index}
            except _Hopeless:
                self._needs[index] = None
        return self._needs[index]

    def _sentence(self, index: int) -> str:
        if self._document.markup:
            return self._document.line(index)
        start, end = self._spans[index]
        return self._text[start:end].strip()

    def _find(self, index: int) -> list[int]:
        sentence = self._sentence(index)
        quotations = self._quotations.overlapping(*self._spans[index])
        needed = self._of_quotations(index, quotations) if quotations else []
        marker = LIST_MARKER.match(sentence) if self._kinds[index] is Kind.LIST_ITEM else None
        body = sentence[marker.end() :] if marker else sentence
        finished = is_finished(sentence)
        if not finished or marker or (index and self._text[self._spans[index - 1][1] - 1] != "."):
            needed += self._of_structure(index, body, finished, marker)
        if self._kinds[index] is Kind.LIST_ITEM:
            needed += self._of_denial(index)
        if (turn := self._turns.get(index)) and turn.label is not None:
            needed.append(turn.label)
        if body.count(" ") < _LONGEST_FRAGMENT and not needed:
            needed += self._of_fragment(index, body)
        if sentence.endswith(("?", "？")) and not quotations:
            needed += self._next(index)
        return needed + self._of_references(index, body, quotations)

    def _previous(self, index: int) -> list[int]:
        """The sentence before; none if the document's prose starts here."""
        if index <= self._first_prose or self._starts_source(index):
            return []
        if not self._is_prose(index - 1):
            raise _Hopeless
        return [index - 1]

    def _next(self, index: int) -> list[int]:
        following = index + 1
        if following == len(self._spans) or self._starts_source(following):
            raise _Hopeless
        if not self._is_prose(following):
            raise _Hopeless
        return [following]

    def _is_prose(self, index: int) -> bool:
        return self._kinds[index].is_prose and bool(self._sentence(index))

    @cached_property
    def _first_prose(self) -> int:
        return next(filter(self._is_prose, range(len(self._spans))), 0)

    @cached_property
    def _sources(self) -> list[str | int | None]:
        return [part.document if part else None for part in self._document.sentence_parts]

    def _starts_source(self, index: int) -> bool:
        """Whether it is the first of one of several documents that were joined."""
        return bool(self._document.parts) and self._sources[index] != self._sources[index - 1]

    def _shares_line(self, index: int) -> bool:
        """Whether it goes on in the line of the sentence before."""
        return 0 < index < len(self._spans) and not LINE_BREAK.search(
            self._text, self._spans[index - 1][1], self._spans[index][0]
        )

    def _of_references(self, index: int, body: str, quotations: list[Quotation]) -> list[int]:
        """For a pronoun, a demonstrative or a connective."""
        skipped = 0 if body[:1].isalpha() else _LEADING_MARKS.match(body).end()  # type: ignore[union-attr]
        opening = body[skipped : skipped + _OPENING].lower()
        refers = self._openers.refer_back(opening)
        if self._openers.code != "en":
            return self._previous(index) if refers else []
        if refers:
            is_personal = _PERSONAL.match(opening) is not None
        elif pronoun := loose_pronoun(self._unquoted(index, quotations) if quotations else body):
            is_personal = pronoun is Pronoun.SINGULAR
        elif _LATE_CONNECTIVE.search(opening):
            is_personal = False
        else:
            return []
        needed = self._previous(index)
        return needed + self._naming(index) if is_personal and needed else needed

    def _naming(self, index: int) -> list[int]:
        """The nearest earlier sentence that names someone, or that itself starts "He" or "She"."""
        for earlier in range(index - 1, max(index - _REACH, self._first_prose) - 1, -1):
            sentence = self._sentence(earlier)
            if self._is_prose(earlier) and (
                _PERSONAL.match(sentence[:4].lower())
                or names_someone(sentence, cased=not sentence.islower())
            ):
                return [earlier]
        return []

    def _unquoted(self, index: int, quotations: list[Quotation]) -> str:
        start, end = self._spans[index]
        pieces = []
        for quotation in sorted(quotations):
            pieces.append(self._text[start : max(start, quotation.start)])
            start = max(start, quotation.end)
        return "".join(pieces) + self._text[start:end]

    def _of_quotations(self, index: int, quotations: list[Quotation]) -> list[int]:
        """The rest of each quotation, and the sentence before one that names no speaker."""
        if not all(quotation.is_whole for quotation in quotations):
            raise _Hopeless
        start = min(quotation.start for quotation in quotations)
        end = max(quotation.end for quotation in quotations)
        first = min(index, max(0, bisect_right(self._spans, (start, len(self._text))) - 1))
        last = max(index, bisect_left(self._spans, (end, 0)) - 1)
        needed = list(range(first, last + 1))
        if not all(map(self._is_prose, needed)):
            raise _Hopeless
        has_speaker = (
            _ALPHANUMERIC.search(self._text, self._spans[first][0], start)
            or _ALPHANUMERIC.search(self._text, end, self._spans[last][1])
            or _ALPHANUMERIC.search(self._unquoted(index, quotations))
        )
        return needed if has_speaker else needed + self._previous(first)

    def _of_structure(
        self, index: int, body: str, finished: bool, marker: re.Match[str] | None
    ) -> list[int]:
        """For a list and its lead-in, and for the pieces of a sentence that was cut."""
        needed = []
        if body.endswith(_LEADS_IN) or (not finished and self._shares_line(index + 1)):
            needed += self._next(index)
        if self._shares_line(index) and not is_finished(self._sentence(index - 1)):
            needed += self._previous(index)
        is_scrap = not finished and word_count(body) <= _LONGEST_SCRAP
        if self._kinds[index] is Kind.LIST_ITEM and (
            is_scrap or body[:1].islower() or body.startswith("To ") or body.endswith((";", ","))
        ):
            needed += self._lead_in(index, marker)
        if is_scrap and not needed:
            raise _Hopeless
        return needed

    def _of_denial(self, index: int, depth: int = 1) -> list[int]:
        """For an item under "Never do this:". One under such a heading cannot be taken."""
        while self._shares_line(index):
            index -= 1
        lead_in = self._lead_in(index, LIST_MARKER.match(self._sentence(index)))
        if lead_in:
            is_nested = self._kinds[lead_in[0]] is Kind.LIST_ITEM and depth < _DEEPEST_LIST
            is_denied = _DENIAL.search(self._sentence(lead_in[0]))
            return (
                lead_in
                if is_denied or (is_nested and self._of_denial(lead_in[0], depth + 1))
                else []
            )
        above = range(index - 1, max(index - _LONGEST_LIST, 0) - 1, -1)
        first = next((i for i in above if self._kinds[i] is not Kind.LIST_ITEM), index)
        if self._kinds[first] is Kind.HEADING and _DENIAL.search(self._sentence(first)):
            raise _Hopeless
        return []

    def _lead_in(self, index: int, marker: re.Match[str] | None) -> list[int]:
        """The nearest earlier line that ends in a colon, and is not an item of the same list."""
        depth = self._indent(index)
        style = _style(marker)
        for earlier in range(index - 1, max(index - _LONGEST_LIST, 0) - 1, -1):
            sentence = self._sentence(earlier)
            is_item = self._kinds[earlier] is Kind.LIST_ITEM
            if sentence.endswith(_LEADS_IN) and self._is_prose(earlier):
                is_outer = self._indent(earlier) < depth or (
                    self._indent(earlier) == depth and _style(LIST_MARKER.match(sentence)) != style
                )
                if is_outer or not is_item:
                    return [earlier]
            elif not is_item:
                break
        return []

    def _indent(self, index: int) -> int:
        start = self._spans[index][0]
        before = self._text[max(0, start - 80) : start]
        return len(before) - len(before.rstrip(" \t"))

    def _of_fragment(self, index: int, body: str) -> list[int]:
        if word_count(body) > _LONGEST_FRAGMENT:
            return []
        if not self._shares_line(index):
            raise _Hopeless
        return self._previous(index)


def _style(marker: re.Match[str] | None) -> str:
    """What the markers of one list share: "(0)", "(a)", "(A)" or a bullet."""
    shape = marker[0].strip().translate(_MARKER_STYLE) if marker else ""
    return re.sub("[A-Z]+", "A", re.sub("[a-z]+", "a", re.sub("0+", "0", shape)))
