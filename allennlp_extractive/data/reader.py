"""The one dataset reader."""

import copy
import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Optional

import numpy as np
from allennlp.data import DatasetReader, Field, Instance, TokenIndexer, Tokenizer
from allennlp.data.fields import MetadataField, TensorField, TextField

from allennlp_extractive.data.entity_recognizers import EntityRecognizer
from allennlp_extractive.data.field_builders.field_builder import FieldBuilder
from allennlp_extractive.data.formats.document_format import DocumentFormat
from allennlp_extractive.data.labelers.labeler import GivenLabeler, Labeler
from allennlp_extractive.data.mixing import Corpus, corpora
from allennlp_extractive.data.splitters import RuleSplitter, Splitter
from allennlp_extractive.data.token_indexers import WordIdIndexer
from allennlp_extractive.data.tokenized_document import TokenizedDocument, Truncation, Wording
from allennlp_extractive.data.tokenizers import SpacyWordTokenizer
from allennlp_extractive.data.transfer import prepare_for_transfer
from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.clusters import related_records
from allennlp_extractive.reading.corpus import read_records
from allennlp_extractive.reading.limits import check_size
from allennlp_extractive.reading.records import Record, to_document, with_budget
from allennlp_extractive.reading.tally import Tally, Unusable, require_usable
from allennlp_extractive.text.document import Document

logger = logging.getLogger(__name__)


@DatasetReader.register("extractive")
class ExtractiveReader(DatasetReader):
    """Reads a corpus into instances with these fields, and those of the `field_builders`.

    - `tokens`: the whole document, as one flat `TextField`
    - `sentence_lengths`: tokens in each sentence
    - `labels`: one a sentence, where there are any
    - `metadata`: the `TokenizedDocument`

    A malformed record stops the reading, with its file and line. A document with nothing to learn
    from is dropped, and the counts are logged. A data path may be a mix of corpora, as in
    `{papers: "papers.jsonl", news: {path: "news/", weight: 0.25}}`: see `data.mixing.Corpus`.

    # Parameters

    document_format : `DocumentFormat`, optional
        By default it is chosen from each file's name and content.
    splitter : `Splitter`, optional (default = `rules`)
    tokenizer : `Tokenizer`, optional (default = `spacy_words`)
    token_indexers : `dict[str, TokenIndexer]`, optional (default = `word_id`, as `tokens`)
    entity_recognizer : `EntityRecognizer`, optional
        If given, each name becomes one numbered placeholder. Outputs still show the real names.
    labeler : `Labeler`, optional (default = `given`, which falls back on `greedy_rouge`)
    field_builders : `list[FieldBuilder]`, optional
    limits : `Truncation`, optional
        For the training set. Give the validation reader none.
    related_by : `str`, optional
        A key or column. Each record gets, as `related`, the texts of the others with its value.
    prose_only : `bool`, optional (default = `False`)
        Read a line of code, of a table, of a reference list and so on as a blank sentence.
    """

    def __init__(
        self,
        document_format: Optional[DocumentFormat] = None,
        splitter: Optional[Splitter] = None,
        tokenizer: Optional[Tokenizer] = None,
        token_indexers: Optional[dict[str, TokenIndexer]] = None,
        entity_recognizer: Optional[EntityRecognizer] = None,
        labeler: Optional[Labeler] = None,
        field_builders: Optional[list[FieldBuilder]] = None,
        limits: Optional[Truncation] = None,
        max_instances: Optional[int] = None,
        serialization_dir: Optional[str] = None,
        related_by: Optional[str] = None,
        prose_only: bool = False,
    ) -> None:
        super().__init__(
            max_instances=max_instances,
            manual_distributed_sharding=True,
            manual_multiprocess_sharding=True,
            serialization_dir=serialization_dir,
        )
        self.document_format = document_format
        self.splitter = splitter or RuleSplitter()
        self._tokenizer = tokenizer or SpacyWordTokenizer()
        if token_indexers is None:
            token_indexers = {"tokens": WordIdIndexer()}
        self._token_indexers = token_indexers
        self._entity_recognizer = entity_recognizer
        self._labeler = labeler or GivenLabeler()
        self._field_builders = field_builders or []
        self._limits = limits
        self._related_by = related_by
        self._prose_only = prose_only
        self._is_predicting = False

    def for_prediction(self) -> "ExtractiveReader":
        """A copy whose `read` drops nothing: each instance only carries a `record`."""
        reader = copy.copy(self)
        reader._is_predicting = True
        reader.max_instances = None
        return reader

    def _read(self, file_path: Any) -> Iterator[Instance]:
        for corpus in corpora(file_path):
            records = read_records(corpus.path, document_format=self.document_format)
            if self._related_by is not None:
                records = related_records(records, self._related_by)
            if self._is_predicting:
                own = self.shard_iterable(records)
                yield from (Instance({"record": MetadataField(record)}) for record in own)
            else:
                counted = ((record, corpus.copies(n)) for n, record in enumerate(records))
                own_counted = self.shard_iterable(pair for pair in counted if pair[1])
                yield from self._training_instances(own_counted, corpus)

    def _training_instances(
        self, records: Iterator[tuple[Record, int]], corpus: Corpus
    ) -> Iterator[Instance]:
        tally, path = Tally(), corpus.path
        try:
            for record, copies in records:
                document = to_document(with_budget(record, corpus.budget), self.splitter)
                try:
                    yield from [self._training_instance(document, tally, corpus.name)] * copies
                except Unusable as reason:
                    tally.drop(str(reason), document.origin)
            # Only the first worker is sure to be dealt a record.
            worker = self.get_worker_info()
            if worker is None or worker.id == 0:
                tally.require_some(path)
        finally:
            eventful = tally.dropped or tally.noted
            logger.log(logging.WARNING if eventful else logging.INFO, "%s: %s", path, tally)
            for builder in self._field_builders:
                if counts := builder.take_counts():
                    logger.info("%s: %s", path, "; ".join(f"{n} {k}" for k, n in counts.items()))

    def _training_instance(self, document: Document, tally: Tally, corpus: str) -> Instance:
        require_usable(document)
        labels = self._labeler.label(document)
        wording = Wording(document, self._tokenizer, self._entity_recognizer)
        unlabelled = replace(document, labels=None, corpus=corpus)
        tokenized = TokenizedDocument.build(unlabelled, wording, self._limits, self._prose_only)
        fields = self._input_fields(tokenized)
        read = len(tokenized.lengths)
        kept_labels: Sequence[float] | None = None
        if labels is not None:
            kept_labels = labels[:read]
            fields["labels"] = TensorField(np.array(kept_labels, dtype=np.float32))
        for builder in self._field_builders:
            fields.update(builder.target_fields(tokenized, kept_labels, wording))

        tally.keep(document, labels)
        if tokenized.is_cut:
            tally.note("text cut by the limits", document.origin)
        if labels is not None and any(label >= 0.5 for label in labels[read:]):
            tally.note("a labelled sentence cut by the limits", document.origin)
        if self.get_worker_info() is not None:
            prepare_for_transfer(fields, self._tokenizer)
        return Instance(fields)

    def text_to_instance(self, document: Document) -> Instance:  # type: ignore[override]
        """The instance to predict from: the whole document, and nothing for a loss."""
        try:
            check_size(document.text, document.spans)
        except InputError as error:
            raise InputError(f"{document.origin}: {error}".removeprefix(": ")) from None
        wording = Wording(document, self._tokenizer, self._entity_recognizer)
        tokenized = TokenizedDocument.build(document, wording, prose_only=self._prose_only)
        return Instance(self._input_fields(tokenized))

    def _input_fields(self, tokenized: TokenizedDocument) -> dict[str, Field]:
        tokens = TextField([])
        tokens.tokens = tokenized.words.tokens  # The constructor would check the type of each.
        fields: dict[str, Field] = {
            "tokens": tokens,
            "sentence_lengths": TensorField(np.array(tokenized.lengths, dtype=np.int64)),
            "metadata": MetadataField(tokenized),
        }
        for builder in self._field_builders:
            fields.update(builder.input_fields(tokenized))
        return fields

    def apply_token_indexers(self, instance: Instance) -> None:
        for field in instance.fields.values():
            if isinstance(field, TextField):
                field.token_indexers = self._token_indexers
