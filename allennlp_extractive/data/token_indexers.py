"""Token indexers beyond AllenNLP's own."""

from collections.abc import Iterable
from itertools import repeat
from operator import attrgetter
from typing import Any

import numpy as np
import torch
from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers import SingleIdTokenIndexer

from allennlp_extractive.data.mentions import stem_mentions
from allennlp_extractive.text.words import zero_if_number


@TokenIndexer.register("word_id")
class WordIdIndexer(SingleIdTokenIndexer):
    """The ids of `single_id`, looked up for a whole document at once and kept as an array.

    # Parameters

    namespace : `str`, optional (default = `"tokens"`)
    lowercase_tokens : `bool`, optional (default = `True`)
    numbers_as_zero : `bool`, optional (default = `False`)
        Read every number as `0`, as SWAP-NET does.
    """

    namespace: str

    def __init__(
        self,
        namespace: str = "tokens",
        lowercase_tokens: bool = True,
        numbers_as_zero: bool = False,
    ) -> None:
        super().__init__(namespace, lowercase_tokens)
        self._numbers_as_zero = numbers_as_zero

    def _get_feature_value(self, token: Token) -> str:
        text = token.text or ""
        return zero_if_number(text) if self._numbers_as_zero else text

    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> dict[str, Any]:
        texts: Iterable[str] = map(attrgetter("text"), tokens)
        texts = map(zero_if_number, texts) if self._numbers_as_zero else texts
        texts = map(str.lower, texts) if self.lowercase_tokens else texts
        ids = vocabulary.get_token_to_index_vocabulary(self.namespace)
        unknown = repeat(vocabulary.get_token_index(vocabulary._oov_token, self.namespace))
        return {"tokens": np.fromiter(map(ids.get, texts, unknown), np.int32, len(tokens))}

    def as_padded_tensor_dict(
        self, tokens: dict[str, Any], padding_lengths: dict[str, int]
    ) -> dict[str, torch.Tensor]:
        return _padded(tokens, padding_lengths, 0)


def _padded(arrays: dict[str, Any], lengths: dict[str, int], value: int) -> dict[str, torch.Tensor]:
    ((name, array),) = arrays.items()
    padded = np.full(lengths[name], value, np.int64)
    padded[: len(array)] = array
    return {name: torch.from_numpy(padded)}


@TokenIndexer.register("first_mention")
class FirstMentionIndexer(TokenIndexer):
    """Gives each token the position at which its stem first stands in the document.

    That needs no vocabulary, and is all that the `mention_statistics` embedder wants to know.
    """

    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        pass

    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> dict[str, Any]:
        return {"first_mentions": stem_mentions(tokens)}

    def get_empty_token_list(self) -> dict[str, Any]:
        return {"first_mentions": np.zeros(0, np.int32)}

    def as_padded_tensor_dict(
        self, tokens: dict[str, Any], padding_lengths: dict[str, int]
    ) -> dict[str, torch.Tensor]:
        return _padded(tokens, padding_lengths, -1)
