"""The way from records to results, which is the same however a model is run."""

from collections.abc import Sequence

from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.finishing import finish
from allennlp_extractive.inference.result import Result
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.reading.limits import check_size
from allennlp_extractive.reading.records import (
    LABEL_KEYS,
    REFERENCE_KEYS,
    Record,
    to_document,
    without_keys,
)
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.splitters import Splitter


class System:
    """A loaded model: an archive in AllenNLP, an exported model in ONNX Runtime, or a baseline."""

    splitter: Splitter

    reads_references = False
    """Only an oracle does. For any other system, references and labels are removed."""

    uses_query = False
    """If not, the summary of a record with a `query` has a warning."""

    name: str | None = None
    """For the output's `model`."""

    def check(self, document: Document) -> None:
        """Raise `InputError` for a document that this system cannot summarize."""

    def summarize(self, documents: Sequence[Document]) -> Sequence[Summary | InputError]:
        """One for each document. Each has visible text, and has passed `check`."""
        raise NotImplementedError

    def empty_summary(self, document: Document) -> Summary:
        return Summary.of_empty(document)

    def run(self, records: Sequence[Record], splitter: Splitter) -> list[Result]:
        """One result for each record, in order. A bad record's has an `error`."""
        outcomes: dict[int, Summary | InputError] = {}
        documents: dict[int, Document] = {}
        for index, record in enumerate(records):
            try:
                document = self.read(record, splitter)
            except InputError as error:
                outcomes[index] = error
                continue
            if document.is_empty:
                outcomes[index] = self.empty_summary(document)
            else:
                documents[index] = document
        outcomes.update(zip(documents, self.summarize(list(documents.values())), strict=True))
        return [self._result(record, outcomes[index]) for index, record in enumerate(records)]

    def read(self, record: Record, splitter: Splitter) -> Document:
        """The document as this system may see it, or an `InputError` that names its origin."""
        unused = LABEL_KEYS if self.reads_references else LABEL_KEYS | REFERENCE_KEYS
        document = to_document(without_keys(record, unused), splitter)
        try:
            if not document.is_empty:
                check_size(document.text, document.spans)
                self.check(document)
        except InputError as error:
            raise InputError(f"{record.origin}: {error}".removeprefix(": ")) from None
        return document

    def _result(self, record: Record, outcome: Summary | InputError) -> Result:
        if isinstance(outcome, InputError):
            return Result(id=record.id, error=str(outcome))
        finish(outcome, uses_query=self.uses_query)
        result = outcome.result()
        result.model = outcome.model or self.name
        return result
