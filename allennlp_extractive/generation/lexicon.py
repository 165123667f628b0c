"""Number what a word-level system may write for one document."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from allennlp_extractive.data.tokenized_document import TokenizedDocument
from allennlp_extractive.text.document import is_blank
from allennlp_extractive.text.rouge.tokens import stem
from allennlp_extractive.text.stop_words import STOP_WORDS
from allennlp_extractive.text.words import BLANK

SUMMARY_END, SENTENCE_END = 0, 1
MARKS = 2
"""Every output vocabulary starts with the two ends, and numbers its words from here."""

FULL_STOPS = frozenset(".!?。")


@dataclass(frozen=True)
class StopList:
    """The lower-case words that may be written though the document lacks them."""

    words: tuple[str, ...]

    @classmethod
    def of(cls, words: Iterable[str] | None) -> "StopList":
        if words is None:
            # A clitic needs its own host ("wo" + "n't"), but the possessive fits any.
            words = (word for word in STOP_WORDS if word.isalpha() or word == "'s")
        return cls(tuple(sorted({word.lower() for word in words})))

    @cached_property
    def classes(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words, start=MARKS)}

    def to_json(self) -> int:
        """What `allennlp evaluate --predictions-output-file` shows of it."""
        return len(self.words)


class Lexicon:
    """The classes of one document: the two ends, the stop list, then its other distinct words.

    `token_classes` has the class of each token, with full stops as `SENTENCE_END`, and
    `first_positions` the first token of each class after the stop list.
    """

    def __init__(self, tokenized: TokenizedDocument, stop_list: StopList) -> None:
        self._names = tokenized.words.names
        self._words = [(token.text or "").lower() for token in tokenized.words.tokens]
        self.classes = dict(stop_list.classes)
        self.first_positions: list[int] = []
        for position, word in enumerate(self._words):
            if word not in self.classes and word != BLANK and not is_blank(word):
                self.classes[word] = MARKS + len(self.classes)
                self.first_positions.append(position)
        self.token_classes = [self.classes.get(word, SENTENCE_END) for word in self._words]
        end = 0
        for length in tokenized.lengths:
            end += length
            for position in range(end - min(length, 2), end):  # A quotation mark may follow.
                if self._words[position] in FULL_STOPS:
                    self.token_classes[position] = SENTENCE_END

    def find(self, word: str) -> int | None:
        """The class of the word, of the document's form of it, or of a name that holds it.

        Only there does case count: "a new law" has no part of "New York".
        """
        lower = word.lower()
        return self.classes.get(lower) or self._by_stem.get(stem(lower)) or self._by_part.get(word)

    @cached_property
    def _by_stem(self) -> dict[str, int]:
        forms: dict[str, int] = {}
        for word in dict.fromkeys(self._words):
            if word in self.classes:
                forms.setdefault(stem(word), self.classes[word])
        return forms

    @cached_property
    def _by_part(self) -> dict[str, int]:
        names = reversed(self._names.items())
        return {part: self.token_classes[position] for position, parts in names for part in parts}


def with_ends(sentences: Iterable[Sequence[int]], max_steps: int) -> list[int]:
    """A target: each sentence and its end, then the summary's end, cut after `max_steps`."""
    steps = [step for sentence in sentences if sentence for step in (*sentence, SENTENCE_END)]
    return [*steps, SUMMARY_END][:max_steps]
