"""Measure the rule splitter on a corpus: its speed on raw text, its agreement on given sentences.

python benchmarks/splitting.py CORPUS [--language de] [--limit 400]
"""

import argparse
import time
from itertools import islice

from allennlp_extractive.reading.corpus import read_documents
from allennlp_extractive.text.splitting import split_sentences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--language", default="en")
    parser.add_argument("--limit", type=int, help="read only the first N documents")
    args = parser.parse_args()
    documents = list(islice(read_documents(args.corpus), args.limit))

    start = time.process_time()
    for document in documents:
        split_sentences(document.text, args.language)
    print(f"{len(documents) / (time.process_time() - start):,.0f} documents a CPU second")

    # Joined by spaces, so that no line break gives a boundary away. Headings have no stop, and
    # nothing could find their ends. Meaningful only if the corpus came as sentences.
    found = total = 0
    for document in documents:
        given = [s.strip() for s in document.sentences]
        given = [s for s in given if s.rstrip("\"')").endswith((".", "!", "?"))]
        text = " ".join(given)
        ours = {text[start:end] for start, end in split_sentences(text, args.language)}
        found += sum(sentence in ours for sentence in given)
        total += len(given)
    print(f"{found / max(total, 1):.1%} of {total:,} punctuated sentences found exactly")


if __name__ == "__main__":
    main()
