"""Output records as Parquet.

A Parquet file ends in an index, so it cannot grow a chunk at a time and be resumed. The run saves
JSON Lines, and they are converted when it is whole.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

from allennlp_extractive.commands.output import atomic_path, json_line
from allennlp_extractive.errors import import_extra

_ROW_GROUP_BYTES = 16 << 20
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_INTEGER_ID = re.compile(rb'\{"id": -?\d{1,18}[,}]')  # Any 18 digits fit into 64 bits.
_DOCUMENT_IDS = (("sentences", "document"), ("keywords", "document"), ("documents", "id"))


def import_arrow() -> Any:
    import_extra("pyarrow.parquet", extra="parquet", purpose="Writing Parquet")
    return import_extra("pyarrow", extra="parquet", purpose="Writing Parquet")


def saved_line(result: Mapping[str, Any]) -> str:
    """The record until it is converted: with its id first, and only what UTF-8 can hold."""
    return _LONE_SURROGATE.sub("\ufffd", json_line({"id": result["id"], **result}))


def write_parquet(lines: IO[bytes], path: Path) -> None:
    """Ids are integers if all of them are, and otherwise strings."""
    arrow = import_arrow()
    lines.seek(0)
    has_integer_ids = all(map(_INTEGER_ID.match, lines))
    schema = _schema(arrow, has_integer_ids)
    lines.seek(0)
    with (
        atomic_path(path) as scratch,
        scratch.open("wb") as file,
        arrow.parquet.ParquetWriter(file, schema) as writer,
    ):
        while group := lines.readlines(_ROW_GROUP_BYTES):
            rows = [_row(json.loads(line), has_integer_ids) for line in group]
            writer.write_table(arrow.Table.from_pylist(rows, schema))


def _row(record: dict[str, Any], has_integer_ids: bool) -> dict[str, Any]:
    for sentence in record.get("sentences", ()):
        if "terms" in sentence:  # Not a map column, which Hugging Face's `datasets` cannot read.
            sentence["terms"] = [{"name": k, "value": v} for k, v in sentence["terms"].items()]
    for key, name in _DOCUMENT_IDS:
        for item in record.get(key, ()):
            if name in item:
                item[name] = str(item[name])
    return record if has_integer_ids else record | {"id": str(record["id"])}


def _schema(arrow: Any, has_integer_ids: bool) -> Any:
    string, integer, number = arrow.string(), arrow.int64(), arrow.float64()

    def list_of(**fields: Any) -> Any:
        return arrow.list_(arrow.struct(list(fields.items())))

    place = {"text": string, "start": integer, "end": integer}
    return arrow.schema(
        {
            "id": integer if has_integer_ids else string,
            "model": string,
            "summary": string,
            "selected": arrow.list_(integer),
            "sentences": list_of(
                **place,
                score=number,
                terms=list_of(name=string, value=number),
                **dict.fromkeys(("kind", "document", "speaker"), string),
                page=integer,
                time=number,
            ),
            "text": string,
            "documents": list_of(id=string, text=string),
            "keywords": list_of(**place, score=number, document=string),
            "spans": list_of(**place, sentence=integer),
            "warnings": arrow.list_(string),
            "error": string,
        }
    )
