"""The entry point of `allennlp-extractive`.

It stands outside the package so that a missing AllenNLP gives one line and no traceback.
"""

import sys


def main() -> None:
    try:
        from allennlp_extractive.commands import main as commands
    except ModuleNotFoundError as error:
        if error.name != "allennlp":
            raise
        sys.exit(str(error))
    commands.set_up_console()
    sys.exit(commands.main())
