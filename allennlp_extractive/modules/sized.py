"""Build a stock AllenNLP encoder for an input size that the config does not repeat."""

from typing import TypeVar

from allennlp.common import Lazy

T = TypeVar("T")


def construct_for_input(encoder: Lazy[T], dim: int) -> T:
    # AllenNLP's encoders have three names for it; each takes the one that it knows.
    return encoder.construct(input_dim=dim, input_size=dim, embedding_dim=dim)
