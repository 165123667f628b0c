"""Score predictions with ROUGE, and compare several systems.

The default equals the ROUGE-1.5.5 Perl script with stemming. Each file after the first is tested
against the first with a paired bootstrap.
"""

import argparse
import json
import logging
from pathlib import Path
from typing import TYPE_CHECKING

from allennlp_extractive.commands.input_options import (
    add_input_options,
    input_format,
    input_splitter,
)
from allennlp_extractive.commands.output import check_output, json_line, open_output
from allennlp_extractive.errors import InputError
from allennlp_extractive.text.rouge.overlap import Score
from allennlp_extractive.text.rouge.protocols import PROTOCOLS
from allennlp_extractive.text.rouge.scorer import DIALECTS, RougeScorer

if TYPE_CHECKING:
    from allennlp_extractive.text.splitters import Splitter

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "predictions",
        nargs="+",
        metavar="PREDICTIONS",
        help="one file a system: records with 'id' and 'summary', or text with a summary a line",
    )
    parser.add_argument(
        "--references",
        required=True,
        metavar="CORPUS",
        help="documents with reference summaries, text with a reference a line, or a folder "
        "with a file for each reference",
    )
    parser.add_argument(
        "--by-position", action="store_true", help="pair predictions by position, not by id"
    )

    rouge = parser.add_argument_group("ROUGE")
    rouge.add_argument(
        "--protocol", choices=PROTOCOLS, default="full", help="the length limit (default: full)"
    )
    rouge.add_argument(
        "--dialect",
        choices=DIALECTS,
        default="perl",
        help="equal ROUGE-1.5.5 (default) or the rouge-score library, or count every script",
    )
    rouge.add_argument("--no-stem", action="store_true", help="compare words as they stand")
    rouge.add_argument(
        "--measure", choices=Score._fields, help="default: f1, or recall under a length limit"
    )
    rouge.add_argument(
        "--order",
        choices=("given", "best-first"),
        default="given",
        help="of a summary's sentences, which decides what a limit cuts (default: given)",
    )

    results = parser.add_argument_group("the results")
    style = results.add_mutually_exclusive_group()
    style.add_argument(
        "--format",
        choices=("plain", "markdown", "latex", "json"),
        default="plain",
        help="default: plain",
    )
    style.add_argument(
        "--json", dest="format", action="store_const", const="json", help="short for --format json"
    )
    results.add_argument(
        "--keywords", action="store_true", help="add keyword coverage and sentence distance"
    )
    results.add_argument(
        "--per-document", metavar="FILE", help="write each document's scores here, as JSON Lines"
    )
    results.add_argument(
        "--resamples", type=int, default=1000, metavar="N", help="of the bootstrap (default: 1000)"
    )
    results.add_argument(
        "--seed", type=int, default=0, metavar="N", help="of the bootstrap (default: 0)"
    )
    add_input_options(parser)


def run(args: argparse.Namespace) -> int:
    from allennlp_extractive.evaluation.bootstrap import Bootstrap
    from allennlp_extractive.evaluation.evaluation import Evaluation
    from allennlp_extractive.evaluation.pairing import pair
    from allennlp_extractive.evaluation.predictions import read_system
    from allennlp_extractive.evaluation.references import read_reference_files, read_references
    from allennlp_extractive.evaluation.score_table import score_records, score_table
    from allennlp_extractive.evaluation.summary_files import summary_file_names
    from allennlp_extractive.reading.corpus import input_files
    from allennlp_extractive.reading.sources import STANDARD_INPUT

    scorer = RougeScorer(protocol=args.protocol, dialect=args.dialect, stem=not args.no_stem)
    bootstrap = Bootstrap(args.resamples, args.seed)
    splitter = input_splitter(args)
    inputs = [file for path in (*args.predictions, args.references) for file in input_files(path)]
    if inputs.count(Path(STANDARD_INPUT)) > 1:
        raise InputError("standard input (-) can be read only once; give the others as files")
    if args.per_document == "-":
        raise InputError("the table takes standard output; give --per-document a file name")
    if args.per_document is not None:
        check_output(Path(args.per_document), inputs)

    by_name = _pairs_by_name(args, splitter)
    if by_name:
        corpus = read_reference_files(args.references, splitter=splitter, encoding=args.encoding)
    else:
        corpus = read_references(
            args.references, splitter=splitter, document_format=input_format(args)
        )
    systems = []
    for path in args.predictions:
        whole_files = by_name and bool(summary_file_names(path, encoding=args.encoding))
        system = read_system(
            path, splitter=splitter, encoding=args.encoding, whole_files=whole_files
        )
        system = pair(system, corpus, by_position=args.by_position)
        systems.append(system.best_first() if args.order == "best-first" else system)
        if system.errors or system.empty:
            logger.warning(
                f"{path}: scored 0 for {system.errors + system.empty} of {len(corpus)} documents "
                f"(error records: {system.errors}, empty summaries: {system.empty})"
            )

    evaluation = Evaluation(
        corpus,
        scorer=scorer,
        bootstrap=bootstrap,
        splitter_name=_splitter_name(args),
        measure=args.measure,
        keywords=args.keywords,
    )
    first = evaluation.report(systems[0])
    reports = [first, *(evaluation.report(system, baseline=first) for system in systems[1:])]

    if args.per_document is not None:
        with open_output(args.per_document, inputs=inputs) as stream:
            for report in reports:
                stream.writelines(map(json_line, report.document_records()))
    references = evaluation.describe_references()
    if args.format == "json":
        print(json.dumps(score_records(reports, references), indent=2, ensure_ascii=False))
    else:
        print(score_table(reports, references, style=args.format))
    return 0


def _pairs_by_name(args: argparse.Namespace, splitter: "Splitter") -> bool:
    """Whether each file of the references is one reference."""
    from allennlp_extractive.evaluation.predictions import read_system
    from allennlp_extractive.evaluation.summary_files import (
        document_name,
        referenced_name,
        summary_file_names,
    )

    if args.input_format not in (None, "auto", "text"):
        return False
    names = summary_file_names(args.references, encoding=args.encoding)
    first = args.predictions[0]
    if len(names) != 1 or first == "-" or Path(first).is_fifo():  # A pipe cannot be read twice.
        return len(names) > 1
    # A folder's only file has a reference a line, unless one prediction is named after it.
    system = read_system(first, splitter=splitter, encoding=args.encoding)
    ids = [str(one.id) for one in system.predictions if one.id is not None]
    ids = ids or summary_file_names(first, encoding=args.encoding)
    return referenced_name(names[0]) in (*ids, *map(document_name, ids))


def _splitter_name(args: argparse.Namespace) -> str:
    name: str = args.splitter or "rules"
    return f"rules-{args.language or 'en'}" if name == "rules" else name
