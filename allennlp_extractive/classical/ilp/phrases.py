"""Cut a parsed sentence into phrases, and write out the ones that are kept.

The relations and tags are those of spaCy's English pipelines.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from allennlp_extractive.text.budget import count_bytes
from allennlp_extractive.text.document import Span

ARGUMENTS = ("nsubj", "nsubjpass", "csubj", "dobj", "dative", "attr", "oprd", "ccomp", "xcomp")
"""The relations of phrases that their head cannot do without."""

MODIFIERS = (
    *("prep", "agent", "advcl", "relcl", "acl", "appos", "npadvmod", "advmod", "conj"),
    *("parataxis", "intj", "ROOT"),
)
"""The relations of phrases that can usually be left out. `ROOT` is a second tree, or the first."""

_SEPARATORS = frozenset((",", ";", ":", "-", "--", "–", "—"))
_CLOSERS = frozenset(",.;:!?)]”’\"'")
_MAY_GO_STRAY = _SEPARATORS | _CLOSERS
_PAIRS = {"(": ")", "[": "]", "“": "”", '"': '"'}
_CONDITIONS = frozenset(("if", "unless", "until", "except", "without", "than", "whether"))


@dataclass(frozen=True, slots=True)
class ParsedWord:
    """A token without white space. `head` is an index into its sentence; a root's is its own."""

    text: str
    start: int
    head: int
    relation: str
    tag: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(slots=True)
class Phrase:
    """A head word, with those of its descendants that are in no phrase of their own.

    # Parameters

    head : `int`
    parent : `int`, optional
        The phrase that this one depends on, which comes earlier in the list. The first has none.
    is_obligatory : `bool`
        Whether the parent needs it.
    words : `list[int]`
        Ascending, and not always adjacent.
    """

    head: int
    parent: int | None
    is_obligatory: bool
    words: list[int]


class PhrasedSentence:
    """A sentence's `words`, each of which is in one of its `phrases`."""

    def __init__(self, words: Sequence[ParsedWord]) -> None:
        self.words = words
        self.phrases: list[Phrase] = []
        self._owners = [0] * len(words)
        if words:
            self._cut()
        self._may_follow_gap = [False] * len(words)
        for index, owner in enumerate(self._owners):
            self.phrases[owner].words.append(index)
            self._may_follow_gap[index] = owner != self._owners[index - 1] or (
                self._may_follow_gap[index - 1] and self._text(index - 1) in _MAY_GO_STRAY
            )

    def length(self, phrase: Phrase) -> tuple[int, int]:
        """The most words and bytes that a phrase adds to a line, a space before each word."""
        spaces = sum(self._is_spaced(i, self._may_follow_gap[i]) for i in phrase.words)
        return spaces, spaces + sum(count_bytes(self.words[i].text) for i in phrase.words)

    def compress(self, kept: Collection[int]) -> tuple[str, list[Span]]:
        """The line that these phrases make, and the stretches of the text that it comes from."""
        line = ""
        spans: list[Span] = []
        previous = -1
        for index in self._without_stray_marks(kept):
            word, after_gap = self.words[index], index != previous + 1
            is_spaced = self._is_spaced(index, after_gap)
            if not line and not is_spaced:
                continue  # A closing mark, of words that were left out.
            line += " " * is_spaced + word.text
            spans.append((word.start if after_gap or not spans else spans.pop()[0], word.end))
            previous = index
        return line.lstrip(), spans

    def _is_spaced(self, index: int, after_gap: bool) -> bool:
        if index == 0 or self.words[index - 1].end < self.words[index].start:
            return True
        return after_gap and self.words[index].text not in _CLOSERS

    def _without_stray_marks(self, kept: Collection[int]) -> list[int]:
        """The words kept, less a comma or dash that a cut has left at an end or beside another."""
        indices: list[int] = []
        for index in (i for i, owner in enumerate(self._owners) if owner in kept):
            text, follows_cut = self.words[index].text, index and index - 1 not in indices[-1:]
            if follows_cut and text in _SEPARATORS and not indices:
                continue
            is_mark = text in _SEPARATORS or text in (".", "!", "?")
            if follows_cut and is_mark and indices and self.words[indices[-1]].text == ",":
                indices.pop()
            indices.append(index)
        return indices

    def _cut(self) -> None:
        words = self.words
        children: list[list[int]] = [[] for _ in words]
        roots: list[int] = []
        for index, word in enumerate(words):
            (roots if word.head == index else children[word.head]).append(index)
        extents = [(index, index) for index in range(len(words))]
        for index in reversed(_top_down(roots, children)):
            head = words[index].head
            (first, last), (start, end) = extents[index], extents[head]
            extents[head] = min(first, start), max(last, end)

        roots.sort(key=lambda root: extents[root][0] - extents[root][1])  # The widest leads.
        for index in _top_down(roots, children):
            word = words[index]
            self._owners[index] = owner = self._owners[word.head]
            is_modifier = word.head == index or self._is_modifier(index, children, extents[index])
            if is_modifier or word.relation in ARGUMENTS:
                self._owners[index] = len(self.phrases)
                parent = owner if self.phrases else None
                self.phrases.append(Phrase(index, parent, not is_modifier, []))
        self._place_marks(extents)

    def _is_modifier(self, index: int, children: list[list[int]], extent: Span) -> bool:
        word = self.words[index]
        head, (first, last) = self.words[word.head], extent
        if word.relation not in MODIFIERS or self.words[first].text.lower() in _CONDITIONS:
            return False
        if self._is_hyphen(first - 1) or self._is_hyphen(last + 1):
            return False
        is_set_off = first == 0 or self._text(first - 1) in _SEPARATORS
        if word.relation == "conj":  # Half of "between A and B" or "either A or B" is no phrase.
            is_paired = any(self.words[i].relation == "preconj" for i in children[word.head])
            return word.tag.startswith("VB") and head.tag.startswith("VB") and not is_paired
        if word.relation == "relcl":  # Without a comma, it says which one is meant.
            return is_set_off
        if word.relation == "advmod":  # "Meanwhile," can go, and "hardly" cannot.
            return is_set_off and self._text(last + 1) == ","
        if word.relation in ("prep", "agent"):
            completes = first == word.head + 1 and not head.tag.startswith("NN")  # "rely on"
            return not completes and word.text.lower() not in ("of", "as", "to")
        if word.relation == "npadvmod":  # Not the measure in "two years old".
            return head.tag.startswith("VB")
        return True

    def _is_hyphen(self, index: int) -> bool:
        return self._text(index) == "-" and not self._is_spaced(index, after_gap=False)

    def _text(self, index: int) -> str:
        return self.words[index].text if 0 <= index < len(self.words) else ""

    def _place_marks(self, extents: list[Span]) -> None:
        """Move commas, conjunctions and brackets to the phrase that they should vanish with."""
        words, owners = self.words, self._owners
        for number, phrase in reversed(list(enumerate(self.phrases))):  # The outermost wins.
            if phrase.parent is None or phrase.is_obligatory:
                continue
            first, last = extents[phrase.head]
            is_conjunct = words[phrase.head].relation == "conj"
            if is_conjunct and first and words[first - 1].relation == "cc":
                first -= 1
                owners[first] = number
            opens = self._text(first - 1) in _SEPARATORS
            if opens:
                owners[first - 1] = number
            if is_conjunct or (first and not opens) or self._text(last + 1) not in _SEPARATORS:
                continue
            # A comma that hangs from higher up ends a clause, as in "..., police said".
            if words[last + 1].head in (phrase.head, words[phrase.head].head):
                owners[last + 1] = number
        for first, last in self._enclosures():
            owners[first] = owners[last] = min(owners[first + 1 : last], default=owners[first])
        final = len(words) - 1 - (self._text(len(words) - 1) in ('"', "”"))
        if self._text(final) in (".", "!", "?"):
            owners[final] = 0

    def _enclosures(self) -> Iterator[Span]:
        """The positions of each pair of brackets or double quotation marks."""
        waiting: list[int] = []
        for index, word in enumerate(self.words):
            if waiting and word.text == _PAIRS[self.words[waiting[-1]].text]:
                yield waiting.pop(), index
            elif word.text in _PAIRS:
                waiting.append(index)


def _top_down(roots: list[int], children: list[list[int]]) -> list[int]:
    order = list(roots)
    for index in order:
        order += children[index]
    return order
