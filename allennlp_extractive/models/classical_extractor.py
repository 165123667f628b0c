"""The systems that pick whole sentences without a neural network."""

from collections.abc import Iterable
from typing import Any, Optional

import torch
from allennlp.common import Lazy
from allennlp.data import Instance, Vocabulary
from allennlp.models import Model

from allennlp_extractive.data.tokenized_document import TokenizedDocument
from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.models.scorers.scorer import LabelledDocument, Scorer
from allennlp_extractive.models.summarization_model import SummarizationModel
from allennlp_extractive.selection.selector import Selector
from allennlp_extractive.selection.top_k import TopK
from allennlp_extractive.text.document import Document


@Model.register("classical_extractor")
class ClassicalExtractor(SummarizationModel):
    """A scorer and a selector. Train it with the `fit_once` trainer.

    # Parameters

    vocab : `Vocabulary`
    scorer : `Scorer`
    selector : `Selector`, optional (default = `top_k`)
    """

    def __init__(
        self,
        vocab: Vocabulary,
        scorer: Lazy[Scorer],
        selector: Optional[Selector] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.scorer = scorer.construct(vocab=vocab)
        self.selector = selector or TopK()
        self.reads_references = self.scorer.reads_references
        # AllenNLP's predictor finds a model's device from its first parameter.
        self._device_marker = torch.nn.Parameter(torch.zeros(1), requires_grad=False)

    def fit(self, instances: Iterable[Instance]) -> None:
        self.scorer.fit(map(_labelled, instances))

    def check(self, document: Document) -> None:
        self.scorer.check(document)

    def forward(  # type: ignore[override]
        self, metadata: list[TokenizedDocument], **unused: Any
    ) -> dict[str, Any]:
        for tokenized in metadata:
            try:
                self.check(tokenized.document)
            except InputError as error:
                raise InputError(f"{tokenized.document.origin}: {error}") from None
        return self.report([self.summarize(tokenized) for tokenized in metadata])

    def summarize(self, tokenized: TokenizedDocument) -> Summary:
        return self.select(self.selector, tokenized, self.scorer.assess(tokenized))


def _labelled(instance: Instance) -> LabelledDocument:
    fields: dict[str, Any] = dict(instance.fields)
    labels = fields["labels"].tensor.tolist() if "labels" in fields else None
    return fields["metadata"].metadata, labels
