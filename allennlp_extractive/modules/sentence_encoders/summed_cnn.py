"""Cheng & Lapata's convolutional sentence encoder."""

import math
from typing import Optional

import torch
from allennlp.common.checks import ConfigurationError
from torch import Tensor, nn
from torch.nn import functional as F

from allennlp_extractive.modules.layout import SentenceLayout
from allennlp_extractive.modules.scan import is_exporting
from allennlp_extractive.modules.sentence_encoders.sentence_encoder import (
    EncodedSentences,
    SentenceEncoder,
    TokenVectors,
)


@SentenceEncoder.register("summed_cnn")
class SummedCnn(SentenceEncoder):
    """Equations 3 and 4 of Cheng & Lapata 2016, summed over kernel widths `c`:

        s = sum_c max_j tanh(b_c + sum_k K_c[k] x[j + k])

    The convolution is narrow. A sentence shorter than a kernel is completed with zero vectors.

    Three facts give the same numbers as a padded `Conv1d` with far less work. tanh is monotonic,
    so it is applied after the max. `K_c[k] x` depends on the token's vector alone, so each row of
    `TokenVectors.table` is projected once. Only the winning window has a gradient, so the search
    for it runs outside autograd.

    # Parameters

    input_dim : `int`
    output_dim : `int`
        Feature maps for each width.
    widths : `list[int]`, optional (default = 1 to 7)
    """

    reads_sentences_alone = True

    def __init__(self, input_dim: int, output_dim: int, widths: Optional[list[int]] = None) -> None:
        super().__init__()
        widths = list(range(1, 8)) if widths is None else widths
        if min(widths, default=0) < 1:
            raise ConfigurationError(f"'widths' is {widths}; give one or more positive numbers")
        self.kernels = nn.ParameterList()
        for width in widths:
            bound = 1 / math.sqrt(width * input_dim)
            kernel = torch.empty(width, output_dim, input_dim).uniform_(-bound, bound)
            self.kernels.append(nn.Parameter(kernel))
        self.biases = nn.Parameter(torch.zeros(len(widths), output_dim))

    def get_output_dim(self) -> int:
        return self.biases.size(1)

    def forward(self, tokens: TokenVectors, layout: SentenceLayout) -> EncodedSentences:
        table = F.pad(tokens.table, (0, 0, 0, 1))  # The last row is the zero vector.
        widest = max(len(kernel) for kernel in self.kernels)
        groups = []
        for starts, lengths in layout.groups():
            steps = layout.steps(lengths, widest)
            positions = (starts.unsqueeze(1) + steps).clamp(max=tokens.rows.numel() - 1)
            rows = tokens.rows.flatten()[positions]
            groups.append(
                (rows.masked_fill(steps >= lengths.unsqueeze(1), table.size(0) - 1), lengths)
            )

        features = [
            torch.tanh(_max_over_time(table, kernel, groups) + bias)
            for kernel, bias in zip(self.kernels, self.biases, strict=True)
        ]
        return EncodedSentences(layout.ungroup(torch.stack(features).sum(0)))


def _max_over_time(table: Tensor, kernel: Tensor, groups: list[tuple[Tensor, Tensor]]) -> Tensor:
    """The largest window sum of each sentence and feature map: `(real sentences, maps)`."""
    width, maps, _ = kernel.shape
    offsets = torch.arange(width, device=table.device)
    # Row `r * width + k` is what table row `r` adds to a window in which it is the k-th token.
    projected = F.linear(table, kernel.flatten(0, 1)).view(-1, maps)
    results = []
    for rows, lengths in groups:
        steps = torch.arange(rows.size(1) - width + 1, device=rows.device)
        # A shorter sentence repeats its last window, which leaves the max alone and needs no mask.
        firsts = torch.minimum(steps, (lengths - width).clamp(min=0).unsqueeze(1))
        windows = rows.gather(1, (firsts.unsqueeze(2) + offsets).flatten(1)).view(-1, width)
        windows = windows * width + offsets
        if is_exporting():  # ONNX has no such kernel, and would loop over the windows.
            sums = F.embedding(windows, projected).sum(1)
        else:
            sums = F.embedding_bag(windows, projected.detach(), mode="sum")
        sums = sums.view(rows.size(0), -1, maps)
        if not projected.requires_grad:
            results.append(sums.amax(1))
            continue
        # Channels-last pooling finds the winners several times faster than `argmax`.
        as_image = sums.unsqueeze(2).permute(0, 3, 1, 2)
        winners = F.max_pool2d(as_image, (len(steps), 1), return_indices=True)[1].flatten(1)
        by_offset = windows.view(len(rows), -1, width).transpose(1, 2)
        results.append(by_offset.gather(2, winners.unsqueeze(1).expand(-1, width, -1)))
    found = torch.cat(results)
    if not projected.requires_grad:
        return found
    return projected.gather(0, found.flatten(0, 1)).view(-1, width, maps).sum(1)
