"""The one predictor: AllenNLP's way into the pipeline."""

import json
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Optional

from allennlp.common.checks import ConfigurationError
from allennlp.common.file_utils import cached_path
from allennlp.common.util import JsonDict
from allennlp.data import DatasetReader, Instance
from allennlp.models import Model
from allennlp.predictors import Predictor

from allennlp_extractive.data.reader import ExtractiveReader
from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.predicted import PredictorSystem
from allennlp_extractive.inference.request import Request, Tokenizer, token_counter
from allennlp_extractive.inference.system import System
from allennlp_extractive.models.summarization_model import SummarizationModel
from allennlp_extractive.predictors.archive_system import ArchiveSystem
from allennlp_extractive.predictors.internals import capture_outputs
from allennlp_extractive.reading.corpus import read_records
from allennlp_extractive.reading.formats.json_lines import JsonLinesFormat
from allennlp_extractive.reading.records import (
    Record,
    json_record,
    parse_json_line,
)
from allennlp_extractive.text.budget import Budget
from allennlp_extractive.text.splitters import Splitter

_MAY_BE_DOCUMENTS = (
    "the list was read as one document's sentences, but its items have several each; "
    "if they are documents, give them to Pipeline().pipe(...) or predict_batch_json"
)


class _ReadLine(dict[str, Any]):
    """A line's fields, as `allennlp predict` wants them, which remember the record they are of."""

    def __init__(self, record: Record) -> None:
        super().__init__(record.fields)
        self.record = record


def _record(fields: JsonDict, number: int) -> Record:
    if isinstance(fields, _ReadLine):
        return fields.record
    return json_record(fields, origin="", default_id=str(number))


@Predictor.register("extractive")
class Summarizer(Predictor):
    """Gives one output record for each input record, in the same order.

    A bad record gives `{"id": ..., "error": ...}` and harms no other. Only `predict` raises.

    # Parameters

    tokenizer : `str`, optional
        Counts a record's `max_tokens`: a `tokenizer.json`, or the name of a Hugging Face model.
        Give it to `allennlp predict` as `--predictor-args '{"tokenizer": ...}'`.
    """

    _model: SummarizationModel
    _dataset_reader: ExtractiveReader

    def __init__(
        self,
        model: Model,
        dataset_reader: DatasetReader,
        frozen: bool = True,
        tokenizer: Optional[str] = None,
    ) -> None:
        if not (
            isinstance(model, SummarizationModel) and isinstance(dataset_reader, ExtractiveReader)
        ):
            raise ConfigurationError(
                f"{type(model).__name__} with {type(dataset_reader).__name__} is not a summarizer "
                "of allennlp-extractive; give an archive trained from one of its configs"
            )
        super().__init__(model, dataset_reader.for_prediction(), frozen)
        self.splitter: Splitter = dataset_reader.splitter
        self._system = ArchiveSystem(model, self._dataset_reader, self.cuda_device)
        self._request = Request(Budget(tokenizer=token_counter(tokenizer)))
        self._lines_loaded = 0

    def as_system(self) -> System:
        """What a `Pipeline` runs. A subclass's own `predict_records` is not passed by."""
        is_plain = type(self).predict_records is Summarizer.predict_records
        return self._system if is_plain else PredictorSystem(self)

    def predict(
        self,
        text: str | Sequence[str],
        *,
        max_sentences: int | None = None,
        max_words: int | None = None,
        max_bytes: int | None = None,
        ratio: float | None = None,
        language: str | None = None,
        max_characters: int | None = None,
        max_tokens: int | None = None,
        tokenizer: Tokenizer = None,
        query: str | None = None,
        keywords: int | None = None,
    ) -> JsonDict:
        """Summarize a text or a list of sentences. Any limit given replaces the model's budget."""
        limits = (max_sentences, max_words, max_bytes, ratio, max_characters, max_tokens)
        request = self._request.updated(limits, tokenizer, query, keywords)
        record = Record({"text": text, "language": language}, "", "1")
        (result,) = self.predict_records([request.applied_to(record)])
        if "error" in result:
            raise InputError(result["error"])
        if not isinstance(text, str) and self._have_several_sentences(result.get("sentences", [])):
            warnings.warn(_MAY_BE_DOCUMENTS, stacklevel=2)
            result.setdefault("warnings", []).append(_MAY_BE_DOCUMENTS)
        return result

    def _have_several_sentences(self, items: list[JsonDict]) -> bool:
        found = sum(len(self.splitter.split(item["text"])) for item in items)
        return found >= 2 * len(items) > 0

    def predict_records(self, records: Sequence[Record]) -> list[JsonDict]:
        """Summarize any number of records, batching those of about one length together."""
        records = [r if r.tokenizer else self._request.applied_to(r) for r in records]
        return [result.to_json() for result in self._system.run(records, self.splitter)]

    # The rest is what AllenNLP's commands call.

    def read_json_lines(self, path: str) -> Iterator[JsonDict]:
        """The input of `allennlp predict`, which our start-up hook lets the predictor read."""
        local = str(cached_path(path)) if "://" in path else path
        return map(_ReadLine, read_records(local, document_format=JsonLinesFormat()))

    def load_line(self, line: str) -> JsonDict:
        self._lines_loaded += 1
        number = self._lines_loaded
        return _ReadLine(parse_json_line(line, origin=f"record {number}", default_id=str(number)))

    def dump_line(self, outputs: JsonDict) -> str:
        # ASCII, because AllenNLP opens the output file in the locale's encoding.
        return json.dumps(outputs) + "\n"

    def predict_json(self, inputs: JsonDict) -> JsonDict:
        return self.predict_batch_json([inputs])[0]

    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        return self.predict_records([_record(item, n) for n, item in enumerate(inputs, start=1)])

    def _json_to_instance(self, json_dict: JsonDict) -> Instance:
        """The model's input for one record. Raises `InputError` for a bad or empty one."""
        document = self._system.read(_record(json_dict, 1), self.splitter)
        if document.is_empty:
            raise InputError("an empty document has no instance: use predict_json for it")
        instance = self._dataset_reader.text_to_instance(document)
        self._dataset_reader.apply_token_indexers(instance)
        return instance

    def _batch_json_to_instances(self, json_dicts: list[JsonDict]) -> list[Instance]:
        numbered = enumerate(json_dicts, start=1)
        return [self._json_to_instance(_ReadLine(_record(item, n))) for n, item in numbered]

    @contextmanager
    def capture_model_internals(self, module_regex: str = ".*") -> Iterator[dict]:
        """As AllenNLP's. A module's dataclass is given as a dict of its fields."""
        with capture_outputs(self._model, module_regex) as outputs:
            yield outputs

    def predict_instance(self, instance: Instance) -> JsonDict:
        return self.predict_batch_instance([instance])[0]

    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        fields: list[dict[str, Any]] = [dict(instance.fields) for instance in instances]
        if all("record" in item for item in fields):
            return self.predict_records([item["record"].metadata for item in fields])
        summaries = dict(self._system.summarize_instances(dict(enumerate(instances))))
        return [summaries[index].to_json() for index in range(len(instances))]
