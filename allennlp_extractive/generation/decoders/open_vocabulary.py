"""The output vocabularies of NN-ABS and ABS: every word that the model has a vector for."""

from collections.abc import Callable
from typing import Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from torch import Tensor, nn
from torch.nn import functional as F

from allennlp_extractive.generation.decoders.additive import AdditiveSimilarity
from allennlp_extractive.generation.decoders.dot_product import DotProductSimilarity
from allennlp_extractive.generation.decoders.output_vocabulary import (
    IMPOSSIBLE,
    Choices,
    DocumentBatch,
    OutputVocabulary,
    check_noise_words,
    negative_sampling_loss,
)
from allennlp_extractive.generation.lexicon import MARKS
from allennlp_extractive.text.placeholders import ENTITY_PREFIX
from allennlp_extractive.text.words import BLANK

_BUILDER = "open_targets"
_ROWS_AT_ONCE = 64


class _OpenVocabulary(OutputVocabulary):
    """Classes are ids. The unknown word is never written, nor a placeholder without a name."""

    _is_word: Tensor
    _is_placeholder: Tensor
    _log_prior: Tensor

    def __init__(self, vocab: Vocabulary, namespace: str) -> None:
        super().__init__()
        by_index = vocab.get_index_to_token_vocabulary(namespace)
        self._words = [*[""] * MARKS, *(by_index[index] for index in range(len(by_index)))]
        special = (vocab._padding_token, vocab._oov_token, BLANK)
        is_placeholder = torch.tensor([word.startswith(ENTITY_PREFIX) for word in self._words])
        is_word = torch.tensor([word not in special for word in self._words]) & ~is_placeholder
        # AllenNLP lists frequent words first, so Zipf's law gives their frequencies.
        prior = 1 / (torch.arange(len(self._words)) + 10)
        self.register_buffer("_is_word", is_word, persistent=False)
        self.register_buffer("_is_placeholder", is_placeholder, persistent=False)
        self.register_buffer("_log_prior", (prior / prior.sum()).log(), persistent=False)

    def target_ids(self, source: DocumentBatch) -> Tensor:
        classes = source.field("target_classes", _BUILDER).long()
        return torch.where(classes == MARKS, source.field("target_tokens", _BUILDER), classes)

    def loss(self, source: DocumentBatch, queries: Tensor, attention: Tensor) -> Tensor:
        targets = self.target_ids(source)
        queries, targets = queries[targets >= 0], targets[targets >= 0]
        if self.training and (loss := self._cheap_loss(source, queries, targets)) is not None:
            return loss
        logits = self._logits(source)
        parts = zip(queries.split(_ROWS_AT_ONCE), targets.split(_ROWS_AT_ONCE), strict=True)
        return torch.stack([F.cross_entropy(logits(q), t, reduction="sum") for q, t in parts]).sum()

    def choices(self, source: DocumentBatch) -> Choices:
        in_document = torch.zeros_like(self._is_word).index_fill_(0, source.ids[0], True)
        banned = ~(self._is_word | (self._is_placeholder & in_document))
        logits = self._logits(source)

        def scores(queries: Tensor, attention: Tensor, history: Tensor) -> Tensor:
            return logits(queries).float().masked_fill_(banned, IMPOSSIBLE)

        ids = torch.arange(len(banned), device=banned.device)
        return Choices(ids, self._words.__getitem__, scores)

    def _logits(self, source: DocumentBatch) -> Callable[[Tensor], Tensor]:
        """A function from `(rows, query_dim)` to `(rows, ids)`."""
        raise NotImplementedError

    def _cheap_loss(self, source: DocumentBatch, queries: Tensor, targets: Tensor) -> Tensor | None:
        """The training loss, or None to have the exact softmax."""
        raise NotImplementedError


@OutputVocabulary.register("all_words")
class AllWords(_OpenVocabulary):
    """NN-ABS: equations 14 and 15 of Cheng & Lapata 2016, over the whole vocabulary.

    Noise words follow Zipf's law, whose log is added to the scores before the softmax.

    # Parameters

    vocab : `Vocabulary`
    namespace : `str`
    query_dim : `int`
    embedding_dim : `int`
    attention_dim : `int`
    noise_words : `int`, optional
        Train by negative sampling with this many. By default, train the exact softmax, which
        needs `attention_dim` values for each word at each step.
    dot_product : `bool`, optional (default = `False`)
        Score a word by `tanh(W q + b) · U w`, and not by equation 14's `v · tanh(W q + U w + b)`.
        A step of the search is then one matrix product.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        namespace: str,
        query_dim: int,
        embedding_dim: int,
        attention_dim: int,
        noise_words: Optional[int] = None,
        dot_product: bool = False,
    ) -> None:
        super().__init__(vocab, namespace)
        self._noise_words = check_noise_words(noise_words)
        scorer = DotProductSimilarity if dot_product else AdditiveSimilarity
        self.scorer = scorer(query_dim, embedding_dim, attention_dim)

    def _logits(self, source: DocumentBatch) -> Callable[[Tensor], Tensor]:
        ids = torch.arange(len(self._words), device=source.ids.device)
        keys = self.scorer.keys(source.embed(ids)).unsqueeze(0)
        return lambda queries: self.scorer(queries, keys) + self._log_prior

    def _cheap_loss(self, source: DocumentBatch, queries: Tensor, targets: Tensor) -> Tensor | None:
        if self._noise_words is None:
            return None
        noise = torch.multinomial(self._log_prior.exp(), len(targets) * self._noise_words, True)
        sample = torch.cat([targets.unsqueeze(1), noise.view(len(targets), -1)], 1)
        ids, rows = sample.unique(return_inverse=True)
        keys = F.embedding(rows, self.scorer.keys(source.embed(ids)))
        return negative_sampling_loss(self.scorer(queries, keys))


@OutputVocabulary.register("large_vocabulary")
class LargeVocabulary(_OpenVocabulary):
    """ABS: a softmax layer, trained with the large-vocabulary trick of Nallapati et al. 2016.

    In training the softmax covers only the batch's source and target words, topped up with the
    most frequent ones. Predictions are made over the whole vocabulary.

    # Parameters

    vocab : `Vocabulary`
    namespace : `str`
    query_dim : `int`
    mlp_dim : `int`
        The size of a tanh layer before the softmax.
    batch_words : `int`, optional (default = `2000`)
        The size to top up to. With null, train the exact softmax.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        namespace: str,
        query_dim: int,
        mlp_dim: int,
        batch_words: Optional[int] = 2000,
    ) -> None:
        super().__init__(vocab, namespace)
        if batch_words is not None and batch_words < 1:
            raise ConfigurationError(f"'batch_words' is {batch_words}; give 1 or more, or null")
        self._batch_words = batch_words
        self.hidden = nn.Sequential(nn.Linear(query_dim, mlp_dim), nn.Tanh())
        self.softmax = nn.Linear(mlp_dim, len(self._words))
        self.softmax.bias.data.copy_(self._log_prior)

    def _logits(self, source: DocumentBatch) -> Callable[[Tensor], Tensor]:
        return lambda queries: self.softmax(self.hidden(queries))

    def _cheap_loss(self, source: DocumentBatch, queries: Tensor, targets: Tensor) -> Tensor | None:
        if self._batch_words is None:
            return None
        needed = torch.cat([source.ids.flatten(), targets])
        used = torch.zeros_like(self._is_word).index_fill_(0, needed, True)
        used |= (~used).cumsum(0) <= self._batch_words - used.sum()
        ids = used.nonzero().squeeze(1)
        weight = self.softmax.weight.index_select(0, ids)
        logits = F.linear(self.hidden(queries), weight, self.softmax.bias[ids])
        return F.cross_entropy(logits, (used.cumsum(0) - 1)[targets], reduction="sum")
