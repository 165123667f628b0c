"""Parquet, in which Hugging Face releases its data sets."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO, Any

from allennlp_extractive.errors import InputError, import_extra
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.records import SUMMARY_KEYS, Record, normal_key
from allennlp_extractive.reading.sources import Source

_BATCH_ROWS = 64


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
                    names = batch.schema.names
                    columns = [
                        self._values(name, column, arrow)
                        for name, column in zip(names, batch.columns, strict=True)
                    ]
                    for row in zip(*columns, strict=True):
                        yield self.rename(record(dict(zip(names, row, strict=True))))
        except InputError:
            raise
        except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
            cause = " ".join(str(error).split())
            raise InputError(f"not a whole Parquet file ({cause:.120}); copy it again") from None

    def _values(self, name: str, column: Any, arrow: Any) -> list[Any]:
        """A column's values. One that we do not read is never a reason to refuse the file."""
        if column.type in (arrow.string(), arrow.large_string()):
            with suppress(UnicodeDecodeError):
                return list(column.to_pylist())
            column = column.cast(arrow.large_binary())  # So that only the bad row is refused.
        try:
            return [self._decoded(value) for value in column.to_pylist()]
        except (arrow.ArrowException, ValueError, OverflowError, LookupError) as error:
            # Python's times have no nanoseconds, end with the year 9999, and need a known zone.
            if arrow.types.is_temporal(column.type):
                return list(column.view(f"int{column.type.bit_width}").to_pylist())
            named = map(normal_key, self.named_columns().values())
            if normal_key(name) in (*self.text_keys(), *named, *SUMMARY_KEYS, "references", "id"):
                raise InputError(
                    f"the column {name!r} cannot be read ({error!s:.80}); store it as strings"
                ) from None
            return [None] * len(column)

    def _decoded(self, value: Any) -> Any:
        """Impala, Hive and older Spark store text as binary. Other bytes stay as they are."""
        if isinstance(value, list):
            return [self._decoded(item) for item in value]
        if isinstance(value, bytes):
            with suppress(UnicodeError):
                return value.decode(self.encoding or "utf-8-sig")
        return value
