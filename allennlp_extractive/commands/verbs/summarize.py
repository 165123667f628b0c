"""Summarize files or standard input.

There is one result for each record, in the order of the input. A bad record gives an error in its
place, and the exit status is then 1.
"""

import argparse
import logging
import sys
from pathlib import Path

from allennlp_extractive.commands.bulk.parquet_file import import_arrow
from allennlp_extractive.commands.endings import COMPRESSIONS, ending, summary_format
from allennlp_extractive.commands.input_options import (
    add_input_options,
    add_related_options,
    input_splitter,
)
from allennlp_extractive.commands.model_options import (
    add_model_options,
    add_tokenizer_option,
    starting_up,
)
from allennlp_extractive.commands.output import check_output, is_stream, tell
from allennlp_extractive.commands.values import positive_int
from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.sources import STANDARD_INPUT, expand_paths
from allennlp_extractive.text.budget import Budget

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="*", metavar="INPUT", help="a file, folder or glob (default: -, for stdin)"
    )
    add_model_options(parser)
    parser.add_argument(
        "--format",
        choices=("text", "jsonl", "json", "csv", "tsv", "parquet", "html"),
        help="the summaries, the whole records, a table, or a heat map (default: by the ending of "
        "--output, else text)",
    )
    parser.add_argument(
        "--output", metavar="FILE", help="default: standard output; .gz, .bz2 or .xz compresses"
    )

    content = parser.add_argument_group("content")
    content.add_argument(
        "--query",
        type=_query,
        metavar="TEXT",
        help="a question to answer, unless a record has its own",
    )
    content.add_argument("--merge", action="store_true", help="give one summary of all the inputs")
    content.add_argument(
        "--keywords", type=positive_int, metavar="N", help="also give this many key phrases"
    )

    limits = parser.add_argument_group(
        "length", "An upper limit that replaces the model's. A record's own limits come first."
    )
    length = limits.add_mutually_exclusive_group()
    for unit in ("sentences", "words", "characters", "bytes", "tokens"):
        length.add_argument(f"--{unit}", type=positive_int, metavar="N")
    length.add_argument("--ratio", type=_ratio, metavar="R", help="a share of the sentences")
    add_tokenizer_option(limits)

    bulk = parser.add_argument_group("many documents")
    where = bulk.add_mutually_exclusive_group()
    where.add_argument(
        "--workers", type=positive_int, default=1, metavar="N", help="processes (default: 1)"
    )
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    bulk.add_argument(
        "--resume", action="store_true", help="go on with the unfinished --output, if there is one"
    )
    add_related_options(parser)
    add_input_options(parser)


def _query(text: str) -> str:
    if not text.strip():  # As from an unset shell variable.
        raise argparse.ArgumentTypeError("it is empty; give a question")
    return text


def _ratio(text: str) -> float:
    try:
        Budget(ratio=float(text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not above 0 and at most 1") from None
    return float(text)


def run(args: argparse.Namespace) -> int:
    # An archive takes seconds to load, so what can be checked is checked first.
    path = ",".join(args.inputs or [STANDARD_INPUT])
    expand_paths(path)
    file = _regular_file(args.output)
    if args.resume and file is None:
        raise InputError("--resume goes on with a file; name it with --output")
    if args.tokens and not args.tokenizer:
        raise InputError("--tokens needs --tokenizer: a tokenizer.json, or a Hugging Face name")
    form = summary_format(args.output or "", args.format)
    if form == "parquet":
        _check_parquet(file)
    if not args.inputs and sys.stdin.isatty():
        tell("Reading standard input: paste a text and press Ctrl-D, or name a file")

    with starting_up():
        from allennlp_extractive.commands.bulk.job import Job
        from allennlp_extractive.commands.bulk.run import BulkRun, RunSettings
        from allennlp_extractive.inference.request import token_counter

        limits = (args.sentences, args.words, args.bytes, args.ratio, args.characters, args.tokens)
        job = Job(
            archive=args.model,
            cuda_device=args.cuda_device,
            format=form,
            suffix=file.suffix.lower() if file else "",
            budget=Budget(*limits, token_counter(args.tokenizer)),
            query=args.query,
            keywords=args.keywords,
            packages=tuple(args.packages),
        )
        bulk = BulkRun(job, path, file, RunSettings.from_arguments(args))
        if args.splitter or args.language:
            job.splitter = input_splitter(args)

    counts = bulk.to_file(file) if file else bulk.to_stream(args.output)
    if counts.records > 1:
        if args.format is None and ending(args.output or "") == ".json":
            logger.warning("%s has a record a line; --format json writes one array", args.output)
        tell(str(counts))
    return 1 if counts.failed or bulk.unmerged else 0


def _regular_file(output: str | None) -> Path | None:
    """The output, unless it is standard output, a device or a pipe."""
    if output is None or output == "-":
        return None
    path = Path(output)
    check_output(path, ())
    return None if is_stream(path) else path


def _check_parquet(file: Path | None) -> None:
    if file is None:
        raise InputError("Parquet is written only to a file; name one with --output")
    if file.suffix.lower() in COMPRESSIONS:
        raise InputError(f"{file}: Parquet is compressed already; drop {file.suffix}")
    import_arrow()
