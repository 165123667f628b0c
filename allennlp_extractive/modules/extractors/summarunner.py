"""SummaRuNNer, trained from sentence labels or from references alone."""

from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.data.vocabulary import DEFAULT_OOV_TOKEN
from torch import Tensor, nn
from torch.nn import functional as F

from allennlp_extractive.modules.extractors.extractor import Extraction, Extractor, label_loss
from allennlp_extractive.modules.hierarchical_encoder import EncodedDocument
from allennlp_extractive.modules.scan import Tensors, scan


@Extractor.register("summarunner")
class SummaRuNNer(Extractor):
    """The classifier of Nallapati et al. 2017, over the document encoder's states `g`:

        P[j] = sigmoid(w·h[j] + h[j]' Ws d - h[j]' Wr tanh(s[j]) + wa·pos[j] + wr·segment[j] + b)
        h[j] = tanh(W g[j] + b'),   d = tanh(W' mean(g) + b''),   s[j] = sum over i<j of P[i] h[i]

    The five terms are reported as content, salience, novelty, absolute position and relative
    position; with `b` they add up to the logit. `s` uses the predicted `P` in training too.

    # Parameters

    state_dim : `int`
    hidden_size : `int`, optional (default = `200`)
    position_dim : `int`, optional (default = `50`)
    max_positions : `int`, optional (default = `100`)
        Later sentences share the last position.
    segments : `int`, optional (default = `10`)
        The equal parts of a document that are its relative positions.
    dropout : `float`, optional (default = `0.0`)
    """

    def __init__(
        self,
        state_dim: int,
        hidden_size: int = 200,
        position_dim: int = 50,
        max_positions: int = 100,
        segments: int = 10,
        dropout: float = 0.0,
    ) -> None:
        super().__init__()
        self.sentence_layer = nn.Linear(state_dim, hidden_size)
        self.document_layer = nn.Linear(state_dim, hidden_size)
        self.content = nn.Linear(hidden_size, 1, bias=False)
        self.salience = nn.Linear(hidden_size, hidden_size, bias=False)
        self.novelty = nn.Linear(hidden_size, hidden_size, bias=False)
        self.absolute_position = _position_term(max_positions, position_dim)
        self.relative_position = _position_term(segments, position_dim)
        self.bias = nn.Parameter(torch.zeros(1))
        self._dropout = nn.Dropout(dropout)
        self._max_positions, self._segments = max_positions, segments

    def forward(self, document: EncodedDocument, targets: dict[str, Any]) -> Extraction:
        logits, terms, _ = self.read(document)
        loss = label_loss(logits, targets.get("labels"), document.layout.mask)
        return Extraction(torch.sigmoid(logits), loss, terms)

    def read(self, document: EncodedDocument) -> tuple[Tensor, dict[str, Tensor], Tensor]:
        """The logits and their terms, `(batch, sentences)`, and the last `s`, `(batch, dim)`."""
        mask = document.layout.mask
        counts = mask.sum(1, keepdim=True)
        states = self._dropout(document.states) * mask.unsqueeze(2)
        whole = torch.tanh(self.document_layer(states.sum(1) / counts))
        hidden = torch.tanh(self.sentence_layer(states)) * mask.unsqueeze(2)
        positions = torch.arange(mask.size(1), device=mask.device).expand_as(mask)
        segments = torch.div(positions * self._segments, counts, rounding_mode="floor")
        terms = {
            "content": self.content(hidden).squeeze(2),
            "salience": (hidden * self.salience(whole).unsqueeze(1)).sum(2),
            "absolute_position": self.absolute_position(
                positions.clamp(max=self._max_positions - 1)
            ).squeeze(2),
            "relative_position": self.relative_position(
                segments.clamp(max=self._segments - 1)
            ).squeeze(2),
        }
        known = sum(terms.values(), self.bias)

        def step(state: Tensors, inputs: Tensors) -> tuple[Tensors, Tensors]:
            (summary,), (sentence, probe, known_logit) = state, inputs
            novelty = -(probe * torch.tanh(summary)).sum(1)
            summary = summary + torch.sigmoid(known_logit + novelty).unsqueeze(1) * sentence
            return (summary,), (novelty,)

        inputs = (hidden, self.novelty(hidden), known)
        (summary,), (terms["novelty"],) = scan(step, (torch.zeros_like(whole),), inputs)
        return known + terms["novelty"], terms, summary


def _position_term(positions: int, dim: int) -> nn.Module:
    table = nn.Embedding(positions, dim)
    nn.init.normal_(table.weight, std=0.1)
    return nn.Sequential(table, nn.Linear(dim, 1, bias=False))


@Extractor.register("summarunner_abs")
class AbstractiveSummaRuNNer(SummaRuNNer):
    """SummaRuNNer without labels. In training a GRU must write the reference from the last `s`:

        u[k] = GRU([x[k]; s], u[k-1]),   p(word k) = softmax(W tanh(W1 u[k] + W2 x[k] + W3 s + b))

    `x[k]` is the previous word. There is no attention, so `s`, and through it the sentence
    probabilities, is the decoder's only view of the document. The decoder has its own word
    embeddings. The reader needs the `reference_tokens` field builder.

    # Parameters

    vocab : `Vocabulary`
    hidden_size : `int`, optional (default = `200`)
    embedding_dim : `int`, optional (default = `100`)
    output_words : `int`, optional
        The decoder knows only this many of the most frequent words, which makes it faster.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        hidden_size: int = 200,
        embedding_dim: int = 100,
        output_words: Optional[int] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(hidden_size=hidden_size, **kwargs)
        words = min(vocab.get_vocab_size("tokens"), output_words or vocab.get_vocab_size("tokens"))
        self._unknown = vocab.get_token_index(DEFAULT_OOV_TOKEN, "tokens")
        self.embedding = nn.Embedding(words, embedding_dim)
        self.decoder = nn.GRU(embedding_dim + hidden_size, hidden_size, batch_first=True)
        self.readout = nn.Linear(2 * hidden_size + embedding_dim, hidden_size)
        self.output = nn.Linear(hidden_size, words)

    def forward(self, document: EncodedDocument, targets: dict[str, Any]) -> Extraction:
        logits, terms, summary = self.read(document)
        scores, loss = torch.sigmoid(logits), None
        if "reference_tokens" in targets:
            if "tokens" not in targets["reference_tokens"]:
                raise ConfigurationError("summarunner_abs needs a token indexer named 'tokens'")
            loss = self._reference_loss(summary, targets["reference_tokens"]["tokens"]["tokens"])
        return Extraction(scores, loss, terms)

    def _reference_loss(self, summary: Tensor, words: Tensor) -> Tensor:
        """Cross-entropy a word. `words` is `(batch, steps)`, padded with 0, which also starts."""
        words = words.masked_fill(words >= self.embedding.num_embeddings, self._unknown)
        previous = self.embedding(F.pad(words[:, :-1], (1, 0)))
        inputs = torch.cat([previous, summary.unsqueeze(1).expand(-1, words.size(1), -1)], 2)
        real = words > 0
        features = torch.cat([self.decoder(inputs)[0], inputs], 2)[real]
        return F.cross_entropy(self.output(torch.tanh(self.readout(features))), words[real])
