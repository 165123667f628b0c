"""Take the picture of the heat map that the documentation shows.

python scripts/screenshot.py [--model ARCHIVE] [--record 0] [--output docs/heat_map.png]
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from browser import CHROMIUM, chromium

from allennlp_extractive.commands import main as commands

ROOT = Path(__file__).parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--model", help="default: the bundled one")
    parser.add_argument("--record", type=int, default=0, help="of fixtures/test.jsonl, from 0")
    parser.add_argument("--output", default=ROOT / "docs" / "heat_map.png")
    args = parser.parse_args()
    if CHROMIUM is None:
        raise SystemExit("Put Chromium on PATH, or its path in $CHROMIUM.")

    with TemporaryDirectory() as folder:
        record, html = Path(folder, "record.jsonl"), Path(folder, "page.html")
        lines = (ROOT / "fixtures" / "test.jsonl").read_bytes().splitlines()
        record.write_bytes(lines[args.record])
        model = ["--model", args.model] if args.model else []
        if status := commands.main(["summarize", str(record), "--output", str(html), *model]):
            raise SystemExit(status)
        with chromium() as browser:
            page = browser.new_page(viewport={"width": 1100, "height": 100})
            page.goto(html.as_uri())
            page.screenshot(path=args.output, full_page=True)


if __name__ == "__main__":
    main()
