"""One run of `summarize`: read, share out, write and report."""

import hashlib
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, fields, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from allennlp_extractive import __version__
from allennlp_extractive.commands.bulk.chunks import Chunk, make_chunks
from allennlp_extractive.commands.bulk.job import Counts, Job, Outcome
from allennlp_extractive.commands.bulk.parquet_file import write_parquet
from allennlp_extractive.commands.bulk.partial_file import partial_file, side_files
from allennlp_extractive.commands.bulk.pool import Pool
from allennlp_extractive.commands.input_options import InputOptions, input_format
from allennlp_extractive.commands.main import PROGRAM
from allennlp_extractive.commands.output import check_output, open_output, tell
from allennlp_extractive.commands.own_output import own_output
from allennlp_extractive.commands.progress import progress_bar
from allennlp_extractive.inference.catalogue import model_name
from allennlp_extractive.reading.clusters import related_records
from allennlp_extractive.reading.corpus import input_files, read_records
from allennlp_extractive.reading.merging import is_unreadable, merged
from allennlp_extractive.reports.heat_map import IndexEntry, index_entry

_MESSAGES_SHOWN = 20
_ONE_DOCUMENT = (".txt", ".md", ".markdown", ".story", ".summary")
_BYTES_TO_COUNT = 1 << 30


@dataclass(frozen=True, kw_only=True)
class RunSettings(InputOptions):
    """How to read the input, where to do the work, and where it goes.

    # Parameters

    output : `str`, optional
        As the user named it. None and `-` are standard output.
    workers : `int`
        Processes on this machine.
    scheduler : `str`, optional
        The address of a Dask cluster, to use instead.
    resume : `bool`
        Whether to go on with an unfinished output file.
    related_by : `str`, optional
        The key whose value groups the records that are `related`.
    related_by_folder : `bool`
    merge : `bool`
        Whether all records are the documents of one.
    """

    output: str | None = None
    workers: int = 1
    scheduler: str | None = None
    resume: bool = False
    related_by: str | None = None
    related_by_folder: bool = False
    merge: bool = False


class BulkRun:
    """Loads the model when it is made, so that its plugins can supply formats and splitters.

    # Parameters

    job : `Job`
    path : `str`
        A data path.
    output : `Path`, optional
        Its unfinished files are no input, even in a folder that is read.
    args : `RunSettings`
    """

    def __init__(self, job: Job, path: str, output: Path | None, args: RunSettings) -> None:
        # For a cluster this only checks the archive, and the machine need have no GPU.
        (replace(job, cuda_device=-1) if args.scheduler else job).load()
        self._job, self._args = job, args
        self._format = input_format(args)
        self._path = path
        files = input_files(path, document_format=self._format)
        self._left_out = own_output(path, files, args.output)
        self._left_out.update(side_files(output) if output else ())
        self._files = [file for file in files if file.resolve() not in self._left_out]
        self._counts = Counts()
        self.unmerged = 0
        """The records that `--merge` could not read."""
        self._index: list[IndexEntry] = []

    def to_stream(self, path: str | None) -> Counts:
        """Write to standard output, a device or a pipe."""
        with self._pool() as pool, open_output(path) as stream:
            opening = self._job.opening()
            for _, outcome in self._reported(pool.run(self._chunks()), stream.isatty()):
                stream.write((opening + outcome.data).decode())
                stream.flush()
                opening = b""
            stream.write(self._job.closing(self._index).decode())
        return self._counts

    def to_file(self, path: Path) -> Counts:
        for written in (path, *side_files(path)):
            check_output(written, [*self._files, *self._path.split(","), self._job.archive or ""])
        with self._pool() as pool, partial_file(path, self._settings()) as file:
            chunks = self._chunks()
            if self._args.resume:
                file.resume(self._job.opening(), chunks)
                self._counts.add(file.counts)
                if file.counts.records:
                    tell(f"Resuming after {file.counts.records:,} records")
            else:
                chunks = chain([next(chunks)], chunks)  # Bad input must not undo an earlier run.
                file.begin(self._job.opening())
            for chunk, outcome in self._reported(pool.run(chunks), False):
                file.save(chunk, outcome)
            if self._job.format == "parquet":
                file.finish_as(write_parquet)
            else:
                file.finish(self._job.closing(self._index))
        return self._counts

    def _chunks(self) -> Iterator[Chunk]:
        records = read_records(self._path, document_format=self._format, leave_out=self._left_out)
        if self._args.related_by or self._args.related_by_folder:
            records = related_records(records, self._args.related_by)
        if self._args.merge:
            members = list(records)
            self.unmerged = sum(map(is_unreadable, members))
            records = iter([merged(members)])
        for chunk in make_chunks(records):
            if self._job.format == "html":  # A resumed run reads its saved chunks here too.
                self._index += map(index_entry, chunk.records)
            yield chunk

    def _pool(self) -> AbstractContextManager[Pool]:
        if self._args.scheduler:
            from allennlp_extractive.commands.bulk.cluster import cluster_pool

            return cluster_pool(self._job, self._args.scheduler)
        if self._args.workers > 1:
            from allennlp_extractive.commands.bulk.processes import process_pool

            return process_pool(self._job, self._args.workers)
        return nullcontext(Pool.in_this_process(self._job))

    def _reported(
        self, results: Iterable[tuple[Chunk, Outcome]], prints_to_terminal: bool
    ) -> Iterator[tuple[Chunk, Outcome]]:
        """Pass the results on, with their messages and a progress bar on standard error."""
        has_bar = sys.stderr.isatty() and not prints_to_terminal
        # Plain text has no place for warnings, so none may be left out here.
        room = sys.maxsize if self._job.format == "text" else _MESSAGES_SHOWN
        total = _expected_records(self._files) if has_bar else None
        with progress_bar(has_bar, total=total, initial=self._counts.records) as bar:
            for chunk, outcome in results:
                yield chunk, outcome
                for message in outcome.messages[: max(room, 0)]:
                    bar.write(f"{PROGRAM}: {message}", file=sys.stderr)
                if 0 <= room < len(outcome.messages):
                    bar.write(
                        f"{PROGRAM}: more errors or warnings are in the output", file=sys.stderr
                    )
                room -= len(outcome.messages)
                self._counts.add(outcome.counts)
                bar.update(outcome.counts.records)

    def _settings(self) -> dict[str, Any]:
        """All that shapes the output, but for the records, which are checked as they are read."""
        sizes = [(file.name, file.stat().st_size) for file in self._files if file.is_file()]
        keys = [field.name for field in fields(InputOptions)]
        options = {f"--{key}".replace("_", "-"): getattr(self._args, key) for key in keys}
        return options | {
            "version of allennlp-extractive": __version__,
            "model": _model_digest(self._job.archive),
            "--format": self._job.format,
            "summary length": self._job.budget.as_record(),
            "--tokenizer": repr(self._job.budget.tokenizer),
            "--query": self._job.query,
            "--keywords": self._job.keywords,
            "--merge": self._args.merge,
            "input": hashlib.sha256(repr(sizes).encode()).hexdigest(),
        }


def _model_digest(model: str | None) -> str:
    if name := model_name(model):
        return name  # The version fixes what a name means.
    archive, digest = Path(model or ""), hashlib.sha256()
    names = ("config.json", "weights.th", "best.th")
    for path in filter(os.path.isfile, [archive, *(archive / name for name in names)]):
        for block in _blocks(path):
            digest.update(block)
    return digest.hexdigest()


def _expected_records(files: Sequence[Path]) -> int | None:
    """The length of the progress bar, where it is cheap to tell."""
    of_lines = [file for file in files if file.suffix not in _ONE_DOCUMENT]
    if not all(file.suffix == ".jsonl" and file.is_file() for file in of_lines):
        return None
    if sum(file.stat().st_size for file in of_lines) > _BYTES_TO_COUNT:
        return None
    try:
        lines = sum(block.count(b"\n") for file in of_lines for block in _blocks(file))
    except OSError:
        return None
    return len(files) - len(of_lines) + lines


def _blocks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(partial(file.read, 1 << 20), b"")
