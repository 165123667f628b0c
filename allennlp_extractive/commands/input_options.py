"""The options that say how to read the input, shared by the subcommands that take documents."""

import argparse
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, TypeVar

from allennlp_extractive.bridge import is_plugin_in_use, plugin_module
from allennlp_extractive.errors import InputError

if TYPE_CHECKING:
    from allennlp_extractive.reading.formats.document_format import DocumentFormat
    from allennlp_extractive.text.splitters import Splitter

_Options = TypeVar("_Options", bound="InputOptions")
_FORMAT_OPTIONS = ("encoding", "text_column", "summary_column", "id_column")


@dataclass(frozen=True, kw_only=True)
class InputOptions:
    """The values of the flags that `add_input_options` adds."""

    input_format: str | None = None
    encoding: str | None = None
    text_column: str | None = None
    summary_column: str | None = None
    id_column: str | None = None
    splitter: str | None = None
    language: str | None = None

    @classmethod
    def from_arguments(cls: type[_Options], args: argparse.Namespace) -> _Options:
        return cls(**{field.name: getattr(args, field.name) for field in fields(cls)})


def add_input_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading the input")
    group.add_argument(
        "--input-format",
        metavar="NAME",
        help="jsonl, json, csv, parquet, text, markdown, html, pdf, docx, email, subtitles, "
        "story, neuralsum, xsum, parallel or duc (default: from each file's name and content)",
    )
    for key, content in (("text", "document"), ("summary", "reference summary"), ("id", "id")):
        group.add_argument(
            f"--{key}-column", metavar="NAME", help=f"the column or key that holds the {content}"
        )
    group.add_argument(
        "--encoding", metavar="NAME", help="default: UTF-8, UTF-16 or Windows-1252, by content"
    )
    group.add_argument(
        "--splitter", metavar="NAME", help="rules (default), or lines for one sentence a line"
    )
    group.add_argument(
        "--language", metavar="CODE", help="for sentence splitting, such as de (default: en)"
    )


def add_related_options(parser: argparse.ArgumentParser) -> None:
    grouping = parser.add_mutually_exclusive_group()
    grouping.add_argument(
        "--related-by",
        type=_key,
        metavar="KEY",
        help="give each record, as 'related' for URANK, the texts of the others with its value for "
        "this key or column (for DUC files, cluster); the corpus is then held in memory",
    )
    grouping.add_argument(
        "--related-by-folder", action="store_true", help="the same, for the others in its folder"
    )


def _key(text: str) -> str:
    if not text.strip():  # An unset shell variable would otherwise group nothing, in silence.
        raise argparse.ArgumentTypeError("it is empty; give a key or column, such as cluster")
    return text


def input_format(args: InputOptions | argparse.Namespace) -> "DocumentFormat | None":
    """The format that the options ask for, or None if they ask for nothing."""
    from allennlp_extractive.reading.formats.auto import registered_formats

    options = {key: value for key in _FORMAT_OPTIONS if (value := getattr(args, key)) is not None}
    if args.input_format is None and not options:
        return None
    name = args.input_format or "auto"
    _check_name("--input-format", name, registered_formats())
    return registered_formats()[name].with_options(**options)


def input_splitter(args: InputOptions | argparse.Namespace) -> "Splitter":
    from allennlp_extractive.text.splitters import SPLITTERS

    known: Mapping[str, Any] = SPLITTERS
    if is_plugin_in_use():
        base = plugin_module("data.splitters", purpose="--splitter").Splitter
        known = {name: base.by_name(name) for name in base.list_available()}
    if args.splitter in (None, "rules"):
        return known["rules"](args.language or "en")
    _check_name("--splitter", args.splitter, known)
    if args.language is not None:
        raise InputError("--language is for the 'rules' splitter; drop it, or drop --splitter")
    return known[args.splitter]()


def _check_name(option: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise InputError(f"{option} {name!r} is unknown; choose from {', '.join(sorted(known))}")
