"""The contract of a file format."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Optional

from allennlp_extractive.reading.decoding import check_encoding
from allennlp_extractive.reading.record_keys import SUMMARY_KEYS, TEXT_KEYS, list_keys, normal_key
from allennlp_extractive.reading.records import Record, in_our_layout
from allennlp_extractive.reading.sources import Source


class DocumentFormat:
    """Turns one file into records.

    A format is detected if it has `suffixes` or overrides `recognises`, and can be built without
    arguments. To add one, subclass the registrable class of this name in `data.formats`.

    # Parameters

    encoding : `str`, optional
        By default UTF-8, UTF-16, UTF-32 or Windows-1252, as the bytes show.
    text_column : `str`, optional
        The column or key that holds the document, if it has none of the usual names.
    summary_column : `str`, optional
        The same for the reference summary.
    id_column : `str`, optional
        The same for the id.
    """

    suffixes: tuple[str, ...] = ()
    """The file endings of the format, in lower case and with the dot."""

    encoding: Optional[str] = None
    text_column: Optional[str] = None
    summary_column: Optional[str] = None
    id_column: Optional[str] = None

    def __init__(
        self,
        encoding: Optional[str] = None,
        text_column: Optional[str] = None,
        summary_column: Optional[str] = None,
        id_column: Optional[str] = None,
    ) -> None:
        if encoding is not None:
            check_encoding(encoding)
        self.encoding = encoding
        self.text_column = text_column
        self.summary_column = summary_column
        self.id_column = id_column

    @classmethod
    def with_options(cls, **options: str | None) -> "DocumentFormat":
        """Build the format with the options above, even if its constructor does not take them."""
        built = cls()
        checked = vars(DocumentFormat(**options))
        vars(built).update({key: value for key, value in checked.items() if value is not None})
        return built

    @classmethod
    def recognises(cls, source: Source) -> bool:
        """Whether `source.head` shows this format, for a file whose ending does not settle it."""
        return False

    def read(self, source: Source) -> Iterator[Record]:
        """Yield the file's records: a bad one with its `error`. Raise `InputError` to give up."""
        raise NotImplementedError

    def claims(self, source: Source) -> bool:
        """Whether to read a file that was not named, but found in a folder or an archive."""
        return source.suffix in self.suffixes or self.recognises(source)

    def companions(self, path: Path) -> list[Path]:
        """The files that are read with this one and not by themselves, such as its references."""
        return []

    def text_keys(self) -> tuple[str, ...]:
        """The keys or columns, as `normal_key` spells them, that may hold the document."""
        return TEXT_KEYS if self.text_column is None else (normal_key(self.text_column),)

    def named_columns(self) -> dict[str, str]:
        """The columns that the options name, by the record key that each stands for."""
        columns = {"text": self.text_column, "summary": self.summary_column, "id": self.id_column}
        return {key: column for key, column in columns.items() if column is not None}

    def rename(self, record: Record) -> Record:
        """Move the columns that the options name to their usual keys."""
        named = self.named_columns()
        if record.error is not None:
            return record
        record = in_our_layout(record)
        if not named or record.error is not None:
            return record
        given = {normal_key(key): value for key, value in record.fields.items()}
        replaced = {"text": TEXT_KEYS, "summary": (*SUMMARY_KEYS, "references"), "id": ("id",)}
        dropped = {alias for key in named for alias in replaced[key]}
        dropped.update(map(normal_key, named.values()))
        fields = {key: value for key, value in given.items() if key not in dropped}
        for key, column in named.items():
            if normal_key(column) not in given:
                found = list_keys(record.fields)
                return replace(record, error=f"no {key} column {column!r}; name one of {found}")
            fields[key] = given[normal_key(column)]
        return in_our_layout(replace(record, fields=fields))
