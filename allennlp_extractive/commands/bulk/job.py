"""What is done to each chunk, whichever process or machine does it."""

import bz2
import gzip
import lzma
import pickle
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from allennlp_extractive.commands.bulk import parquet_file, spreadsheet
from allennlp_extractive.commands.bulk.chunks import Chunk
from allennlp_extractive.commands.isolation import predict_each
from allennlp_extractive.commands.output import json_line, writing_temporary_files
from allennlp_extractive.commands.packages import import_packages
from allennlp_extractive.data.splitters import Splitter
from allennlp_extractive.predictors.loading import load_summarizer
from allennlp_extractive.predictors.summarizer import Summarizer
from allennlp_extractive.reading.records import TEXT_KEYS, Record, normal_key
from allennlp_extractive.reading.sizes import TEXT_AND_REFERENCE_KEYS, size_checked
from allennlp_extractive.reports import heat_map
from allennlp_extractive.text.budget import BUDGET_KEYS, Budget
from allennlp_extractive.text.document import collapse_space

# Each of these formats allows streams end to end, so workers compress, and a run can be resumed.
_COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    ".gz": partial(gzip.compress, compresslevel=6, mtime=0),
    ".bz2": bz2.compress,
    ".xz": lzma.compress,
}
_BETWEEN_ITEMS = ",\n"


@dataclass
class Counts:
    records: int = 0
    failed: int = 0
    warned: int = 0

    def add(self, other: "Counts") -> None:
        self.records += other.records
        self.failed += other.failed
        self.warned += other.warned

    def __str__(self) -> str:
        return (
            f"{self.records:,} record(s): {self.records - self.failed:,} summarized "
            f"({self.warned:,} with warnings), {self.failed:,} failed"
        )


@dataclass
class Outcome:
    """A chunk's part of the output, ready to write, and what to tell the user about it."""

    data: bytes
    counts: Counts
    messages: list[str]


@dataclass
class Job:
    """A model, and the way to apply it. The model is loaded at first use, and is never pickled.

    # Parameters

    archive : `str`
    cuda_device : `int`
    format : `str`
        `text`, `jsonl`, `json`, `csv`, `tsv`, `parquet` or `html`.
    suffix : `str`
        The output file's ending, which may ask for compression.
    budget : `Budget`
        For the records that have none of their own.
    splitter : `Splitter`, optional
        Replaces the model's.
    packages : `tuple[str, ...]`
        Those of `--include-package`, which a worker imports when the job reaches it.
    """

    archive: str
    cuda_device: int = -1
    format: str = "text"
    suffix: str = ""
    budget: Budget = field(default_factory=Budget)
    splitter: Splitter | None = None
    packages: tuple[str, ...] = ()
    _summarizer: Summarizer | None = field(default=None, init=False, repr=False)

    def load(self) -> Summarizer:
        if self._summarizer is None:
            with writing_temporary_files():
                self._summarizer = load_summarizer(self.archive, cuda_device=self.cuda_device)
        return self._summarizer

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_summarizer": None, "splitter": pickle.dumps(self.splitter)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        import_packages(state["packages"])  # The splitter's class may be in one of them.
        vars(self).update(state, splitter=pickle.loads(state["splitter"]))

    def opening(self) -> bytes:
        if self.format in spreadsheet.DELIMITERS:
            return self._encode(spreadsheet.header(self.format))
        if self.format == "json":
            return self._encode("[\n")
        return self._encode(heat_map.page_start()) if self.format == "html" else b""

    def closing(self) -> bytes:
        if self.format == "json":
            return self._encode("\n]\n")
        return self._encode(heat_map.PAGE_END) if self.format == "html" else b""

    def run(self, chunk: Chunk) -> Outcome:
        summarizer = self.load()
        summarizer.splitter = self.splitter or summarizer.splitter
        keys = TEXT_AND_REFERENCE_KEYS if self.format == "html" else TEXT_KEYS
        records = [size_checked(self._with_budget(record), keys) for record in chunk.records]
        results = predict_each(summarizer, records, _cause)
        parts, counts, messages = [], Counts(len(results)), []
        for record, result in zip(chunk.records, results, strict=True):
            parts.append(self._render(record, result, chunk.is_lone_record))
            if "error" in result:
                counts.failed += 1
                messages.append(f"error: {result['error']}")
            elif "warnings" in result:
                counts.warned += 1
                messages += [f"warning: {record.origin}: {text}" for text in result["warnings"]]
        if self.format == "json" and chunk.is_first:
            parts[0] = parts[0].removeprefix(_BETWEEN_ITEMS)
        return Outcome(self._encode("".join(parts)), counts, messages)

    def _with_budget(self, record: Record) -> Record:
        keys = {normal_key(key) for key, value in record.fields.items() if value is not None}
        if not keys.isdisjoint(BUDGET_KEYS) or keys.isdisjoint(TEXT_KEYS):
            return record
        return replace(record, fields={**record.fields, **self.budget.as_record()})

    def _render(self, record: Record, result: dict[str, Any], is_lone: bool) -> str:
        if self.format == "jsonl":
            return json_line(result)
        if self.format == "json":
            return _BETWEEN_ITEMS + json_line(result).rstrip("\n")
        if self.format == "parquet":
            return parquet_file.saved_line(result)
        if self.format in spreadsheet.DELIMITERS:
            return spreadsheet.row(result, self.format)
        if self.format == "html":
            return heat_map.heat_map(record, result, self.load().splitter) + "\n"
        lines = f"{result['summary']}\n" if result.get("summary") else ""
        if is_lone:
            return lines
        problem = f" error: {result['error']}" if "error" in result else ""
        return collapse_space(f"[{result['id']}]{problem}") + f"\n{lines}\n"

    def _encode(self, text: str) -> bytes:
        # A lone surrogate is written as its escape, which is also how JSON spells it.
        return _COMPRESSORS.get(self.suffix, bytes)(text.encode("utf-8", "backslashreplace"))


def _cause(error: Exception) -> str:
    return collapse_space(f"{type(error).__name__}: {error}")[:300]
