"""What is done to each chunk, whichever process or machine does it."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from allennlp_extractive.commands.bulk import parquet_file, spreadsheet
from allennlp_extractive.commands.bulk.chunks import Chunk
from allennlp_extractive.commands.output import json_line, writing_temporary_files
from allennlp_extractive.commands.packages import import_packages
from allennlp_extractive.inference.isolation import run_each
from allennlp_extractive.inference.pipeline import Pipeline
from allennlp_extractive.inference.request import Request
from allennlp_extractive.inference.result import Result
from allennlp_extractive.reading.compression import compressed
from allennlp_extractive.reading.records import TEXT_KEYS, Record
from allennlp_extractive.reading.sizes import TEXT_AND_REFERENCE_KEYS, size_checked
from allennlp_extractive.reports import heat_map
from allennlp_extractive.text.budget import Budget
from allennlp_extractive.text.document import collapse_space
from allennlp_extractive.text.splitters import Splitter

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

    archive : `str`, optional
        A model's name or path. None is the default, even where a file has its name.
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
    query : `str`, optional
    keywords : `int`, optional
        Like the budget, these two are for the records that have none.
    """

    archive: str | None
    cuda_device: int = -1
    format: str = "text"
    suffix: str = ""
    budget: Budget = field(default_factory=Budget)
    splitter: Splitter | None = None
    packages: tuple[str, ...] = ()
    query: str | None = None
    keywords: int | None = None
    _pipeline: Pipeline | None = field(default=None, init=False, repr=False)

    def load(self) -> Pipeline:
        if self._pipeline is None:
            with writing_temporary_files():
                self._pipeline = Pipeline(self.archive, cuda_device=self.cuda_device)
        return self._pipeline

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_pipeline": None, "splitter": pickle.dumps(self.splitter)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        import_packages(state["packages"])  # The splitter's class may be in one of them.
        vars(self).update(state, splitter=pickle.loads(state["splitter"]))

    def opening(self) -> bytes:
        if self.format in spreadsheet.DELIMITERS:
            return self._encode(spreadsheet.header(self.format))
        if self.format == "json":
            return self._encode("[\n")
        return self._encode(heat_map.page_start()) if self.format == "html" else b""

    def closing(self, index: Sequence[heat_map.IndexEntry] = ()) -> bytes:
        if self.format == "json":
            return self._encode("\n]\n")
        if self.format == "html":
            return self._encode(heat_map.index(index, is_whole_page=True) + heat_map.PAGE_END)
        return b""

    def run(self, chunk: Chunk) -> Outcome:
        pipeline = self.load()
        pipeline.splitter = self.splitter or pipeline.splitter
        keys = TEXT_AND_REFERENCE_KEYS if self.format == "html" else TEXT_KEYS
        request = Request(self.budget, self.query, self.keywords)
        records = [size_checked(request.applied_to(r), keys) for r in chunk.records]
        results = run_each(pipeline.run, records)
        parts, counts, messages = [], Counts(len(results)), []
        for record, result in zip(chunk.records, results, strict=True):
            parts.append(self._render(record, result, chunk.is_lone_record))
            if result.error is not None:
                counts.failed += 1
                messages.append(f"error: {result.error}")
            elif result.warnings:
                counts.warned += 1
                place = record.origin and f"{record.origin}: "
                messages += [f"warning: {place}{text}" for text in result.warnings]
        if self.format == "json" and chunk.is_first:
            parts[0] = parts[0].removeprefix(_BETWEEN_ITEMS)
        return Outcome(self._encode("".join(parts)), counts, messages)

    def _render(self, record: Record, result: Result, is_lone: bool) -> str:
        if self.format == "text":
            return _plain_text(result, is_lone, with_keywords=bool(self.keywords))
        output = result.to_json()
        if self.format == "jsonl":
            return json_line(output)
        if self.format == "json":
            return _BETWEEN_ITEMS + json_line(output).rstrip("\n")
        if self.format == "parquet":
            return parquet_file.saved_line(output)
        if self.format == "html":
            return heat_map.heat_map(record, output, self.load().splitter) + "\n"
        return spreadsheet.row(output, self.format)

    def _encode(self, text: str) -> bytes:
        # A lone surrogate is written as its escape, which is also how JSON spells it.
        return compressed(text.encode("utf-8", "backslashreplace"), self.suffix)


def _plain_text(result: Result, is_lone: bool, *, with_keywords: bool) -> str:
    lines = f"{result.summary}\n" if result.summary else ""
    if with_keywords and result.keywords:
        lines += f"Keywords: {'; '.join(collapse_space(k.text) for k in result.keywords)}\n"
    if is_lone:
        return lines
    problem = "" if result.error is None else f" error: {result.error}"
    return collapse_space(f"[{result.id}]{problem}") + f"\n{lines}\n"
