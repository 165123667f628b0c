"""The neural systems that pick whole sentences."""

from typing import Any, Optional

import numpy as np
import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator
from torch import Tensor

from allennlp_extractive.data.tokenized_document import TokenizedDocument
from allennlp_extractive.inference.cover import Cover
from allennlp_extractive.inference.coverage import ReferenceForecast
from allennlp_extractive.inference.result import Keyword
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.models.summarization_model import SummarizationModel
from allennlp_extractive.modules.entity_permutation import EntityPermutation
from allennlp_extractive.modules.extractors.extractor import Extraction, Extractor
from allennlp_extractive.modules.hierarchical_encoder import HierarchicalEncoder
from allennlp_extractive.modules.rouge_loss import RougeLoss
from allennlp_extractive.modules.sentence_encoders.sentence_encoder import SentenceEncoder
from allennlp_extractive.modules.set_scorer import ScoredSets, SetScorer
from allennlp_extractive.selection.best_set import BestSet
from allennlp_extractive.selection.selector import Scores, Selector
from allennlp_extractive.selection.top_k import TopK


@Model.register("sentence_extractor")
class SentenceExtractor(SummarizationModel):
    """Embedder, sentence encoder, document encoder, extractor and selector, in a chain.

    Each part is given the size of its input, so a config states only sizes of outputs.

    # Parameters

    vocab : `Vocabulary`
    embedder : `TextFieldEmbedder`
    sentence_encoder : `SentenceEncoder`
    extractor : `Extractor`
    document_encoder : `Seq2SeqEncoder`, optional
    set_scorer : `SetScorer`, optional
        Scores sets of the extractor's best sentences, and adds its own loss.
    selector : `Selector`, optional (default = `top_k`)
    embedding_dropout : `float`, optional (default = `0.0`)
        On the token vectors.
    dropout : `float`, optional (default = `0.0`)
        On the document encoder's input.
    initializer : `InitializerApplicator`, optional
    permute_entities : `bool`, optional (default = `True`)
        Shuffle the placeholders' numbers in training, as Cheng & Lapata do. Left in place, a low
        number tells the model that a name came early in the document.
    rouge_loss : `RougeLoss`, optional
        Added to the extractor's own loss in training.
    feature_dim : `int`, optional (default = `0`)
        The size of `token_features`, a field that is joined to the token vectors. The
        `token_statistics` field builder gives one.
    word_hiding : `float`, optional (default = `0.0`)
        The share of training documents in which every word is unknown, as in another language.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        embedder: TextFieldEmbedder,
        sentence_encoder: Lazy[SentenceEncoder],
        extractor: Lazy[Extractor],
        document_encoder: Optional[Lazy[Seq2SeqEncoder]] = None,
        set_scorer: Optional[Lazy[SetScorer]] = None,
        selector: Optional[Selector] = None,
        embedding_dropout: float = 0.0,
        dropout: float = 0.0,
        initializer: Optional[InitializerApplicator] = None,
        permute_entities: bool = True,
        rouge_loss: Optional[RougeLoss] = None,
        feature_dim: int = 0,
        word_hiding: float = 0.0,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.encoder = HierarchicalEncoder(
            embedder=embedder,
            sentence_encoder=sentence_encoder,
            document_encoder=document_encoder,
            embedding_dropout=embedding_dropout,
            dropout=dropout,
            feature_dim=feature_dim,
            word_hiding=word_hiding,
        )
        self.extractor = extractor.construct(vocab=vocab, **self.encoder.dims)
        self.set_scorer = set_scorer.construct(**self.encoder.dims) if set_scorer else None
        self._rouge_loss = rouge_loss
        self.selector = selector or TopK()
        if isinstance(self.selector, BestSet) and self.set_scorer is None:
            raise ConfigurationError("the 'best_set' selector needs a 'set_scorer' in the model")
        self.uses_query = isinstance(self.selector, Cover)
        takes_all = isinstance(self.selector, TopK) and self.selector.min_score == -torch.inf
        if takes_all and not self.budget:
            raise ConfigurationError(
                "with no budget this selector takes the whole document; "
                "set the model's 'budget', such as {max_sentences: 3}"
            )
        permuted = self.encoder.word_namespaces if permute_entities else {}
        self._permute_entities = EntityPermutation(vocab, permuted)
        if initializer is not None:
            initializer(self)

    def forward(  # type: ignore[override]
        self,
        tokens: TextFieldTensors,
        sentence_lengths: Tensor,
        metadata: list[TokenizedDocument],
        **targets: Any,
    ) -> dict[str, Any]:
        targets = self._permute_entities({"tokens": tokens, **targets})
        document = self.encoder(targets.pop("tokens"), sentence_lengths, self._features(targets))
        extraction: Extraction = self.extractor(document, targets)
        sets = None
        if self.set_scorer is not None:
            scores = extraction.scores.detach()
            sets = self.set_scorer(
                document,
                scores if self.training else _of_candidates(self.selector, scores, metadata),
                targets,
            )
        losses = [part.loss for part in (extraction, sets) if part and part.loss is not None]
        if self._rouge_loss is not None and self.training:
            losses.append(self._rouge_loss(extraction.scores, document.layout, targets))
        outputs: dict[str, Any] = {"loss": sum(losses)} if losses else {}
        if not self.training:
            summaries = [
                self._summarize(extraction, sets, i, item, targets)
                for i, item in enumerate(metadata)
            ]
            outputs.update(self.report(summaries))
        elif not outputs:
            raise ConfigurationError(
                f"{type(self.extractor).__name__} has nothing to learn from: the reader gave it "
                f"{sorted(targets)}. See the reader's 'labeler' and 'field_builders'."
            )
        return outputs

    def _features(self, fields: dict[str, Any]) -> Tensor | None:
        features = fields.pop("token_features", None)
        if (found := 0 if features is None else features.size(2)) != self.encoder.feature_dim:
            raise ConfigurationError(
                f"the model's 'feature_dim' is {self.encoder.feature_dim}, and the reader's "
                f"'field_builders' give {found} 'token_features'; make them the same"
            )
        return features

    def _summarize(
        self,
        extraction: Extraction,
        sets: ScoredSets | None,
        row: int,
        tokenized: TokenizedDocument,
        fields: dict[str, Any],
    ) -> Summary:
        read = len(tokenized.lengths)
        scores = Scores(
            extraction.scores[row, :read].tolist(),
            sets.of_document(row) if sets else {},
            forecast=_forecast(extraction, row, tokenized, fields),
            relevance=tokenized.relevance if self.uses_query else None,
        )
        summary = self.select(self.selector, tokenized, scores)
        summary.terms = {name: term[row, :read].tolist() for name, term in extraction.terms.items()}
        if extraction.keyword_scores is not None:
            text, spans = tokenized.document.text, tokenized.token_spans()
            summary.keywords = [
                Keyword(text[start:end], start, end, score)
                for (start, end), score in zip(
                    spans, extraction.keyword_scores[row].tolist(), strict=False
                )
                if score > 0 and end > start
            ]
        return summary


def _forecast(
    extraction: Extraction, row: int, tokenized: TokenizedDocument, fields: dict[str, Any]
) -> ReferenceForecast | None:
    if (forecast := extraction.forecast) is None:
        return None
    ngrams, unigrams, bigrams = (
        values[row, : sum(tokenized.lengths)].detach().cpu().numpy()
        for values in (fields["ngrams"].long(), forecast.unigrams, forecast.bigrams)
    )
    lengths = np.array(tokenized.lengths)
    return ReferenceForecast(ngrams, lengths, unigrams, bigrams, forecast.length[row].item())


def _of_candidates(selector: Selector, scores: Tensor, metadata: list[TokenizedDocument]) -> Tensor:
    """Minus infinity for what may not be picked, which would crowd others out of the sets."""
    rows = []
    for values, item in zip(scores.tolist(), metadata, strict=True):
        rows.append([-torch.inf] * len(values))
        read = len(item.lengths)
        for index in selector.shortlist(item.document, values[:read], read):
            rows[-1][index] = values[index]
    return scores.new_tensor(rows)
