"""Run an archive's model in torch."""

from collections.abc import Iterator, Mapping, Sequence

import torch
from allennlp.data import Batch, Instance
from allennlp.nn.util import move_to_device

from allennlp_extractive.data.reader import ExtractiveReader
from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.inference.system import System
from allennlp_extractive.models.summarization_model import SummarizationModel
from allennlp_extractive.text.document import Document

_SLOTS_PER_BATCH = 12_000
"""Padded tokens in one pass of the model, unless a single document has more."""


class ArchiveSystem(System):
    """Batches documents of about one length together."""

    def __init__(
        self, model: SummarizationModel, reader: ExtractiveReader, cuda_device: int
    ) -> None:
        self._model, self._reader, self._cuda_device = model, reader, cuda_device
        self.splitter, self.reads_references = reader.splitter, model.reads_references
        self.uses_query = model.uses_query

    def check(self, document: Document) -> None:
        self._model.check(document)

    def empty_summary(self, document: Document) -> Summary:
        return self._model.empty_summary(document)

    def summarize(self, documents: Sequence[Document]) -> list[Summary | InputError]:
        outcomes: dict[int, Summary | InputError] = {}
        instances: dict[int, Instance] = {}
        for index, document in enumerate(documents):
            try:
                instances[index] = self._reader.text_to_instance(document)
            except InputError as error:
                outcomes[index] = error
        outcomes.update(self.summarize_instances(instances))
        return [outcomes[index] for index in range(len(documents))]

    def summarize_instances(
        self, instances: Mapping[int, Instance]
    ) -> Iterator[tuple[int, Summary]]:
        waiting = sorted(instances, key=lambda index: -len(instances[index]["tokens"]))
        while waiting:
            size = max(1, _SLOTS_PER_BATCH // len(instances[waiting[0]]["tokens"]))
            indices, waiting = waiting[:size], waiting[size:]
            batch = Batch(instances[index] for index in indices)
            for instance in batch:
                self._reader.apply_token_indexers(instance)
            batch.index_instances(self._model.vocab)
            with torch.no_grad():
                outputs = self._model(**move_to_device(batch.as_tensor_dict(), self._cuda_device))
            yield from zip(indices, outputs["summaries"], strict=True)
