"""Read the summaries that a system wrote."""

import logging
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from allennlp_extractive.errors import InputError, quoted
from allennlp_extractive.evaluation.summary_files import SummaryFileFormat
from allennlp_extractive.evaluation.summary_lines import (
    file_lines,
    marked_sentences,
    split_unmarked,
)
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.corpus import read_records
from allennlp_extractive.reading.formats.auto import AutoFormat
from allennlp_extractive.reading.formats.delimited import DelimitedFormat
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.formats.json_lines import JsonLinesFormat
from allennlp_extractive.reading.formats.parquet import ParquetFormat
from allennlp_extractive.reading.layouts import without_sentence_tags
from allennlp_extractive.reading.record_keys import list_keys
from allennlp_extractive.reading.records import EXAMPLE, Record, normal_key
from allennlp_extractive.reading.sources import Source
from allennlp_extractive.text.cells import from_text
from allennlp_extractive.text.document import is_blank
from allennlp_extractive.text.splitters import Splitter

logger = logging.getLogger(__name__)

# Beside a 'prediction', a 'summary' is the reference.
_SUMMARY_KEYS = ("prediction", "summary")
_JSON_SUFFIXES = (*JsonLinesFormat.suffixes, ".json")


@dataclass(frozen=True, slots=True)
class Prediction:
    """One summary: its sentences, and where it is one of our extracts, the score of each."""

    id: str | int | None
    lines: tuple[str, ...] = ()
    scores: tuple[float, ...] | None = None
    error: str | None = None


@dataclass(frozen=True)
class System:
    """The predictions of one path, and how they were arranged for scoring."""

    name: str
    predictions: list[Prediction]
    was_split: bool = False
    is_best_first: bool = False

    @property
    def errors(self) -> int:
        return sum(prediction.error is not None for prediction in self.predictions)

    @property
    def empty(self) -> int:
        return sum(not prediction.lines for prediction in self.predictions) - self.errors

    @property
    def signature(self) -> str:
        order = "best-first" if self.is_best_first else "given"
        return f"order:{order}|sentences:{'split' if self.was_split else 'given'}"

    def best_first(self) -> "System":
        """Put each summary's sentences in falling order of score, where they have scores."""
        predictions, unscored = [], 0
        for prediction in self.predictions:
            if prediction.scores is None:
                unscored += bool(prediction.lines)
            elif prediction.lines:
                pairs = zip(prediction.scores, prediction.lines, strict=True)
                scores, lines = zip(*sorted(pairs, key=lambda pair: -pair[0]), strict=True)
                prediction = replace(prediction, lines=lines, scores=scores)
            predictions.append(prediction)
        if unscored:
            logger.warning(
                f"{self.name}: {unscored} of {len(predictions)} summaries have no score for each "
                "sentence, and keep their order"
            )
        any_scored = any(prediction.scores for prediction in predictions)
        return replace(self, predictions=predictions, is_best_first=any_scored)


def read_system(
    path: str, *, splitter: Splitter, encoding: str | None = None, whole_files: bool = False
) -> System:
    """Read records with a `summary`, or plain text with a summary a line.

    With `whole_files`, each file is one summary instead, and its name is the id.

    A summary's lines are its sentences. Only where no summary shows a sentence boundary does the
    splitter find them, since ROUGE-L is much lower for a summary read as one sentence.
    """
    predictions, are_ours = [], False
    kind = SummaryFileFormat if whole_files else _PredictionFormat
    for record in read_records(path, document_format=kind(encoding)):
        fields = {normal_key(key): value for key, value in record.fields.items()}
        are_ours |= "selected" in fields
        try:
            predictions.append(_prediction(record, fields))
        except InputError as error:
            raise InputError(f"{record.origin}: {error}") from None
    if are_ours or any(len(prediction.lines) > 1 for prediction in predictions):
        return System(path, predictions)
    split = split_unmarked([prediction.lines for prediction in predictions], splitter)
    predictions = [replace(old, lines=new) for old, new in zip(predictions, split, strict=True)]
    return System(path, predictions, was_split=any(len(lines) > 1 for lines in split))


class _PredictionFormat(DocumentFormat):
    """JSON, CSV or Parquet records. Other text is not one document, but a summary a line."""

    def claims(self, source: Source) -> bool:
        return not source.is_binary or ParquetFormat().claims(source)

    def read(self, source: Source) -> Iterator[Record]:
        if source.is_binary:
            return ParquetFormat().read(source)
        if source.suffix in _JSON_SUFFIXES or re.match(r"\s*\[\s*\{", source.head):
            return AutoFormat(self.encoding).read(source)
        # Printed Python dictionaries are to be refused as JSON, and not scored as text.
        if re.match(r"""\s*\{\s*["']""", source.head):
            return JsonLinesFormat(self.encoding).read(source)
        return (
            self._rows(source) if source.suffix in DelimitedFormat.suffixes else self._lines(source)
        )

    def _rows(self, source: Source) -> Iterator[Record]:
        # A header is known by its text column, so the summary stands in for the text.
        header = source.head.lstrip().partition("\n")[0].lower()
        column = "prediction" if re.search(r"\bprediction\b", header) else "summary"
        try:
            for row in DelimitedFormat(self.encoding, text_column=column).read(source):
                fields = {**row.fields, column: row.fields.get("text")}
                if '"selected"' in header:  # Our own, whose cells were written for a spreadsheet.
                    fields |= {k: from_text(v) for k, v in fields.items() if isinstance(v, str)}
                yield replace(row, fields=fields)
        except InputError as error:
            # That option is for the references.
            raise InputError(str(error).replace("with --text-column", repr(column))) from None

    def _lines(self, source: Source) -> Iterator[Record]:
        for number, line in enumerate(source.lines(), 1):
            if line is None:
                raise InputError(limits.too_large(f"line {number}", limits.MAX_RECORD))
            fields = {"summary": list(marked_sentences(line.lstrip("\ufeff")))}
            yield Record(fields, f"{source.origin}, line {number}", "")


def _prediction(record: Record, fields: Mapping[str, Any]) -> Prediction:
    if record.error is not None:
        raise InputError(record.error.replace(EXAMPLE, '{"id": "...", "summary": "..."}'))
    own_id = replace(record, default_id="").id
    prediction_id = None if own_id == "" else own_id
    if fields.get("error"):
        return Prediction(prediction_id, error=str(fields["error"]))
    key = next((key for key in _SUMMARY_KEYS if key in fields), None)
    if key is None:
        raise InputError(f"no summary among the keys ({list_keys(fields)}); put it under 'summary'")

    summary = fields[key]
    if summary is None or isinstance(summary, str):
        summary = file_lines(summary or "")
        if len(summary) == 1 and "selected" not in fields:
            summary = list(marked_sentences(summary[0]))
    if not isinstance(summary, list) or not all(isinstance(line, str) for line in summary):
        raise InputError(f"'{key}' holds {quoted(summary)}; give a string or a list of strings")
    if "selected" not in fields:
        summary = [part for line in summary for part in without_sentence_tags(line)]
    lines = tuple(line for line in summary if not is_blank(line))
    return Prediction(prediction_id, lines, _line_scores(fields, len(lines)))


def _line_scores(fields: Mapping[str, Any], lines: int) -> tuple[float, ...] | None:
    """A line has the score of the sentence that it comes from, be it whole or compressed."""
    try:
        scores = tuple(float(fields["sentences"][index]["score"]) for index in fields["selected"])
    except (LookupError, TypeError, ValueError, OverflowError):
        return None  # Only best-first order needs scores, and it says where there are none.
    return scores if len(scores) == lines and not any(map(math.isnan, scores)) else None
