"""Measure how time and memory grow with length, and the speed beside sumy's LexRank.

    python benchmarks/long_documents.py CORPUS [--documents 20]

CORPUS has long documents, which are joined to make a book and cut to make a cluster. sumy is a
separate install: pip install sumy. It is given our sentences, so its time has no splitting in it.
"""

import argparse
import json
import re
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import COMMAND, measure
from tabulate import tabulate

from allennlp_extractive import Pipeline
from allennlp_extractive.reading.corpus import read_documents

QUESTION = "Which cells express the protein during development?"


class Words:
    to_words = staticmethod(re.compile(r"\w+").findall)


def sumy_seconds(documents):
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.summarizers.lex_rank import LexRankSummarizer

    start = time.perf_counter()
    for document in documents:
        sentences = [Sentence(text, Words) for text in document.sentences]
        LexRankSummarizer()(ObjectDocumentModel([Paragraph(sentences)]), 6)
    return time.perf_counter() - start


def our_seconds(model, documents):
    pipeline, start = Pipeline(model, max_sentences=6), time.perf_counter()
    for document in documents:
        pipeline(document.text)
    return time.perf_counter() - start


def records(words):
    def text(start, count):
        return "".join(words[start : start + count])

    for count in (10_000, 100_000, 400_000):
        yield f"A text of {count:,} words", {"text": text(0, count)}
    for count in (5, 50, 200):
        cluster = {"documents": [text(1000 * n, 1000) for n in range(count)], "query": QUESTION}
        yield f"{count} texts of 1,000 words, and a question", cluster


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus")
    parser.add_argument("--documents", type=int, default=20, help="how many sumy is given")
    args = parser.parse_args()
    documents = list(islice(read_documents(args.corpus), 200))

    rows = []
    with TemporaryDirectory() as folder:
        file = Path(folder, "in.jsonl")
        for name, record in records(re.findall(r"\S+\s*", "\n".join(d.text for d in documents))):
            file.write_text(json.dumps(record))
            run = measure(COMMAND, "summarize", file, "--model", "general")
            rows.append([name, f"{run.seconds:.1f} s", f"{run.megabytes:,.0f} MB"])
    print(tabulate(rows, ["Input", "Time, with start-up", "Peak"], "pipe"), end="\n\n")

    sample = documents[: args.documents]
    theirs = sumy_seconds(sample)
    for model in ("general", "news"):
        ours = our_seconds(model, sample)
        print(f"{model}: {ours / len(sample):.3f} s a document, {theirs / ours:.0f}× sumy's speed")


if __name__ == "__main__":
    main()
