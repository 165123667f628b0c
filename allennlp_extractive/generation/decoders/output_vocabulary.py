"""The contract of an output vocabulary.

A *class* is a place in one document's output vocabulary. An *id* is a row of the word table:
one of the two ends, or `MARKS` plus an index of AllenNLP's vocabulary.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from torch import Tensor, nn
from torch.nn import functional as F

from allennlp_extractive.data.tokenized_document import TokenizedDocument

IMPOSSIBLE = -1e9
"""The score of a class that must not be chosen. Sums of it stay finite, as `BeamSearch` wants."""


@dataclass(frozen=True)
class DocumentBatch:
    """A batch of documents, as an output vocabulary sees it.

    # Parameters

    documents : `Sequence[TokenizedDocument]`
    ids, slot_of_token : `Tensor`
        Shape `(batch, tokens)`. A slot is a place in the decoder's attention.
    fields : `dict[str, Any]`
        Those of the reader's field builders, with the ids of a `TextField` as one tensor.
    embed : `Callable[[Tensor], Tensor]`
        From ids to vectors.
    """

    documents: Sequence[TokenizedDocument]
    ids: Tensor
    slot_of_token: Tensor
    fields: dict[str, Any]
    embed: Callable[[Tensor], Tensor]

    def field(self, name: str, builder: str) -> Any:
        if name not in self.fields:
            raise ConfigurationError(
                f"the model needs '{name}'; add '{builder}' to the reader's 'field_builders'"
            )
        return self.fields[name]


@dataclass(frozen=True)
class Choices:
    """One document's output vocabulary.

    # Parameters

    ids : `Tensor`
        Shape `(classes,)`.
    word : `Callable[[int], str]`
        The lower-case word of a class other than the ends.
    scores : `Callable[[Tensor, Tensor, Tensor], Tensor]`
        Logits `(rows, classes)`, from the decoder's queries `(rows, dim)`, its attention
        `(rows, slots)` and the classes written `(rows, 4 or more)`: the latest last, and padded on
        the left with sentence ends.
    """

    ids: Tensor
    word: Callable[[int], str]
    scores: Callable[[Tensor, Tensor, Tensor], Tensor]


class OutputVocabulary(nn.Module, Registrable):
    """Says which words may be written, and scores them.

    The model passes whichever of `vocab`, `namespace`, `query_dim` and `embedding_dim` the
    constructor names.
    """

    def target_ids(self, source: DocumentBatch) -> Tensor:
        """Shape `(batch, steps)`, with -1 for padding."""
        raise NotImplementedError

    def loss(self, source: DocumentBatch, queries: Tensor, attention: Tensor) -> Tensor:
        """The sum over the target's steps; outside training, always the exact cross-entropy."""
        raise NotImplementedError

    def choices(self, source: DocumentBatch) -> Choices:
        """For a batch of one document."""
        raise NotImplementedError


def check_noise_words(noise_words: int | None) -> int | None:
    if noise_words is not None and noise_words < 1:
        raise ConfigurationError(
            f"'noise_words' is {noise_words}; give 1 or more, or null for the exact softmax"
        )
    return noise_words


def negative_sampling_loss(scores: Tensor) -> Tensor:
    """Tell the true word, in column 0 of `(steps, 1 + k)`, from `k` noise words; summed.

    With the shift by `log k`, a score tends to `log(p / q)`, where `q` is the noise distribution.
    So the softmax of `score + log q` estimates `p`.
    """
    logits = scores - math.log(scores.size(1) - 1)
    return F.softplus(-logits[:, 0]).sum() + F.softplus(logits[:, 1:]).sum()
