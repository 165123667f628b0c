"""Summaries that stand alone: prose only, with what it leans on, and nothing twice."""

import heapq
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from allennlp_extractive.text.document import Document, is_blank
from allennlp_extractive.text.leaning import Links
from allennlp_extractive.text.parts import PROSE, Kind
from allennlp_extractive.text.rouge.tokens import unicode_words
from allennlp_extractive.text.stop_words import STOP_WORDS

Group = tuple[int, ...]
"""Sentences that enter a summary together, in reading order."""

LARGEST_GROUP = 6
"""A sentence that needs more than this many is not worth them."""

_NEAR_COPY = 0.7
"""The share of the longer sentence's content words that a near-copy has too."""
_CONTAINED = 0.9
"""The share of a sentence's own that one chosen sentence has, if it adds nothing to that one."""
_RETOLD, _FEWEST_RETOLD = 0.6, 5
"""The share of the shorter one's, and their number, if two sources reword one thing."""
_FEWEST_WORDS = 3
_MOST_HOLDERS = 20
"""Chosen sentences that are remembered for one word, so that time stays linear."""


def ranked_prose(document: Document, scores: Sequence[float]) -> Iterator[int]:
    """The sentences of prose, best first, or all that are not blank if there are none."""
    text, spans, kinds = document.text, document.spans, document.kinds
    ranked = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
    has_prose = False
    for index in ranked:
        if kinds[index] in PROSE and not is_blank(text[spans[index][0] : spans[index][1]]):
            has_prose = True
            yield index
    if not has_prose:
        visible = [index for index in ranked if not is_blank(text[slice(*spans[index])])]
        yield from [index for index in visible if kinds[index] is not Kind.RULE] or visible


class Draft:
    """A summary as it grows, for any search: it says what may be added, and with what."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.chosen: set[int] = set()
        self.links = Links(document)
        self._holders: dict[str, deque[int]] = {}
        self._words: dict[int, frozenset[str]] = {}

    @cached_property
    def candidates(self) -> list[int]:
        """The sentences that may be picked: the prose, or all of them if there is none."""
        return sorted(ranked_prose(self.document, [0.0] * len(self.document.spans)))

    def group(self, index: int) -> Group | None:
        """The sentence and all that it leans on, but for those already chosen.

        None if it cannot stand alone: it is a scrap, it breaks a quotation whatever is added, or it
        needs too much. Take such a sentence only when nothing else is left.
        """
        members, waiting = {index}, [index]
        while waiting:
            needs = self.links.needs(waiting.pop())
            if needs is None:
                return None
            new = needs - members - self.chosen
            members |= new
            waiting += new
            if len(members) > LARGEST_GROUP:
                return None
        return tuple(sorted(members))

    def repeats(self, index: int) -> bool:
        """Whether it is a near-copy of a chosen sentence."""
        words = self._content(index)
        holders = self._holders
        shared = words & holders.keys()
        if len(shared) < (_FEWEST_WORDS if self.document.members else _NEAR_COPY * len(words)) and (
            shared != words
        ):
            return False
        counts = Counter(holder for word in shared for holder in holders[word])
        return any(self.is_near_copy(index, holder) for holder, _ in counts.most_common(5))

    def is_near_copy(self, index: int, other: int) -> bool:
        words, others = self._content(index), self._content(other)
        if words == others:
            return True
        shared = len(words & others)
        retold = max(_FEWEST_RETOLD, _RETOLD * min(len(words), len(others)))
        if self.document.members and shared >= retold:
            return True
        return shared >= _FEWEST_WORDS and (
            shared >= _NEAR_COPY * max(len(words), len(others)) or shared >= _CONTAINED * len(words)
        )

    def stands(self, members: Collection[int]) -> bool:
        """Whether these sentences, and no others, make a summary that stands alone."""
        kinds = self.document.kinds
        for index in members:
            needs = self.links.needs(index) if kinds[index] in PROSE else None
            if needs is None or not needs.issubset(members):
                return False
        return not any(self.is_near_copy(a, b) for a in members for b in members if a != b)

    def add(self, group: Iterable[int]) -> None:
        for index in group:
            self.chosen.add(index)
            for word in self._content(index):
                self._holders.setdefault(word, deque(maxlen=_MOST_HOLDERS)).append(index)

    def _content(self, index: int) -> frozenset[str]:
        if index not in self._words:
            sentence = self.document.line(index)
            words = unicode_words(sentence)
            if len(words) > 2 * sentence.count(" ") + 2 and not sentence.isascii():
                words = list(map("".join, pairwise(words)))  # Characters.
            self._words[index] = frozenset(words) - STOP_WORDS or frozenset(words or [sentence])
        return self._words[index]


def best_groups(
    draft: Draft, ranked: Iterable[int], score: Callable[[int], float]
) -> Iterator[tuple[int, Group]]:
    """Yield each sentence that can stand alone with its group, by the group's mean score.

    Add to the draft whichever you take. A sentence is offered again when its group has shrunk.
    """
    heap = [(-score(index), place, index, False) for place, index in enumerate(ranked)]
    heapq.heapify(heap)
    places = {index: place for _, place, index, _ in heap}
    waiting: dict[int, set[int]] = defaultdict(set)
    while heap:
        _, place, index, is_weighed = heapq.heappop(heap)
        if index in draft.chosen:
            continue
        group = draft.group(index)
        for other in group or draft.links.needs(index) or ():
            waiting[other].add(index)
        if group is None:
            continue
        if len(group) > 1 and not is_weighed:
            heapq.heappush(heap, (-_mean(group, score), place, index, True))
            continue
        yield index, group
        if index in draft.chosen:
            for other in {other for member in group for other in waiting.pop(member, ())}:
                heapq.heappush(heap, (-score(other), places[other], other, False))


def _mean(group: Sequence[int], score: Callable[[int], float]) -> float:
    return sum(map(score, group)) / len(group)
