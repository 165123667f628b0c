"""The "document reader" that all neural systems share: words, then sentences, then the document."""

from dataclasses import dataclass
from typing import Any, cast

import torch
from allennlp.common import Lazy
from allennlp.data import TextFieldTensors
from allennlp.modules import Embedding, Seq2SeqEncoder, TextFieldEmbedder
from allennlp.modules.seq2seq_encoders import PassThroughEncoder
from allennlp.modules.text_field_embedders import BasicTextFieldEmbedder
from allennlp.nn.util import get_final_encoder_states
from torch import Tensor, nn

from allennlp_extractive.modules.layout import SentenceLayout
from allennlp_extractive.modules.recurrent import LstmWithCell
from allennlp_extractive.modules.sentence_encoders.sentence_encoder import (
    EncodedSentences,
    SentenceEncoder,
    TokenVectors,
)
from allennlp_extractive.modules.sized import construct_for_input

_UNKNOWN_ID = 1  # In any padded namespace of AllenNLP's.


@dataclass(frozen=True)
class EncodedDocument:
    """A batch of documents at every level.

    # Parameters

    layout : `SentenceLayout`
    tokens : `TokenVectors`
        The embedder's output.
    sentences : `Tensor`
        Shape `(batch, sentences, sentence_dim)`: each sentence by itself.
    states : `Tensor`
        Shape `(batch, sentences, state_dim)`: each sentence in the document.
    last_state, last_cell : `Tensor`
        Shape `(batch, state_dim)`. The cell is zero unless the encoder is `lstm_with_cell`.
    word_states : `Tensor`, optional
        Shape `(batch, tokens, word_dim)`, if the sentence encoder gives them.
    """

    layout: SentenceLayout
    tokens: TokenVectors
    sentences: Tensor
    states: Tensor
    last_state: Tensor
    last_cell: Tensor
    word_states: Tensor | None = None

    @property
    def words(self) -> Tensor:
        """Shape `(batch, tokens, word_dim)`: the word states, or else the token vectors."""
        return self.tokens.padded if self.word_states is None else self.word_states


class HierarchicalEncoder(nn.Module):
    """Chains an embedder, a sentence encoder and a document encoder, passing the sizes along.

    # Parameters

    embedder : `TextFieldEmbedder`
    sentence_encoder : `Lazy[SentenceEncoder]`
    document_encoder : `Lazy[Seq2SeqEncoder]`, optional
        Without one, a sentence's state is its vector.
    embedding_dropout : `float`
        On the token vectors. A word has the same mask throughout a batch if its vector depends on
        the word alone.
    dropout : `float`
        On the document encoder's input.
    feature_dim : `int`
        The size of the features that are joined to each token's vector.
    word_hiding : `float`
        The share of training documents in which every word is unknown, as in another language.
    """

    def __init__(
        self,
        *,
        embedder: TextFieldEmbedder,
        sentence_encoder: Lazy[SentenceEncoder],
        document_encoder: Lazy[Seq2SeqEncoder] | None = None,
        embedding_dropout: float = 0.0,
        dropout: float = 0.0,
        feature_dim: int = 0,
        word_hiding: float = 0.0,
    ) -> None:
        super().__init__()
        self.embedder = embedder
        self.feature_dim, self._word_hiding = feature_dim, word_hiding
        self._token_dim = embedder.get_output_dim() + feature_dim
        self.sentence_encoder = sentence_encoder.construct(input_dim=self._token_dim)
        dim = self.sentence_encoder.get_output_dim()
        self.document_encoder = (
            construct_for_input(document_encoder, dim)
            if document_encoder
            else PassThroughEncoder(dim)
        )
        self._embedding_dropout = nn.Dropout(embedding_dropout)
        self._dropout = nn.Dropout(dropout)

    @property
    def dims(self) -> dict[str, int]:
        """The sizes in an `EncodedDocument`, named as extractors' constructors name them."""
        return {
            "word_dim": self.sentence_encoder.get_word_dim() or self._token_dim,
            "sentence_dim": self.sentence_encoder.get_output_dim(),
            "state_dim": self.document_encoder.get_output_dim(),
        }

    @property
    def word_tables(self) -> dict[str, Embedding]:
        """The plain look-up tables in the embedder, by the name of their token indexer."""
        if type(self.embedder) is not BasicTextFieldEmbedder:
            return {}
        embedders = self.embedder._token_embedders.items()
        return {name: table for name, table in embedders if type(table) is Embedding}

    @property
    def word_namespaces(self) -> dict[str, str]:
        """The vocabulary namespace of each of the `word_tables`."""
        namespaces: dict[str, Any] = {k: t._vocab_namespace for k, t in self.word_tables.items()}
        return {name: namespace for name, namespace in namespaces.items() if namespace}

    def forward(
        self, tokens: TextFieldTensors, sentence_lengths: Tensor, features: Tensor | None = None
    ) -> EncodedDocument:
        """`features` is `(batch, tokens, feature_dim)`."""
        vectors = self._embed(self._with_words_hidden(tokens))
        if features is not None:
            vectors = TokenVectors.of_each(torch.cat([vectors.padded, features], 2))
        layout = SentenceLayout(sentence_lengths, vectors.rows.size(1))
        return self.in_document(vectors, self.sentence_encoder(vectors, layout), layout)

    def in_document(
        self, vectors: TokenVectors, encoded: EncodedSentences, layout: SentenceLayout
    ) -> EncodedDocument:
        """Run the document encoder over the sentences."""
        inputs = self._dropout(encoded.sentences)
        if isinstance(self.document_encoder, LstmWithCell):
            states, cell = self.document_encoder.states_and_cell(inputs, layout.mask)
        else:
            states = self.document_encoder(inputs, layout.mask)
            cell = torch.zeros_like(states[:, 0])
        last = get_final_encoder_states(
            states, cast(torch.BoolTensor, layout.mask), self.document_encoder.is_bidirectional()
        )
        return EncodedDocument(
            layout, vectors, encoded.sentences, states, last, cell, encoded.words
        )

    def _with_words_hidden(self, tokens: TextFieldTensors) -> TextFieldTensors:
        if not (self.training and self._word_hiding):
            return tokens
        hidden = dict(tokens)
        for name in self.word_tables:
            ids = tokens[name]["tokens"]
            is_hidden = torch.rand(len(ids), 1, device=ids.device) < self._word_hiding
            hidden[name] = {"tokens": ids.masked_fill(is_hidden & (ids > 0), _UNKNOWN_ID)}
        return hidden

    def _embed(self, tokens: TextFieldTensors) -> TokenVectors:
        if len(tokens) == 1 and tokens.keys() == self.word_tables.keys():
            ((name, indexed),) = tokens.items()
            words, rows = indexed["tokens"].unique(return_inverse=True)
            table = self.embedder({name: {"tokens": words.unsqueeze(0)}})[0]
        else:
            vectors = self.embedder(tokens)
            table = vectors.flatten(0, 1)
            rows = torch.arange(len(table), device=table.device).view(vectors.shape[:2])
        return TokenVectors(self._embedding_dropout(table), rows)
