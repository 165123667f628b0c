"""The extract that a reference points to."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from allennlp_extractive.text.rouge.overlap import CountedText
from allennlp_extractive.text.rouge.tokens import unicode_tokens


def greedy_oracle(
    sentences: Sequence[str],
    references: Sequence[Sequence[str]],
    *,
    max_sentences: int | None = None,
) -> list[int]:
    """Add the sentence that most raises ROUGE-1 + ROUGE-2 F1, until none does.

    This is the oracle of Nallapati et al. (2017), with the Unicode dialect's tokens and pooled
    references. No bigram spans two of the document's sentences, so a set has one score whatever
    its order. Returns indices in the order picked; a tie goes to the earlier sentence.
    """
    counted = [CountedText(list(map(unicode_tokens, reference))) for reference in references]
    tokens = list(map(unicode_tokens, sentences))
    unigrams = _Coverage([reference.unigrams for reference in counted])
    bigrams = _Coverage([reference.bigrams for reference in counted])
    for sentence in tokens:
        unigrams.offer(sentence, len(sentence))
        bigrams.offer(pairwise(sentence), max(len(sentence) - 1, 0))

    picked: list[int] = []
    candidates = [index for index, slots in enumerate(unigrams.slots) if slots]
    best_score = 0.0
    while max_sentences is None or len(picked) < max_sentences:
        best = None
        for index in candidates:
            hits1, size1 = unigrams.with_sentence(index)
            hits2, size2 = bigrams.with_sentence(index)
            # Half the sum of the two F1s, in one division, so that equal scores compare equal.
            score = (hits1 * size2 + hits2 * size1) / (size1 * size2)
            if score > best_score:
                best, best_score = index, score
        if best is None:
            break
        picked.append(best)
        candidates.remove(best)
        unigrams.take(best)
        bigrams.take(best)
    return picked


class _Coverage:
    """How much of the references' n-grams, of one order, the sentences taken so far match.

    A slot is one n-gram of one reference. F1 is `2 * hits / size`, where `size` counts the
    n-grams of the references, and those of the extract once for each reference.
    """

    def __init__(self, references: Sequence[Mapping[Any, int]]) -> None:
        self.slots: list[list[tuple[int, int]]] = []  # For each sentence: slot and count.
        self._sizes: list[int] = []
        self._references = len(references)
        self._slots_of: dict[Hashable, list[int]] = {}
        self._unmatched: list[int] = []
        for reference in references:
            for gram, count in reference.items():
                self._slots_of.setdefault(gram, []).append(len(self._unmatched))
                self._unmatched.append(count)
        self._hits = 0
        self._size = sum(self._unmatched)

    def offer(self, grams: Iterable[Hashable], size: int) -> None:
        """Note the n-grams of the document's next sentence."""
        slots_of = self._slots_of
        shared = list(filter(slots_of.__contains__, grams))
        counts = Counter(shared).items() if shared else ()
        self.slots.append([(slot, count) for gram, count in counts for slot in slots_of[gram]])
        self._sizes.append(size * self._references)

    def with_sentence(self, index: int) -> tuple[int, int]:
        """The hits and the size, at least 1, that taking this sentence would give."""
        hits, unmatched = self._hits, self._unmatched
        for slot, count in self.slots[index]:
            left = unmatched[slot]
            hits += count if count < left else left  # Calling min() would double the time.
        return hits, (self._size + self._sizes[index]) or 1

    def take(self, index: int) -> None:
        self._hits, _ = self.with_sentence(index)
        self._size += self._sizes[index]
        for slot, count in self.slots[index]:
            self._unmatched[slot] = max(self._unmatched[slot] - count, 0)
