"""Count the documents on which an exported model picks other sentences than its archive.

    python benchmarks/export_agreement.py CORPUS [--archive ARCHIVE --exported FILE]

For each of those it prints both picks, and how far apart the two models' scores are.
"""

import argparse
from itertools import tee

from allennlp_extractive import Pipeline
from allennlp_extractive.inference.catalogue import MODELS
from allennlp_extractive.reading.corpus import read_records


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus")
    parser.add_argument("--archive", default=MODELS["news-1"].archive)
    parser.add_argument("--exported", default="news-1")
    args = parser.parse_args()

    ours, theirs = tee(read_records(args.corpus))
    count, same, largest = 0, 0, 0.0
    found, expected = Pipeline(args.exported).pipe(ours), Pipeline(args.archive).pipe(theirs)
    for exported, archive in zip(found, expected, strict=True):
        sentences = zip(exported.sentences, archive.sentences, strict=True)
        gap = max((abs(a.score - b.score) for a, b in sentences), default=0.0)
        count, largest = count + 1, max(largest, gap)
        if exported.selected == archive.selected:
            same += 1
        else:
            print(f"{archive.id}: {exported.selected} for {archive.selected}, within {gap:.0e}")
    print(f"The same picks on {same:,} of {count:,}; no score differs by over {largest:.0e}.")


if __name__ == "__main__":
    main()
