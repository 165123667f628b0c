"""The extract that a reference points to."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain, islice, pairwise
from typing import Any

import numpy as np

from allennlp_extractive.text.rouge.tokens import unicode_tokens

_MOST_SCANNED = 200
"""Up to this many candidates, trying each for every pick is quicker than sorting them."""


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
    words = [list(chain.from_iterable(map(unicode_tokens, each))) for each in references]
    unigrams, bigrams = _Coverage(words), _Coverage(list(map(pairwise, words)))
    for tokens in map(unicode_tokens, sentences):
        unigrams.offer(tokens, len(tokens))
        bigrams.offer(pairwise(tokens), max(len(tokens) - 1, 0))
    candidates = [index for index, grams in enumerate(unigrams.grams) if grams]
    search = _scan if len(candidates) <= _MOST_SCANNED else _LazySearch
    limit = None if max_sentences is None else max(max_sentences, 0)
    return list(islice(search(unigrams, bigrams, candidates), limit))


def _score(hits1: Any, size1: Any, hits2: Any, size2: Any) -> Any:
    """Half the sum of the two F1s, in one division, so that equal scores compare equal."""
    return (hits1 * size2 + hits2 * size1) / (size1 * size2)


def _scan(unigrams: "_Coverage", bigrams: "_Coverage", candidates: list[int]) -> Iterator[int]:
    """Yield the picks, trying every candidate for each."""
    best_score = 0.0
    while True:
        best = None
        for index in candidates:
            score = _score(*unigrams.with_sentence(index), *bigrams.with_sentence(index))
            if score > best_score:
                best, best_score = index, score
        if best is None:
            return
        yield best
        candidates.remove(best)
        unigrams.take(best)
        bigrams.take(best)


class _LazySearch:
    """Yields the picks of `_scan`, without a pass over the document for each.

    A sentence's gains only fall as others are taken, so those last counted give an upper bound on
    its score. It is counted again only when that bound is the highest (Minoux 1978). Among
    sentences of one length and bigram gain, the bound follows the unigram gain whatever has been
    taken. So each such group is a heap, and only the heaps' first sentences are compared.
    """

    def __init__(self, unigrams: "_Coverage", bigrams: "_Coverage", candidates: list[int]) -> None:
        self._unigrams, self._bigrams = unigrams, bigrams
        self._groups: dict[tuple[int, int], int] = {}
        self._heaps: list[list[tuple[int, int]]] = []  # Minus the unigram gain, and the sentence.
        self._firsts = np.zeros((5, 0))  # A column for each group: see `_note_first`.
        for index in candidates:
            self._file(index)

    def __iter__(self) -> Iterator[int]:
        unigrams, bigrams, best_score = self._unigrams, self._bigrams, 0.0
        while self._heaps:
            gains1, sizes1, gains2, sizes2, indices = self._firsts[:, : len(self._heaps)]
            bounds = _score(
                unigrams.hits + gains1,
                unigrams.size + sizes1,
                bigrams.hits + gains2,
                np.maximum(bigrams.size + sizes2, 1),
            )
            if (highest := bounds.max()) <= best_score:
                return
            group = int(np.where(bounds == highest, indices, np.inf).argmin())
            counted = gains1[group], gains2[group]
            _, index = heappop(self._heaps[group])
            self._note_first(group)
            if counted == (unigrams.gain(index), bigrams.gain(index)):
                yield index
                best_score = highest
                unigrams.take(index)
                bigrams.take(index)
            else:
                self._file(index)

    def _file(self, index: int) -> None:
        size, gain2 = self._unigrams.sizes[index], self._bigrams.gain(index)
        group = self._groups.setdefault((size, gain2), len(self._groups))
        if group == len(self._heaps):
            self._heaps.append([])
            if group == self._firsts.shape[1]:
                self._firsts = np.pad(self._firsts, ((0, 0), (0, group + 1)))
            self._firsts[1:4, group] = size, gain2, self._bigrams.sizes[index]
        heappush(self._heaps[group], (-self._unigrams.gain(index), index))
        self._note_first(group)

    def _note_first(self, group: int) -> None:
        """The rows are the gain and size in unigrams, the same in bigrams, and the sentence."""
        loss, index = self._heaps[group][0] if self._heaps[group] else (np.inf, 0)
        self._firsts[0, group], self._firsts[4, group] = -loss, index


class _Coverage:
    """How much of the references' n-grams, of one order, the sentences taken so far match.

    F1 is `2 * hits / size`, where `size` counts the n-grams of the references, and those of the
    extract once for each reference.
    """

    def __init__(self, references: Sequence[Iterable[Hashable]]) -> None:
        self.grams: list[list[tuple[list[int], int]]] = []  # For each sentence: worth and count.
        self.sizes: list[int] = []
        self.hits = self.size = 0
        self._references = len(references)
        # For each n-gram, the hits of one more mention, of the next, and so on: last item first.
        self._worth: dict[Hashable, list[int]] = {}
        for reference in references:
            for gram, count in Counter(reference).items():
                self.size += count
                if (worth := self._worth.get(gram)) is None:
                    self._worth[gram] = [1] * count
                    continue
                if count > len(worth):
                    worth[:0] = [0] * (count - len(worth))
                worth[-count:] = [hits + 1 for hits in worth[-count:]]

    def offer(self, grams: Iterable[Hashable], size: int) -> None:
        """Note the n-grams of the document's next sentence."""
        shared = list(filter(self._worth.__contains__, grams))
        counts = Counter(shared).items() if shared else ()
        self.grams.append([(self._worth[gram], count) for gram, count in counts])
        self.sizes.append(size * self._references)

    def gain(self, index: int) -> int:
        """The hits that taking this sentence would add."""
        gain = 0
        for worth, count in self.grams[index]:
            if worth:
                gain += worth[-1] if count == 1 else sum(worth[-count:])
        return gain

    def with_sentence(self, index: int) -> tuple[int, int]:
        """The hits and the size, at least 1, that taking this sentence would give."""
        return self.hits + self.gain(index), (self.size + self.sizes[index]) or 1

    def take(self, index: int) -> None:
        self.hits += self.gain(index)
        self.size += self.sizes[index]
        for worth, count in self.grams[index]:
            del worth[-count:]
