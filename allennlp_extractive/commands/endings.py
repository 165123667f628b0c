"""What the ending of an output file's name promises. It is kept, or the name is refused."""

from pathlib import Path

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.compression import SUFFIXES as COMPRESSIONS

FORMATS = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".html", ".htm"), "html"),
    **dict.fromkeys((".tsv", ".tab"), "tsv"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    ".csv": "csv",
}
_OTHER_PACKING = (".zip", ".zst", ".zstd", ".lz4", ".lzma", ".br", ".7z", ".rar", ".tar", ".tgz")
_OTHER_FORMATS = (
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers"),
    *(".docx", ".doc", ".odt", ".rtf", ".pdf", ".pptx", ".epub", ".xml", ".yaml", ".yml", ".toml"),
    *(".arrow", ".feather", ".orc", ".avro", ".h5", ".hdf5", ".db", ".sqlite", ".sqlite3"),
    *(".pkl", ".pickle", ".npy", ".npz", ".pt", ".safetensors"),
)


def ending(name: str | Path) -> str:
    """The ending that names the format, in lower case: `.csv` for `News.CSV.gz`."""
    path = Path(str(name).lower())
    found = (path.with_suffix("") if path.suffix in COMPRESSIONS else path).suffix
    if found in _OTHER_PACKING:
        raise InputError(f"{name}: {found} files are not written; compress with .gz, .bz2 or .xz")
    return found


def summary_format(name: str, chosen: str | None) -> str:
    """The format for `summarize --output name`, where `chosen` is that of `--format`."""
    found = ending(name)
    if chosen is None and found in _OTHER_FORMATS:
        raise InputError(
            f"{name}: {found} files are not written; end the name in .csv, which spreadsheets "
            "open, or in .tsv, .jsonl, .parquet, .html or .txt"
        )
    return chosen or FORMATS.get(found, "text")


def require_lines(name: str | Path) -> None:
    """Refuse a name that promises anything but lines of text or of JSON."""
    found = ending(name)
    if found in _OTHER_FORMATS or FORMATS.get(found, "jsonl") != "jsonl":
        raise InputError(
            f"{name}: this command writes no {found} files; "
            "end the name in .jsonl for records, or in .txt for word vectors"
        )
