"""Shuffle entity numbers in training, so that no placeholder comes to mean anything."""

from typing import Any

import torch
from allennlp.data import Vocabulary
from torch import nn

from allennlp_extractive.text.placeholders import ENTITY_PREFIX


class EntityPermutation(nn.Module):
    """Maps placeholder ids to one another, afresh for each batch (Cheng & Lapata 2016, section 5).

    It cannot be done in the reader, because indexed instances are kept between epochs.

    # Parameters

    vocab : `Vocabulary`
    namespaces : `dict[str, str]`
        The vocabulary namespace of each token indexer whose ids are to be permuted.
    """

    def __init__(self, vocab: Vocabulary, namespaces: dict[str, str]) -> None:
        super().__init__()
        self._vocab = vocab
        self._placeholders: dict[str, tuple[str, list[int]]] = {}
        for indexer, namespace in namespaces.items():
            words = vocab.get_token_to_index_vocabulary(namespace)
            if ids := [index for word, index in words.items() if word.startswith(ENTITY_PREFIX)]:
                self._placeholders[indexer] = (namespace, ids)

    def forward(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Return the fields, with every `TextField` among them permuted the same way."""
        if not self.training:
            return fields
        for indexer, (namespace, ids) in self._placeholders.items():
            mapping = torch.arange(self._vocab.get_vocab_size(namespace))
            mapping[ids] = torch.tensor(ids)[torch.randperm(len(ids))]
            fields = dict(fields)
            for name, value in fields.items():
                if isinstance(value, dict) and indexer in value:
                    old = value[indexer]["tokens"]
                    fields[name] = {**value, indexer: {"tokens": mapping.to(old.device)[old]}}
        return fields
