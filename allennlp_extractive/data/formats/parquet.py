"""Parquet, in which Hugging Face releases its data sets."""

import shutil
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO

from allennlp_extractive.data import limits
from allennlp_extractive.data.formats.document_format import DocumentFormat
from allennlp_extractive.data.records import Record
from allennlp_extractive.data.sources import Source
from allennlp_extractive.errors import InputError, import_extra

_BATCH_ROWS = 64


@DocumentFormat.register("parquet")
class ParquetFormat(DocumentFormat):
    """A record a row. Needs the `parquet` extra."""

    suffixes = (".parquet", ".pq")

    @classmethod
    def recognises(cls, source: Source) -> bool:
        return source.head_bytes.startswith(b"PAR1\x15")

    def read(self, source: Source) -> Iterator[Record]:
        if source.path is not None and source.path.is_file() and not source.is_compressed:
            with source.path.open("rb") as file:
                yield from self._rows(file, source)
            return
        with TemporaryFile() as copy:  # The index is at the end, so the reader has to seek.
            shutil.copyfileobj(source.binary, copy)
            yield from self._rows(copy, source)

    def _rows(self, file: IO[bytes], source: Source) -> Iterator[Record]:
        purpose = f"Reading {source.origin}"
        arrow = import_extra("pyarrow", extra="parquet", purpose=purpose)
        parquet = import_extra("pyarrow.parquet", extra="parquet", purpose=purpose)
        count = 0

        def record(fields: dict[str, object], error: str | None = None) -> Record:
            nonlocal count
            count += 1
            return Record(fields, f"{source.origin}, row {count}", f"{source.name}:{count}", error)

        try:
            table = parquet.ParquetFile(file, buffer_size=1 << 20)
            for index in range(table.num_row_groups):
                group = table.metadata.row_group(index)
                # The size of one row is not stored, only that of its group.
                if group.total_byte_size > max(1, group.num_rows) * limits.MAX_RECORD:
                    problem = limits.too_large("the mean row of its group", limits.MAX_RECORD)
                    yield from (record({}, problem) for _ in range(group.num_rows))
                    continue
                for batch in table.iter_batches(_BATCH_ROWS, [index], use_threads=False):
                    yield from (self.rename(record(fields)) for fields in batch.to_pylist())
        except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
            cause = " ".join(str(error).split())
            raise InputError(f"not a whole Parquet file ({cause:.120}); copy it again") from None
