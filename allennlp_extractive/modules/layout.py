"""Where the sentences of a batch lie in its flat token sequences."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor

_TOKENS_PER_GROUP = 8192


@dataclass(frozen=True)
class SentenceLayout:
    """Moves values between the shapes `(batch, tokens)` and `(batch, sentences)`.

    # Parameters

    lengths : `Tensor`
        Shape `(batch, sentences)`: tokens in each sentence, and 0 for padding.
    width : `int`
        The size of the `tokens` axis.
    """

    lengths: Tensor
    width: int

    @cached_property
    def mask(self) -> Tensor:
        """Shape `(batch, sentences)`."""
        return self.lengths > 0

    @cached_property
    def starts(self) -> Tensor:
        """Shape `(batch, sentences)`: each sentence's first token."""
        return self.lengths.cumsum(1) - self.lengths

    @cached_property
    def token_mask(self) -> Tensor:
        """Shape `(batch, tokens)`."""
        return self._positions < self.lengths.sum(1, keepdim=True)

    @cached_property
    def sentence_of_token(self) -> Tensor:
        """Shape `(batch, tokens)`. Padding is given the last slot: mask it."""
        positions = self._positions.expand(len(self.lengths), -1).contiguous()
        found = torch.searchsorted(self.lengths.cumsum(1), positions, right=True)
        return found.clamp(max=self.lengths.size(1) - 1)

    @property
    def _positions(self) -> Tensor:
        return torch.arange(self.width, device=self.lengths.device)

    def sum_tokens(self, values: Tensor) -> Tensor:
        """Sum `(batch, tokens, dim)` over each sentence, into `(batch, sentences, dim)`."""
        batch, sentences = self.lengths.shape
        spare = batch * sentences  # One more row takes the padding.
        rows = (self.sentence_of_token + self._first_slots).masked_fill(~self.token_mask, spare)
        sums = values.new_zeros(spare + 1, values.size(2))
        return sums.index_add(0, rows.flatten(), values.flatten(0, 1))[:spare].view(
            batch, sentences, -1
        )

    def spread(self, values: Tensor) -> Tensor:
        """Repeat `(batch, sentences, dim)` for each token, into `(batch, tokens, dim)`."""
        rows = self.sentence_of_token + self._first_slots
        return values.flatten(0, 1).index_select(0, rows.flatten()).view(*rows.shape, -1)

    @property
    def _first_slots(self) -> Tensor:
        """Shape `(batch, 1)`: where each document starts in the flattened `(batch, sentences)`."""
        batch, sentences = self.lengths.shape
        return torch.arange(batch, device=self.lengths.device).unsqueeze(1) * sentences

    @cached_property
    def _by_length(self) -> Tensor:
        """The real sentences' places in the flattened `(batch, sentences)`, shortest first."""
        order = self.lengths.flatten().sort(stable=True).indices
        return order[int((~self.mask).sum()) :]

    def groups(self, step: int = 8) -> Iterator[tuple[Tensor, Tensor]]:
        """Yield the real sentences in groups of about one length, so that little is padded.

        For each group: its first tokens in the flattened `(batch, tokens)`, and its lengths.
        """
        offsets = torch.arange(len(self.lengths), device=self.lengths.device) * self.width
        starts = (self.starts + offsets.unsqueeze(1)).flatten()[self._by_length]
        lengths = self.lengths.flatten()[self._by_length]
        bands = torch.div(lengths + step - 1, step, rounding_mode="floor")
        done = 0
        for band, count in torch.stack(bands.unique_consecutive(return_counts=True), 1).tolist():
            size = max(1, _TOKENS_PER_GROUP // (band * step))
            part = slice(done, done + count)
            yield from zip(starts[part].split(size), lengths[part].split(size), strict=True)
            done += count

    def steps(self, lengths: Tensor, at_least: int = 1) -> Tensor:
        """The offsets within a sentence, for one of the `groups`."""
        return torch.arange(max(int(lengths[-1]), at_least), device=lengths.device)

    def ungroup_tokens(self, groups: list[tuple[Tensor, Tensor, Tensor]]) -> Tensor:
        """To `(batch, tokens, dim)` from each group's states, mask and flattened positions."""
        states, places = [], []
        for padded, mask, positions in groups:
            real = mask.flatten().nonzero().squeeze(1)
            states.append(padded.flatten(0, 1).index_select(0, real))
            places.append(positions.flatten()[real])
        tokens = states[0].new_zeros(len(self.lengths) * self.width, states[0].size(1))
        tokens = tokens.index_copy(0, torch.cat(places), torch.cat(states))
        return tokens.view(len(self.lengths), self.width, -1)

    def ungroup(self, vectors: Tensor) -> Tensor:
        """From `(real sentences, dim)` in the order of `groups`, to `(batch, sentences, dim)`."""
        padded = vectors.new_zeros(self.lengths.numel(), vectors.size(1))
        return padded.index_copy(0, self._by_length, vectors).view(*self.lengths.shape, -1)
