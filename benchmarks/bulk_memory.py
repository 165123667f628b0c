"""Measure the peak memory of `allennlp-extractive summarize` on inputs of growing size.

    python benchmarks/bulk_memory.py CORPUS [--model ARCHIVE] [--documents 5000 50000] [--workers 2]

Memory is the command's resident set, plus what each of its workers does not share, sampled twice
a second. The documents are all different, because repeats would hide a cache that grows.
"""

import argparse
import json
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import COMMAND, measure

from allennlp_extractive.reading.corpus import read_records


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus")
    parser.add_argument("--model", help="default: the bundled one")
    parser.add_argument("--documents", type=int, nargs="+", default=[5000, 50000])
    parser.add_argument("--workers", default="2")
    args = parser.parse_args()
    options = ["--workers", args.workers, *(["--model", args.model] if args.model else [])]

    peaks = {}
    with TemporaryDirectory() as folder:
        source, output = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        for count in args.documents:
            with source.open("w") as file:
                records = islice(read_records(args.corpus), count)
                file.writelines(json.dumps(record.fields) + "\n" for record in records)
            command = [COMMAND, "summarize", str(source), "--output", str(output), *options]
            peaks[count] = measure(*command).megabytes
            with output.open("rb") as file:
                if (written := sum(1 for _ in file)) != count:
                    raise SystemExit(f"{written:,} results for {count:,}; is the corpus too small?")

    print("| Documents | Workers | Peak memory |")
    print("|---|---|---|")
    for count, peak in peaks.items():
        print(f"| {count:,} | {args.workers} | {peak:,.0f} MB |")


if __name__ == "__main__":
    main()
