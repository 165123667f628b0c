"""The output vocabulary of NN-WE."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Optional

import torch
from allennlp.data import Vocabulary
from torch import Tensor, nn
from torch.nn import functional as F

from allennlp_extractive.generation.decoders.additive import AdditiveSimilarity
from allennlp_extractive.generation.decoders.output_vocabulary import (
    Choices,
    DocumentBatch,
    OutputVocabulary,
    check_noise_words,
    negative_sampling_loss,
)
from allennlp_extractive.generation.decoders.word_features import CONTEXT, WordFeatures
from allennlp_extractive.generation.lexicon import MARKS, SENTENCE_END, StopList

_BUILDER = "extracted_targets"


@dataclass(frozen=True)
class _Words:
    """One document's classes: their keys `(classes, attention_dim)`, and their features if used."""

    keys: Tensor
    features: WordFeatures | None


@OutputVocabulary.register("document_words")
class DocumentWords(OutputVocabulary):
    """Equations 14 and 15 of Cheng & Lapata 2016, over the document's words and a stop list:

        p(word i) = softmax_i(v · tanh(We q + Wr w[i]))

    Each distinct word is one class, also if it has no vector of its own and gets the unknown
    word's. Noise words are drawn evenly from the document's classes.

    # Parameters

    vocab : `Vocabulary`
    namespace : `str`
    query_dim : `int`
    embedding_dim : `int`
    attention_dim : `int`
    noise_words : `int`, optional
        Train by negative sampling with this many. By default, train the exact softmax.
    word_features : `bool`, optional (default = `False`)
        Not in the paper: also score a word by its places in the document (`WordFeatures`), with
        weights computed from `q`. It tells unknown words and names apart, and learns far sooner.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        namespace: str,
        query_dim: int,
        embedding_dim: int,
        attention_dim: int,
        noise_words: Optional[int] = None,
        word_features: bool = False,
    ) -> None:
        super().__init__()
        self._index = partial(vocab.get_token_index, namespace=namespace)
        self._noise_words = check_noise_words(noise_words)
        self.scorer = AdditiveSimilarity(query_dim, embedding_dim, attention_dim)
        self._has_features = word_features
        if word_features:
            self.fixed_features = nn.Linear(WordFeatures.FIXED, attention_dim, bias=False)
            self.feature_weights = nn.Linear(query_dim, WordFeatures.CHANGING)

    def target_ids(self, source: DocumentBatch) -> Tensor:
        classes = source.field("target_classes", _BUILDER).long()
        return self._class_ids(source).gather(1, classes.clamp(min=0)).masked_fill(classes < 0, -1)

    def loss(self, source: DocumentBatch, queries: Tensor, attention: Tensor) -> Tensor:
        targets = source.field("target_classes", _BUILDER).long()
        steps = targets.size(1)
        padded = F.pad(targets[:, :-1], (steps + CONTEXT, 0), value=SENTENCE_END)
        histories = padded.unfold(1, steps + CONTEXT, 1)
        losses = []
        # One document at a time: padded to the most steps and classes, most work would be waste.
        for words, count, target, query, weights, history in zip(
            self._words(source),
            (targets >= 0).sum(1).tolist(),
            targets,
            queries,
            attention,
            histories,
            strict=True,
        ):
            target, inputs = target[:count], (query[:count], weights[:count], history[:count])
            if self.training and self._noise_words:
                size = (count, self._noise_words)
                noise = torch.randint(len(words.keys), size, device=target.device)
                sample = torch.cat([target.unsqueeze(1), noise], 1)
                losses.append(negative_sampling_loss(self._scores(words, *inputs, sample)))
            else:
                scores = self._scores(words, *inputs)
                losses.append(F.cross_entropy(scores, target, reduction="sum"))
        return torch.stack(losses).sum()

    def choices(self, source: DocumentBatch) -> Choices:
        (words,) = self._words(source)
        tokens = source.documents[0].words.tokens
        positions = source.field("first_positions", _BUILDER)[0].tolist()
        own = [(tokens[position].text or "").lower() for position in positions if position >= 0]
        texts = [*[""] * MARKS, *self._stop_list(source).words, *own]
        ids = self._class_ids(source)[0, : len(texts)]
        return Choices(ids, texts.__getitem__, partial(self._scores, words))

    def _stop_list(self, source: DocumentBatch) -> StopList:
        return source.field("stop_list", _BUILDER)[0]

    def _class_ids(self, source: DocumentBatch) -> Tensor:
        """Shape `(batch, classes)`."""
        stop_ids = (MARKS + self._index(word) for word in self._stop_list(source).words)
        shared = source.ids.new_tensor([*range(MARKS), *stop_ids]).expand(len(source.ids), -1)
        positions = source.field("first_positions", _BUILDER).long().clamp(min=0)
        return torch.cat([shared, source.ids.gather(1, positions)], 1)

    def _words(self, source: DocumentBatch) -> Iterator[_Words]:
        ids, rows = self._class_ids(source).unique(return_inverse=True)
        all_keys = F.embedding(rows, self.scorer.keys(source.embed(ids)))
        first_own = MARKS + len(self._stop_list(source).words)
        sizes = first_own + (source.field("first_positions", _BUILDER) >= 0).sum(1)
        token_classes = source.field("token_classes", _BUILDER).long()
        for row, (keys, size) in enumerate(zip(all_keys, sizes.tolist(), strict=True)):
            if not self._has_features:
                yield _Words(keys[:size], None)
                continue
            real = (row, slice(len(source.documents[row].words.tokens)))
            features = WordFeatures(
                token_classes[real], source.slot_of_token[real], size, first_own
            )
            fixed = self.fixed_features(features.fixed().to(keys.dtype))
            yield _Words(keys[:size] + fixed, features)

    def _scores(
        self,
        words: _Words,
        queries: Tensor,
        attention: Tensor,
        history: Tensor,
        sample: Tensor | None = None,
    ) -> Tensor:
        """Logits for every class, or for the `(rows, k)` classes of `sample`."""
        keys = words.keys.unsqueeze(0) if sample is None else F.embedding(sample, words.keys)
        scores = self.scorer(queries, keys)
        if words.features is None:
            return scores
        features = words.features.changing(attention, history)
        evidence = (features * self.feature_weights(queries).unsqueeze(2)).sum(1)
        return scores + (evidence if sample is None else evidence.gather(1, sample))
