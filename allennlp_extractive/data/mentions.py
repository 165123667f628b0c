"""Tell which tokens of a document are the same word, without a vocabulary."""

from collections.abc import Hashable, Iterable
from itertools import count
from operator import attrgetter

import numpy as np
from allennlp.data import Token

from allennlp_extractive.text.memo import Memo
from allennlp_extractive.text.mentions import token_stem

_STEMS = Memo(token_stem)


def stems(tokens: Iterable[Token]) -> list[str]:
    """Each token as ROUGE would see it: lower-cased and stemmed."""
    return list(map(_STEMS.__getitem__, map(attrgetter("text"), tokens)))


class TokenList(list[Token]):
    """A document's tokens, which keep their `stem_mentions`, since two fields need them."""

    __slots__ = ("mentions",)
    mentions: np.ndarray


def stem_mentions(tokens: list[Token]) -> np.ndarray:
    """For each token, the position of the first with the same stem. Do not change the array."""
    mentions = getattr(tokens, "mentions", None)
    if mentions is None or len(mentions) != len(tokens):
        mentions = first_mentions(stems(tokens), len(tokens))
        if isinstance(tokens, TokenList):
            tokens.mentions = mentions
    return mentions


def first_mentions(items: Iterable[Hashable], length: int) -> np.ndarray:
    """For each of `length` items, the position of the first that equals it."""
    first: dict[Hashable, int] = {}
    return np.fromiter(map(first.setdefault, items, count()), np.int32, length)
