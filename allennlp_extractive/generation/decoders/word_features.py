"""What a word's places in the document say about writing it next."""

import torch
from torch import Tensor
from torch.nn import functional as F

from allennlp_extractive.generation.lexicon import SENTENCE_END

CONTEXT = 4
"""Earlier words that are compared."""

_FLOOR = 1e-3


class WordFeatures:
    """Features of each class of one document.

    # Parameters

    token_classes, slot_of_token : `Tensor`
        Shape `(tokens,)`.
    classes : `int`
    first_own : `int`
        The first class after the stop list.
    """

    FIXED, CHANGING = 3, 9

    def __init__(
        self, token_classes: Tensor, slot_of_token: Tensor, classes: int, first_own: int
    ) -> None:
        self._token_classes = token_classes
        self._slot_of_token = slot_of_token
        self._classes = classes
        is_own = torch.arange(classes, device=token_classes.device) >= first_own
        self._kinds = torch.stack([~is_own, is_own])
        padded = F.pad(token_classes, (CONTEXT, 0), value=SENTENCE_END)
        # Item k has the class that stands k + 1 tokens before each token.
        self._before = padded.unfold(0, len(token_classes), 1)[:CONTEXT].flip(0).unbind()

    def fixed(self) -> Tensor:
        """Shape `(classes, FIXED)`: whether the word occurs, how often, and how early."""
        places = torch.arange(len(self._token_classes), device=self._token_classes.device)
        values = torch.stack([torch.ones_like(places), 10 / (10 + places)])
        counts, earliness = self._sum_by_class(values)
        return torch.stack([counts.clamp(max=1), counts.log1p(), earliness.sqrt()], 1)

    def changing(self, attention: Tensor, history: Tensor) -> Tensor:
        """Shape `(rows, CHANGING, classes)`, from `(rows, slots)` and `(rows, CONTEXT or more)`.

        - The log of the attention on the word's tokens: on all, on those right after the last
          word written, and on those two to four after it.
        - Whether it has either of the last two kinds of token, and whether it follows the last
          two and the last three words written.
        - Whether it has been written, for words of the stop list and for others.
        """
        last, second, third = (history[:, -back].unsqueeze(1) for back in (1, 2, 3))
        follows = self._before[0] == last
        near = (self._before[1] == last) | (self._before[2] == last) | (self._before[3] == last)
        follows_two = follows & (self._before[1] == second)
        follows_three = follows_two & (self._before[2] == third)
        weights = attention.gather(1, self._slot_of_token.expand(len(history), -1))
        matches = torch.stack([follows, near, follows_two, follows_three], 1).to(weights.dtype)
        weights = weights.unsqueeze(1)
        masses = self._sum_by_class(torch.cat([weights, weights * matches[:, :2]], 1))
        written = weights.new_zeros(len(history), self._classes).scatter_(1, history, 1)
        return torch.cat(
            [
                torch.log(masses / _FLOOR + 1) / 4,  # From 0 to about 2, like the others.
                self._sum_by_class(matches).clamp(max=1),
                written.unsqueeze(1) * self._kinds,
            ],
            1,
        )

    def _sum_by_class(self, values: Tensor) -> Tensor:
        """From `(..., tokens)` to `(..., classes)`."""
        sums = values.new_zeros(*values.shape[:-1], self._classes)
        return sums.scatter_add_(-1, self._token_classes.expand_as(values), values)
