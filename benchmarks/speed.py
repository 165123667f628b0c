"""Run allennlp-extractive beside each peer, and print the ratios and the peak memory.

    python benchmarks/speed.py CORPUS [--documents 10000] [--only summarize nn_se prepare start]

CORPUS is raw news text with references. One program runs at a time, so keep the machine idle.
"""

import argparse
import json
import os
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import COMMAND, measure

from allennlp_extractive.reading.corpus import read_documents

PEERS = Path(__file__).parent / "peers"
STORY = Path(__file__).parent.parent / "fixtures" / "story.txt"
ORACLE_DOCUMENTS = 200
START_REPEATS = 3


def row(work, peer, ours, theirs, unit, ratio):
    """`ours` and `theirs` are each a figure and the measurement that it comes from."""
    cells = [f"{figure:,.1f} {unit}, {run.megabytes:,.0f} MB" for figure, run in (ours, theirs)]
    print(f"| {work} | {cells[0]} | {peer} | {cells[1]} | {ratio} |", flush=True)


def rate_row(work, peer, ours, theirs):
    row(work, peer, ours, theirs, "documents/s", f"{ours[0] / theirs[0]:.1f}× as fast")


def summarize(source, count, args):
    output = source.with_name("summaries.jsonl")
    peer = measure(sys.executable, PEERS / "textrank.py", source, output)
    for workers in sorted({1, args.workers}):
        ours = measure(COMMAND, "summarize", source, "--output", output, "--workers", workers)
        work, rates = f"`summarize --workers {workers}`", [count / r.seconds for r in (ours, peer)]
        rate_row(work, "summa's TextRank", (rates[0], ours), (rates[1], peer))


def nn_se(source, count, args):
    for work, title in (("train", "NN-SE, a training step"), ("predict", "NN-SE, predicting")):
        runs = [
            measure(sys.executable, PEERS / "nn_se.py", source, network, work)
            for network in ("ours", "padded")
        ]
        rate_row(title, "Padded `Conv1d`", *((float(run.output), run) for run in runs))


def prepare(source, count, args):
    ours = measure(COMMAND, "prepare", source, "--output", source.with_name("prepared.jsonl"))
    peer = measure(sys.executable, PEERS / "rouge_score_oracle.py", source, ORACLE_DOCUMENTS)
    rates = (count / ours.seconds, ours), (float(peer.output), peer)
    rate_row("`prepare`", "A greedy oracle on rouge-score", *rates)


def start(source, count, args):
    def fastest(*command):
        run = min((measure(*command) for _ in range(START_REPEATS)), key=lambda run: run.seconds)
        return run.seconds, run

    ours = fastest(COMMAND, "summarize", STORY)
    for modules in ("torch, spacy", "allennlp.predictors"):
        peer = fastest(sys.executable, "-c", f"import {modules}")
        ratio = f"{ours[0] / peer[0]:.2f}× as long"
        row("`summarize`, one file", f"`import {modules}`", ours, peer, "s", ratio)
    print(f"\n`--help` takes {fastest(COMMAND, 'summarize', '--help')[0]:.2f} s.")


def main():
    works = {work.__name__: work for work in (summarize, nn_se, prepare, start)}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus")
    parser.add_argument("--documents", type=int, default=10_000)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--only", nargs="+", choices=works, default=list(works))
    args = parser.parse_args()

    records = [
        {"id": document.id, "text": document.text, "summary": "\n".join(document.references[0])}
        for document in islice(read_documents(args.corpus), args.documents)
        if document.references and not document.is_empty
    ]
    if not records:
        parser.error(f"{args.corpus} has no document with a reference")
    print(f"{len(records):,} documents, {os.cpu_count()} cores\n")
    print("| Work | Ours | Peer | Theirs | Ratio |\n|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        source = Path(folder, "documents.jsonl")
        source.write_text("".join(json.dumps(record) + "\n" for record in records))
        for name in args.only:
            works[name](source, len(records), args)


if __name__ == "__main__":
    main()
