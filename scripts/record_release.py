"""Record what this version offers, for the tests to hold every later one to.

Run it once, on the commit that is released: python -m scripts.record_release
"""

import json
import sys

from allennlp_extractive import __version__
from tests.compatibility import sealed
from tests.compatibility.offers import KINDS


def offers():
    """JSON with an entry a line, so that it can be searched."""
    sections = []
    for kind, module in KINDS.items():
        entries = (f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in module.describe().items())
        sections.append(f' "{kind}": {{\n' + ",\n".join(entries) + "\n }")
    return "{\n" + ",\n".join(sections) + "\n}\n"


def main():
    folder = sealed.RELEASES / __version__
    if folder.exists():
        sys.exit(f"{folder} exists, and is never written again; raise __version__ first")
    record = offers()
    folder.mkdir(parents=True)
    (folder / "offers.json").write_text(record, encoding="utf-8")
    sealed.seal_new_files()


if __name__ == "__main__":
    main()
