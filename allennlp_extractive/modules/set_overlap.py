"""The ROUGE of every set of some sentences, against a known or a forecast reference."""

import torch
from torch import Tensor
from torch.nn import functional as F

from allennlp_extractive.modules.layout import SentenceLayout
from allennlp_extractive.text.ngrams import NgramCounts, count_ngrams


class SetOverlap:
    """Counts the n-grams of every set, so that its ROUGE is a few matrix products.

    # Parameters

    ngrams : `Tensor`
        Shape `(batch, tokens, 2)`, from the `ngram_overlap` field builder.
    layout : `SentenceLayout`
    candidates, present : `Tensor`
        Shape `(batch, candidates)`: sentence indices, and whether each is a real sentence.
    membership : `Tensor`
        Shape `(sets, candidates)`, of zeros and ones.
    """

    def __init__(
        self,
        ngrams: Tensor,
        layout: SentenceLayout,
        candidates: Tensor,
        present: Tensor,
        membership: Tensor,
    ) -> None:
        starts = layout.starts.gather(1, candidates)
        ends = starts + layout.lengths.gather(1, candidates) * present
        spans = torch.stack([starts, ends], 2).tolist()
        by_document = map(count_ngrams, ngrams.cpu().numpy(), spans)
        orders = [_padded(order, ngrams.device) for order in zip(*by_document, strict=True)]
        self._add_up(orders, membership)

    @classmethod
    def from_counts(cls, orders: list[tuple[Tensor, Tensor]], membership: Tensor) -> "SetOverlap":
        """From the unigrams' and the bigrams' `NgramCounts`, each with a first axis of `batch`."""
        overlap = cls.__new__(cls)
        overlap._add_up(orders, membership)
        return overlap

    def _add_up(self, orders: list[tuple[Tensor, Tensor]], membership: Tensor) -> None:
        self._counts = [membership @ counts for counts, _ in orders]  # (batch, sets, n-grams)
        self._places = [places for _, places in orders]
        self.words = orders[0][0].sum(2) @ membership.T

    def rouge(self, unigrams: Tensor, bigrams: Tensor, length: Tensor) -> tuple[Tensor, Tensor]:
        """ROUGE-1 and ROUGE-2 F1, each `(batch, sets)`, against the parts of a `Forecast`."""
        hits = []
        for counts, places, levels in zip(
            self._counts, self._places, (unigrams, bigrams), strict=True
        ):
            levels = levels.gather(1, places.unsqueeze(2).expand(-1, -1, levels.size(2)))
            # min(count, reference count) is the number of levels that both reach, and a count
            # reaches level k by min(count, k) - min(count, k - 1).
            steps = (levels - F.pad(levels[:, :, 1:], (0, 1))).split(1, 2)
            terms = [counts.clamp(max=k) @ step for k, step in enumerate(steps, start=1)]
            hits.append(sum(terms[1:], terms[0]).squeeze(2))
        total = self.words + length
        return 2 * hits[0] / total.clamp(min=1), 2 * hits[1] / (total - 2).clamp(min=1)


def best_sentences(scores: Tensor, layout: SentenceLayout, count: int) -> tuple[Tensor, Tensor]:
    """The indices of the `count` best, `(batch, count)`, and which of those exist."""
    ranked = scores.masked_fill(~layout.mask, -torch.inf)
    ranked = F.pad(ranked, (0, count), value=-torch.inf)
    values, indices = (part[:, :count] for part in ranked.sort(dim=1, descending=True, stable=True))
    present = values > -torch.inf
    return indices * present, present


def _padded(documents: tuple[NgramCounts, ...], device: torch.device) -> tuple[Tensor, Tensor]:
    width = max(len(places) for _, places in documents)
    counts, places = (
        torch.stack([F.pad(torch.from_numpy(a), (0, width - a.shape[-1])) for a in arrays])
        for arrays in zip(*documents, strict=True)
    )
    return counts.to(device), places.to(device)
