"""Split and label a corpus once, into records that the reader takes as they are.

A document with no text, or with neither a reference nor labels, is dropped and counted.
"""

import argparse
import json
from dataclasses import replace
from typing import TYPE_CHECKING

from allennlp_extractive.commands.input_options import (
    add_input_options,
    input_format,
    input_splitter,
)
from allennlp_extractive.commands.output import json_line, open_output, tell
from allennlp_extractive.errors import InputError

if TYPE_CHECKING:
    from allennlp_extractive.data.labelers.labeler import Labeler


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
    add_input_options(parser)


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from allennlp_extractive.data.corpus import read_records
    from allennlp_extractive.data.records import to_document, to_record
    from allennlp_extractive.data.sources import expand_paths
    from allennlp_extractive.data.tally import Tally, Unusable, require_usable

    path = ",".join(args.inputs)
    labeler, splitter, tally = _labeler(args.labeler), input_splitter(args), Tally()
    records = read_records(path, document_format=input_format(args))
    with open_output(args.output, inputs=expand_paths(path)) as output:
        for record in tqdm(records, unit=" records", disable=None, leave=False):
            try:
                document = to_document(record, splitter)
                require_usable(document)
                labels = labeler.label(document)
            except Unusable as reason:
                tally.drop(str(reason), record.origin)
            except InputError as error:
                if not args.skip_bad:
                    raise InputError(f"{error} (--skip-bad drops such records)") from None
                tally.drop("a malformed record", str(error))
            else:
                tally.keep(document, labels)
                labelled = replace(document, labels=None if labels is None else tuple(labels))
                output.write(json_line(to_record(labelled)))
        tally.require_some(path)
    tell(str(tally))
    return 0


def _labeler(option: str) -> "Labeler":
    from allennlp.common import Params
    from allennlp.common.checks import ConfigurationError
    from allennlp.common.util import import_module_and_submodules

    from allennlp_extractive.data.labelers.labeler import Labeler

    import_module_and_submodules("allennlp_extractive.data.labelers")
    try:
        params = json.loads(option) if option.lstrip().startswith("{") else {"type": option}
        if params.get("type", "given") not in Labeler.list_available():
            raise ConfigurationError(f"choose from {', '.join(Labeler.list_available())}")
        return Labeler.from_params(Params(params))
    except (ConfigurationError, TypeError, ValueError) as error:
        raise InputError(f"--labeler {option}: {error}") from None
