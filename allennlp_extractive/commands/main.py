"""Build the parser from the subcommands, and turn a user's mistake into one line."""

import argparse
import io
import logging
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from allennlp_extractive import __version__
from allennlp_extractive.bridge import import_listed_plugins, require_one_version, require_plugin
from allennlp_extractive.commands import verbs
from allennlp_extractive.commands.output import WriteError, tell, writing
from allennlp_extractive.commands.packages import add_package_option, import_packages
from allennlp_extractive.commands.stopping import unwinding_on_stop
from allennlp_extractive.errors import ExtractiveError

PROGRAM = "allennlp-extractive"
DESCRIPTION = "Summarize documents, score summaries and prepare corpora."

_READ_NO_REGISTERED_NAMES = ("init", "models", "study")
_OF_ALLENNLP = ("train", "evaluate", "predict")


class _OneLineParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see --help)\n")


def add_verbs(parser: argparse.ArgumentParser) -> None:
    subparsers = parser.add_subparsers(metavar="VERB", required=True, parser_class=_OneLineParser)
    for module in pkgutil.iter_modules(verbs.__path__):
        verb = import_module(f"{verbs.__name__}.{module.name}")
        description = verb.__doc__ or ""
        subparser = subparsers.add_parser(
            module.name, help=description.partition("\n")[0], description=description
        )
        verb.add_arguments(subparser)
        if reads_names := module.name not in _READ_NO_REGISTERED_NAMES:
            add_package_option(subparser)
        subparser.set_defaults(run_verb=verb.run, reads_registered_names=reads_names)


def run_verb(args: argparse.Namespace) -> int:
    """Run the subcommand that was parsed, and return the exit status."""
    # `allennlp extractive` also takes it before the subcommand, under AllenNLP's own name.
    args.packages = [*getattr(args, "include_package", ()), *getattr(args, "packages", ())]
    try:
        with unwinding_on_stop():
            import_packages(args.packages)
            if getattr(args, "reads_registered_names", False):
                import_listed_plugins()
            status: int = args.run_verb(args)
        with writing("standard output"):
            sys.stdout.flush()
        return status
    except BrokenPipeError:
        _abandon_output()
        return 141
    except KeyboardInterrupt:
        return 130
    except (ExtractiveError, OSError) as error:
        tell(f"{PROGRAM}: error: {error}")
        if isinstance(error, WriteError):
            try:
                sys.stdout.flush()
            except OSError:
                _abandon_output()
        return 1


def _abandon_output() -> None:
    """Python flushes standard output once more at exit, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def set_up_console() -> None:
    """Print results as UTF-8, and our own warnings, but no other library's log."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    handler = logging.StreamHandler()
    handler.setLevel(logging.WARNING)
    handler.setFormatter(logging.Formatter(f"{PROGRAM}: warning: %(message)s"))
    handler.addFilter(logging.Filter("allennlp_extractive"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if argv and argv[0] in _OF_ALLENNLP:
        return _point_to_allennlp(argv[0])
    parser = _OneLineParser(prog=PROGRAM, description=DESCRIPTION)
    try:
        require_one_version()
    except ExtractiveError as error:
        parser.exit(1, f"{PROGRAM}: error: {error}\n")
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    add_verbs(parser)
    return run_verb(parser.parse_args(argv))


def _point_to_allennlp(name: str) -> int:
    try:
        require_plugin(f"`allennlp {name}`")
    except ExtractiveError as error:
        tell(f"{PROGRAM}: error: {error}")
    else:
        tell(f"{PROGRAM}: error: {name} is AllenNLP's own subcommand. Run: allennlp {name} ...")
    return 2
