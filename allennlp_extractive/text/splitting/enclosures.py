"""Brackets, titles and quotations whose stops do not end the sentence around them."""

import re
from bisect import bisect_right

from allennlp_extractive.text.document import Span
from allennlp_extractive.text.splitting.languages import Language
from allennlp_extractive.text.splitting.marks import LONGEST_ASIDE, WINDOW
from allennlp_extractive.text.splitting.speech import continues_after_script_quote

_INSIDE = rf"{{1,{LONGEST_ASIDE}}}"
_ENCLOSURE = re.compile(
    rf"\((?:[^()]|\([^()]{{0,{WINDOW}}}\)){_INSIDE}\)|\[[^\[\]]{_INSIDE}\]|（[^（）]{_INSIDE}）"
    rf"|《[^《》]{_INSIDE}》|〈[^〈〉]{_INSIDE}〉|『[^『』]{_INSIDE}』|「[^「」]{_INSIDE}」"
    rf"|\"(?<![^\s(]\")(?=\S)[^\"]{_INSIDE}\"(?!\w)|“(?=\S)[^“”]{_INSIDE}”|„[^„“”]{_INSIDE}[“”]"
    rf"|«[^«»]{_INSIDE}»|‘[^‘]{_INSIDE}?’(?!\w)"
    rf"|'(?<!\S')(?=\w)(?:[^']|(?<=\w)'(?=\w)){_INSIDE}'(?!\w)"
)

_NEXT_WORD = re.compile(r"\s*[\"“*_\[]{0,2}(\w*)")


class Enclosures:
    """The short brackets, titles and quotations of one line."""

    def __init__(self, line: str) -> None:
        self._line = line
        self._spans: list[Span] | None = None

    def around(self, position: int) -> Span | None:
        """The outermost one that the position is in."""
        if self._spans is None:
            self._spans = [match.span() for match in _ENCLOSURE.finditer(self._line)]
        index = bisect_right(self._spans, (position, 0))
        return self._spans[index - 1] if index and position < self._spans[index - 1][1] else None

    def holds(self, stop: re.Match[str], start: int, end: int, language: Language) -> bool:
        """Whether the stop is in one, and so the sentence from `start` goes on past `end`."""
        if not (enclosure := self.around(stop.start())):
            return False
        line, (left, right) = self._line, enclosure
        mark, is_last = line[left], end >= right
        if mark in "《〈" or (mark == "『" and "。" not in line[left:right]):
            return True
        before = line[max(start, left - WINDOW) : left].rstrip()
        if mark in "([（":
            if line.startswith("](", right - 1):  # The text of a Markdown link.
                return not is_last
            if not any(map(str.isalnum, before)):  # Sentences of their own.
                return False
            word = self._word_at(end)
            opens = word.istitle() and word.lower() in language.openers
            return not (is_last and (opens or line[end - 1] == "）"))
        if is_last:
            return stop[1] in "！？" and before[-1:].isalpha()
        if left < start:
            return False
        if mark in "「『":
            return continues_after_script_quote(line, right) and line[right - 2] != "。"
        # Quoted words that the sentence leads into, or goes on from, without a comma or a stop.
        goes_on = line[right - 2].isalnum() and self._word_at(right).islower()
        return goes_on or before[-1:].isalnum()

    def _word_at(self, position: int) -> str:
        match = _NEXT_WORD.match(self._line, position, position + WINDOW)
        return match[1] if match else ""
