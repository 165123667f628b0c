"""Print a generated sentence with its source's own spelling, spacing and names."""

from collections.abc import Sequence

from allennlp_extractive.text.document import Document, Span, collapse_space
from allennlp_extractive.text.stop_words import STOP_WORDS

_JOINS_LEFT = frozenset([*",.:;!?%)]”", "'s", "’s"])
_JOINS_RIGHT = frozenset("([“$£€")
_NEGATIONS = ("n't", "n’t")
_WITHOUT_NEGATION = {"ca": "can", "wo": "will", "sha": "shall"}


class Speller:
    """Copies each longest run of words that the document has, as the document writes it.

    # Parameters

    document : `Document`
    words : `Sequence[str]`
        The document's tokens in lower case, placeholders included.
    spans : `Sequence[Span]`
        Where each stands in the text.
    """

    def __init__(self, document: Document, words: Sequence[str], spans: Sequence[Span]) -> None:
        self._text = document.text
        self._sentence_starts = {start for start, _ in document.spans}
        self._words = words
        self._spans = spans
        self._positions: dict[str, list[int]] = {}
        for position, (word, (start, end)) in enumerate(zip(words, spans, strict=True)):
            if end > start:
                self._positions.setdefault(word, []).append(position)

    def __call__(self, words: Sequence[str]) -> str:
        line, done = "", 0
        while done < len(words):
            first = words[done]
            text, length = self._longest_run(words[done:], opens_line=not line)
            if first in _NEGATIONS:  # It has lost its verb.
                text = "not" + text[len(first) :]
            last = done + length - 1
            if words[last] in _WITHOUT_NEGATION and text.endswith(words[last]):
                is_negated = any(word in _NEGATIONS for word in words[last + 1 : last + 2])
                if not is_negated:
                    text = text.removesuffix(words[last]) + _WITHOUT_NEGATION[words[last]]
            in_quotation = line.count('"') % 2 == 1
            joins = (
                not line
                or first in _JOINS_LEFT
                or line[-1] in _JOINS_RIGHT
                or (in_quotation and '"' in (first, line[-1]))
            )
            line += text if joins else f" {text}"
            done += length
        if line.count('"') == 1:  # Its partner was not written.
            return collapse_space(line.replace('"', "")) or line
        return line

    def _spelling(self, first: int, length: int = 1) -> str:
        start, end = self._spans[first][0], self._spans[first + length - 1][1]
        return collapse_space(self._text[start:end])

    def _shared_surname(self, word: str) -> str | None:
        """The lone surname, if this is a name and another ends in it too: either may be meant."""
        surname = min(map(self._spelling, self._positions[word]), key=len)
        others = (places[0] for other, places in self._positions.items() if other != word)
        is_shared = any(self._spelling(place).endswith(f" {surname}") for place in others)
        return surname if is_shared else None

    def _longest_run(self, words: Sequence[str], opens_line: bool) -> tuple[str, int]:
        def opens_sentence(position: int) -> bool:
            return self._spans[position][0] in self._sentence_starts

        found, length = self._positions.get(words[0], []), 1
        if not found:
            return ("I" if words[0] == "i" else words[0]), 1
        while length < len(words):
            following = [words[length]]
            longer = [
                p for p in found if list(self._words[p + length : p + length + 1]) == following
            ]
            if not longer:
                break
            found, length = longer, length + 1
        is_name = " " in words[0]  # Only a placeholder has a space.
        if length == 1 and is_name and (surname := self._shared_surname(words[0])):
            return surname, 1
        # A capital that is only due to a word's place should go to the same place.
        first = next((p for p in found if opens_sentence(p) == opens_line), found[0])
        text = self._spelling(first, length)
        is_misplaced = opens_sentence(first) and not opens_line
        if is_misplaced and words[0] in STOP_WORDS and words[0] != "i":
            text = words[0] + text[len(words[0]) :]
        return text, length
