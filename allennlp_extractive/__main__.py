"""The `allennlp-extractive` command, which is also `python -m allennlp_extractive`."""

import sys

from allennlp_extractive.commands import main as commands


def main() -> None:
    commands.set_up_console()
    sys.exit(commands.main())


if __name__ == "__main__":
    main()
