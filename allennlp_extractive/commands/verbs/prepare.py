"""Split and label a corpus once, into records that the reader takes as they are.

A document with no text, or with neither a reference nor labels, is dropped and counted.
With `--labeler none` it needs no reference.
"""

import argparse
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from allennlp_extractive.bridge import is_plugin_in_use, plugin_module
from allennlp_extractive.commands.input_options import (
    add_input_options,
    add_related_options,
    input_format,
    input_splitter,
)
from allennlp_extractive.commands.output import json_line, open_output, tell
from allennlp_extractive.commands.own_output import own_output
from allennlp_extractive.errors import InputError

if TYPE_CHECKING:
    from allennlp_extractive.reading.labelers import Labeler
    from allennlp_extractive.reading.records import Record
    from allennlp_extractive.reading.tally import Tally
    from allennlp_extractive.text.document import Document


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="a file, folder or glob")
    parser.add_argument(
        "--output", required=True, metavar="FILE", help="JSON Lines; .gz, .bz2 or .xz compresses"
    )
    parser.add_argument(
        "--labeler",
        default="given",
        metavar="NAME",
        help="given (default: the record's own labels, else greedy_rouge), greedy_rouge, rules or "
        'none; or JSON, such as \'{"type": "greedy_rouge", "max_sentences": 3}\'',
    )
    parser.add_argument(
        "--skip-bad", action="store_true", help="drop and count malformed records, and go on"
    )
    add_related_options(parser)
    add_input_options(parser)


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from allennlp_extractive.reading.corpus import input_files, read_records
    from allennlp_extractive.reading.records import to_record
    from allennlp_extractive.reading.tally import Tally, Unusable

    path = ",".join(args.inputs)
    labeler, tally = _labeler(args.labeler), Tally()
    files = input_files(path)
    left_out = own_output(path, files, args.output)
    records = read_records(path, document_format=input_format(args), leave_out=left_out)
    with open_output(args.output, inputs=files) as output:
        progress = tqdm(records, unit=" records", disable=None, leave=False)
        for document in _with_related(_grouped(progress, args, tally), args):
            try:
                if document.is_empty:
                    raise Unusable("empty text")
                labels = labeler.label(document)
            except Unusable as reason:
                tally.drop(str(reason), document.origin)
                continue
            tally.keep(document, labels)
            if (args.related_by or args.related_by_folder) and not document.related:
                tally.note("no related document", document.origin)
            labelled = replace(document, labels=None if labels is None else tuple(labels))
            output.write(json_line(to_record(labelled)))
        tally.require_some(path)
    tell(str(tally))
    return 0


def _grouped(
    records: Iterable["Record"], args: argparse.Namespace, tally: "Tally"
) -> Iterator[tuple["Document", str | None]]:
    """Each well-formed document, with its group if it has one."""
    from allennlp_extractive.reading.clusters import folder_of, group_under
    from allennlp_extractive.reading.records import to_document
    from allennlp_extractive.reading.sizes import TEXT_AND_REFERENCE_KEYS, size_checked

    splitter = input_splitter(args)
    for record in records:
        try:
            document = to_document(size_checked(record, TEXT_AND_REFERENCE_KEYS), splitter)
            group = group_under(args.related_by, record) if args.related_by else None
        except InputError as error:
            if not args.skip_bad:
                raise InputError(f"{error} (--skip-bad drops such records)") from None
            tally.drop("a malformed record", str(error))
        else:
            yield document, folder_of(record) if args.related_by_folder else group


def _with_related(
    grouped: Iterable[tuple["Document", str | None]], args: argparse.Namespace
) -> Iterable["Document"]:
    from allennlp_extractive.reading.clusters import with_related

    if not (args.related_by or args.related_by_folder):
        return (document for document, _ in grouped)
    held = list(grouped)
    if held and all(group is None for _, group in held):
        raise InputError(f"--related-by {args.related_by}: no record has this key; check its name")
    return with_related(held)


def _labeler(option: str) -> "Labeler":
    """One of the core's if that will do, since building from a config takes AllenNLP."""
    from allennlp_extractive.reading.labeler_settings import plain_labeler

    try:
        settings = json.loads(option) if option.lstrip().startswith("{") else {"type": option}
        if not is_plugin_in_use() and (labeler := plain_labeler(settings)):
            return labeler
        registered = plugin_module("data.labelers.building", purpose=f"--labeler {option}")
        return registered.build_labeler(settings)
    except (TypeError, ValueError) as error:
        raise InputError(f"--labeler {option}: {error}") from None
