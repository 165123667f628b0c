"""Time and memory of one prediction, at 1, 10 and 100 times the length of a news story.

    python benchmarks/scaling.py CORPUS ARCHIVE...

A long document is the corpus's first stories joined, so its vocabulary grows as a real one's
does. Each is predicted in a fresh fork. Memory is the growth of the peak resident size (Linux).
"""

import argparse
import multiprocessing
import re
import time
from itertools import islice
from pathlib import Path

import torch

import allennlp_extractive
from allennlp_extractive.reading.corpus import read_documents

WORDS_IN_A_STORY = 700


def megabytes(key):
    return int(re.search(rf"{key}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def measure(archive, predictor, text):
    predictor.predict("This warms up. So does this.")
    before, start = megabytes("VmRSS"), time.perf_counter()
    record = predictor.predict(text)
    seconds = time.perf_counter() - start
    print(
        f"{archive}: {len(text.split()):,} words, {len(record['sentences']):,} sentences, "
        f"{seconds:.3f} s, {megabytes('VmHWM') - before:.0f} MB",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("archives", nargs="+")
    args = parser.parse_args()
    torch.set_num_threads(1)
    text = "\n".join(document.text for document in islice(read_documents(args.corpus), 400))
    ends = [word.end() for word in re.finditer(r"\S+", text)]
    if len(ends) < 100 * WORDS_IN_A_STORY:
        parser.error(f"the corpus needs {100 * WORDS_IN_A_STORY:,} words in its first 400 stories")
    for archive in args.archives:
        predictor = allennlp_extractive.load(archive)
        for times in (1, 10, 100):
            part = text[: ends[times * WORDS_IN_A_STORY - 1]]
            child = multiprocessing.get_context("fork").Process(
                target=measure, args=(archive, predictor, part)
            )
            child.start()
            child.join()


if __name__ == "__main__":
    main()
