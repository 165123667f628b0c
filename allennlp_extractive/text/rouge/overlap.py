"""What a summary shares with one reference, and the scores that follow from it."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple, TypeVar

from allennlp_extractive.text.rouge.lcs import SentenceIndex, lcs_length, union_lcs

Gram = TypeVar("Gram", bound=Hashable)

_MOST_UNINDEXED = 8
"""A summary of up to this many sentences is compared sooner than it is indexed."""


class Score(NamedTuple):
    """Each from 0 to 1."""

    precision: float
    recall: float
    f1: float


class Overlap(NamedTuple):
    hits: int
    summary_size: int
    reference_size: int


class CountedText:
    """A tokenized summary or reference with its n-grams. Bigrams cross sentence boundaries.

    # Parameters

    sentences : `Sequence[Sequence[str]]`
    lcs_sentences : `Sequence[Sequence[str]]`, optional
        What summary-level ROUGE-L reads, where that differs; see `Protocol.cut_for_lcs`.
    """

    def __init__(
        self,
        sentences: Sequence[Sequence[str]],
        lcs_sentences: Sequence[Sequence[str]] | None = None,
    ) -> None:
        self.tokens = list(chain.from_iterable(sentences))
        self.unigrams = Counter(self.tokens)
        self.bigrams = Counter(pairwise(self.tokens))
        self.lcs_sentences = sentences if lcs_sentences is None else lcs_sentences

    @cached_property
    def _index(self) -> SentenceIndex:
        return SentenceIndex(self.lcs_sentences)


def unigram_overlap(summary: CountedText, reference: CountedText) -> Overlap:
    hits = _shared(summary.unigrams, reference.unigrams)
    return Overlap(hits, len(summary.tokens), len(reference.tokens))


def bigram_overlap(summary: CountedText, reference: CountedText) -> Overlap:
    hits = _shared(summary.bigrams, reference.bigrams)
    return Overlap(hits, max(len(summary.tokens) - 1, 0), max(len(reference.tokens) - 1, 0))


def summary_lcs_overlap(summary: CountedText, reference: CountedText) -> Overlap:
    """The papers' ROUGE-L. A token is a hit no more often than it stands in both texts."""
    found: Counter[str] = Counter()
    if len(summary.lcs_sentences) > _MOST_UNINDEXED:
        found = summary._index.count_unions(reference.lcs_sentences, enough=summary.unigrams)
    else:
        for sentence in reference.lcs_sentences:
            found.update(union_lcs(sentence, summary.lcs_sentences))
    hits = sum(
        min(count, summary.unigrams[token], reference.unigrams[token])
        for token, count in found.items()
    )
    return Overlap(hits, len(summary.tokens), sum(map(len, reference.lcs_sentences)))


def whole_lcs_overlap(summary: CountedText, reference: CountedText) -> Overlap:
    """One subsequence through both texts, sentence boundaries ignored."""
    hits = lcs_length(reference.tokens, summary.tokens)
    return Overlap(hits, len(summary.tokens), len(reference.tokens))


def pooled_score(overlaps: Sequence[Overlap]) -> Score:
    """The script's score: counts summed over references, and five places kept at every step."""
    precision, recall, _ = _score(Overlap(*map(sum, zip(*overlaps, strict=True))))
    precision, recall = round(precision, 5), round(recall, 5)
    return Score(precision, recall, round(_f1(precision, recall), 5))


def best_score(overlaps: Sequence[Overlap]) -> Score:
    """rouge-score's score: that of the first reference with the highest F1."""
    return max(map(_score, overlaps), key=lambda score: score.f1)


def _score(overlap: Overlap) -> Score:
    if not overlap.hits:
        return Score(0.0, 0.0, 0.0)
    precision, recall = overlap.hits / overlap.summary_size, overlap.hits / overlap.reference_size
    return Score(precision, recall, _f1(precision, recall))


def _f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def _shared(first: Mapping[Gram, int], second: Mapping[Gram, int]) -> int:
    return sum(min(first[gram], second[gram]) for gram in first.keys() & second.keys())
