"""Token features: how a word is repeated in its document."""

import torch
from allennlp.modules import TokenEmbedder
from torch import Tensor
from torch.nn import functional as F

_LEAD = 60
"""Tokens that count as the opening of a document."""


@TokenEmbedder.register("mention_statistics")
class MentionStatistics(TokenEmbedder):
    """Fifteen numbers a token, from the `first_mention` indexer. It has no weights.

    For the token's stem: its count, its mentions so far, whether this is the first, where the
    first is, and its count in the opening. For the bigram and the trigram that start here: count
    and mentions so far; for the bigram that ends here, its count. Then the token's position, in
    three forms, whether the bigram first stands in the opening, and the document's length. Counts
    and distances are logarithms. None depends on case, language or vocabulary.
    """

    def get_output_dim(self) -> int:
        return 15

    def forward(self, first_mentions: Tensor) -> Tensor:
        """From `(batch, tokens)`, padded with -1, to `(batch, tokens, 15)`."""
        real = first_mentions >= 0
        width = first_mentions.size(1)
        position = torch.arange(width, device=real.device).expand_as(real)
        # With every padding token a word of its own, padding joins no real n-gram's count.
        words = torch.where(real, first_mentions, position)
        following = F.pad(first_mentions[:, 1:], (0, 1), value=-1) + 1
        count, seen, first = _mentions(words)
        count2, seen2, first2 = _mentions(words * (width + 1) + following)
        count3, seen3, _ = _mentions(first2 * (width + 1) + F.pad(following[:, 1:], (0, 1)))
        in_lead = torch.zeros_like(words).scatter_add(1, words, (position < _LEAD).long())
        length = real.sum(1, keepdim=True).expand_as(real)
        before2 = F.pad(count2[:, :-1], (1, 0), value=1)

        counts = [count - 1, seen, in_lead.gather(1, words), count2 - 1, seen2, before2 - 1]
        counts += [count3 - 1, seen3]
        distances = torch.stack([first, position, length], 2).log1p() / 2 - 2.5
        others = [seen == 0, first2 < _LEAD, position / length, torch.exp(-position / _LEAD)]
        features = [
            torch.stack(counts, 2).log1p().clamp(max=4.0),
            distances.clamp(max=1.5),  # A book looks like the longest of news stories.
            torch.stack([other.float() for other in others], 2),
        ]
        return torch.cat(features, 2) * real.unsqueeze(2)


def _mentions(keys: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """For each of `(batch, tokens)` keys: its count, its count so far, and its first position."""
    ordered, order = keys.sort(dim=1, stable=True)
    rank = torch.arange(keys.size(1), device=keys.device).expand_as(keys)
    opens_run = F.pad(ordered[:, 1:] != ordered[:, :-1], (1, 0), value=True)
    run_start = (rank * opens_run).cummax(1).values
    seen = torch.empty_like(keys).scatter(1, order, rank - run_start)
    first = torch.empty_like(keys).scatter(1, order, order.gather(1, run_start))
    count = torch.zeros_like(keys).scatter_add(1, first, torch.ones_like(keys)).gather(1, first)
    return count, seen, first
