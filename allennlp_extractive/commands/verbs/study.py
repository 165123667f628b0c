"""Have people rank summaries blind, and analyse their answers.

This is the study of Cheng & Lapata (2016, Table 2), whose sizes are the defaults.
"""

import argparse
import json
from pathlib import Path

from allennlp_extractive.commands.input_options import (
    add_input_options,
    input_format,
    input_splitter,
)
from allennlp_extractive.commands.output import atomic_path, tell
from allennlp_extractive.commands.packages import add_package_option
from allennlp_extractive.commands.values import positive_int
from allennlp_extractive.errors import InputError

_KEY, _PAGES, _ANSWERS = "key.json", "pages", "answers"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    steps = parser.add_subparsers(metavar="STEP", required=True)
    for name, summary, add, step in (
        ("pages", "Make the pages to send to the raters.", _add_pages_arguments, _pages),
        ("results", "Print the ranks, ANOVA and Tukey's test.", _add_results_arguments, _results),
    ):
        subparser = steps.add_parser(name, help=summary, description=summary)
        add(subparser)
        subparser.set_defaults(run_step=step)


def _add_pages_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "predictions",
        nargs="+",
        metavar="PREDICTIONS",
        help="one file a system: records with 'id' and 'summary', or text with a summary a line",
    )
    parser.add_argument(
        "--references", required=True, metavar="CORPUS", help="the documents, with their references"
    )
    parser.add_argument("--output", required=True, type=Path, metavar="DIR", help="a new folder")
    parser.add_argument(
        "--names", nargs="+", metavar="NAME", help="of the systems (default: their files' names)"
    )
    for flag, default, meaning in (
        ("--documents", 20, "to draw from the corpus"),
        ("--raters", 5, "for each document"),
        ("--per-page", 2, "documents on a page"),
    ):
        parser.add_argument(
            flag,
            type=positive_int,
            default=default,
            metavar="N",
            help=f"{meaning} (default: {default})",
        )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.add_argument(
        "--separate-criteria",
        action="store_true",
        help="ask for one ranking for informativeness and another for fluency",
    )
    parser.add_argument("--no-reference", action="store_true", help="rank only the systems")
    parser.add_argument(
        "--by-position", action="store_true", help="pair predictions by position, not by id"
    )
    add_input_options(parser)
    add_package_option(parser)


def _add_results_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the folder that `pages` made")
    parser.add_argument(
        "answers", nargs="*", metavar="ANSWERS", help="files or folders (default: DIR/answers)"
    )
    parser.add_argument(
        "--format",
        choices=("plain", "markdown", "latex", "json"),
        default="plain",
        help="default: plain",
    )


def run(args: argparse.Namespace) -> int:
    args.run_step(args)
    return 0


def _pages(args: argparse.Namespace) -> None:
    from allennlp_extractive.evaluation.predictions import read_system
    from allennlp_extractive.evaluation.study.articles import sample_articles
    from allennlp_extractive.evaluation.study.key import SEPARATE, TOGETHER, Key
    from allennlp_extractive.evaluation.study.pages import render_pages
    from allennlp_extractive.reading.corpus import read_records

    folder = args.output
    if folder.is_file() or any(folder.glob("*")):
        # With another key, the pages that are already out could never be read.
        raise InputError(f"{folder} is in use; name a new folder")
    names = args.names or [Path(path).stem for path in args.predictions]
    if len(names) != len(args.predictions):
        raise InputError(
            f"--names has {len(names)} for {len(args.predictions)} systems; give one for each"
        )
    splitter = input_splitter(args)
    systems = [read_system(p, splitter=splitter, encoding=args.encoding) for p in args.predictions]
    articles = sample_articles(
        list(read_records(args.references, document_format=input_format(args))),
        list(zip(names, systems, strict=True)),
        splitter=splitter,
        count=args.documents,
        seed=args.seed,
        with_reference=not args.no_reference,
        by_position=args.by_position,
    )
    criteria = SEPARATE if args.separate_criteria else TOGETHER
    key = Key.draw(
        articles, criteria=criteria, rounds=args.raters, per_page=args.per_page, seed=args.seed
    )
    for name in (_PAGES, _ANSWERS):
        (folder / name).mkdir(parents=True)
    _write(folder / _KEY, key.dumps())
    for name, html in render_pages(key, articles):
        _write(folder / _PAGES / f"page-{name}.html", html)
    tell(
        f"Wrote {len(key.pages)} pages to {folder / _PAGES}. Send out only those: {_KEY} names the "
        f"systems. Put the answers in {folder / _ANSWERS}, then run: "
        f"allennlp-extractive study results {folder}"
    )


def _write(path: Path, text: str) -> None:
    with atomic_path(path) as scratch:
        scratch.write_bytes(text.encode("utf-8", "replace"))


def _results(args: argparse.Namespace) -> None:
    from allennlp_extractive.evaluation.study.analysis import analyse
    from allennlp_extractive.evaluation.study.answers import read_rankings
    from allennlp_extractive.evaluation.study.key import Key
    from allennlp_extractive.evaluation.study.table import study_record, study_tables
    from allennlp_extractive.reading.sources import expand_paths

    key = Key.read(args.folder / _KEY)
    if not args.answers and not any((args.folder / _ANSWERS).glob("[!.]*")):
        raise InputError(f"{args.folder / _ANSWERS} is empty; put the raters' files in it")
    paths = args.answers or [args.folder / _ANSWERS]
    rankings = read_rankings(key, [file for path in paths for file in expand_paths(path)])
    analyses = {
        criterion: analyse([one for one in rankings if one.criterion == criterion], key.systems)
        for criterion in key.criteria
    }
    if args.format == "json":
        records = {criterion: study_record(one) for criterion, one in analyses.items()}
        print(json.dumps(records, indent=2, ensure_ascii=False))
    else:
        print(*(study_tables(*item, style=args.format) for item in analyses.items()), sep="\n\n")
