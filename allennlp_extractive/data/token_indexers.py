"""Token indexers beyond AllenNLP's own."""

import re
from typing import Any

import numpy as np
import torch
from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers import SingleIdTokenIndexer

from allennlp_extractive.data.mentions import first_mentions, stems

_NUMBER = re.compile(r"\d[\d.,]*")


@TokenIndexer.register("numbers_as_zero")
class NumbersAsZeroIndexer(SingleIdTokenIndexer):
    """As `single_id`, with every number read as `0`, as in SWAP-NET."""

    def _get_feature_value(self, token: Token) -> str:
        text = super()._get_feature_value(token)
        return "0" if text[:1].isdigit() and _NUMBER.fullmatch(text) else text


@TokenIndexer.register("first_mention")
class FirstMentionIndexer(TokenIndexer):
    """Gives each token the position at which its stem first stands in the document.

    That needs no vocabulary, and is all that the `mention_statistics` embedder wants to know.
    """

    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        pass

    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> dict[str, Any]:
        return {"first_mentions": first_mentions(stems(tokens), len(tokens))}

    def get_empty_token_list(self) -> dict[str, Any]:
        return {"first_mentions": np.zeros(0, np.int32)}

    def as_padded_tensor_dict(
        self, tokens: dict[str, Any], padding_lengths: dict[str, int]
    ) -> dict[str, torch.Tensor]:
        padded = np.full(padding_lengths["first_mentions"], -1)
        padded[: len(tokens["first_mentions"])] = tokens["first_mentions"]
        return {"first_mentions": torch.from_numpy(padded)}
