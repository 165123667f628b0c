"""Record what this version offers and stores, for the tests to hold every later one to.

Run it once, on the commit that is released: python -m scripts.record_release
"""

import json
import sys

from allennlp_extractive import __version__
from tests.compatibility import sealed, tiny_archives
from tests.compatibility.offers import KINDS

ARCHIVE_FORMAT = "format_1"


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
    tiny_archives.store_all(sealed.FOLDER / ARCHIVE_FORMAT / __version__)
    folder.mkdir(parents=True)
    (folder / "offers.json").write_text(record, encoding="utf-8")
    sealed.seal_new_files()


if __name__ == "__main__":
    main()
