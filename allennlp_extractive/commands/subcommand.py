"""`allennlp extractive VERB`."""

import argparse
import signal
import sys
from typing import Any

from allennlp.commands.subcommand import Subcommand

from allennlp_extractive.bridge import require_one_version
from allennlp_extractive.commands.main import DESCRIPTION, add_verbs, run_verb, set_up_console

require_one_version()  # AllenNLP imports this module with the plugin.


@Subcommand.register("extractive")
class Extractive(Subcommand):
    """The subcommands of `allennlp-extractive`, under AllenNLP's own command."""

    def add_subparser(self, parser: Any) -> argparse.ArgumentParser:
        subparser: argparse.ArgumentParser = parser.add_parser(
            self.name, description=DESCRIPTION, help=DESCRIPTION
        )
        add_verbs(subparser)
        subparser.set_defaults(func=_run)
        return subparser


def _run(args: argparse.Namespace) -> None:
    set_up_console()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # AllenNLP's handler ends in a traceback.
    sys.exit(run_verb(args))
