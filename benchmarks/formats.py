"""Compare libraries that read web pages and PDFs, and check the summaries of pages.

    python benchmarks/formats.py PAGES ARTICLES PDFS

PAGES is a folder of saved pages, and ARTICLES has each one's article alone, under the same name, as
the tests of Mozilla's Readability do. The other candidates are a separate install:
pip install readability-lxml justext pdfminer.six pypdf
"""

import argparse
import re
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from statistics import fmean

import lxml.html
from tabulate import tabulate

from allennlp_extractive import InputError, Pipeline
from allennlp_extractive.reading.corpus import read_records
from allennlp_extractive.text.rouge.tokens import unicode_words

BROKEN_WORD = re.compile(r"[a-z][-\ufffe]\s*\n\s*[a-z]")


def text_of(markup):
    return lxml.html.fromstring(re.sub(r"(</(?:p|li|h\d|div|td)>)", r" \1", markup)).text_content()


def ours(path):
    (record,) = read_records(str(path))
    return record.fields["text"]


def readability(path):
    from readability import Document

    return text_of(Document(path.read_text("utf-8")).summary())


def justext(path):
    import justext

    words = set().union(*map(justext.get_stoplist, ("English", "French", "German")))
    return "\n".join(
        p.text for p in justext.justext(path.read_bytes(), words) if not p.is_boilerplate
    )


def pdfminer(path):
    from pdfminer.high_level import extract_text

    return extract_text(path)


def pypdf(path):
    from pypdf import PdfReader

    return "\n".join(page.extract_text() for page in PdfReader(path).pages)


def word_scores(found, expected):
    found, expected = (Counter(unicode_words(text)) for text in (found, expected))
    shared = (found & expected).total()
    return 100 * shared / max(1, found.total()), 100 * shared / expected.total()


def timed(read, paths):
    read(paths[0])  # Imports are not counted.
    start = time.process_time()
    return list(map(read, paths)), time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for name in ("pages", "articles", "pdfs"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    pipeline, pages = Pipeline(), sorted(args.pages.iterdir())
    articles = [text_of((args.articles / page.name).read_text("utf-8")) for page in pages]

    rows = []
    for read in (ours, readability, justext):
        texts, seconds = timed(read, pages)
        scores = zip(*map(word_scores, texts, articles), strict=True)
        rows.append([read.__name__, *map(fmean, scores), seconds])
    print(tabulate(rows, ["", "Precision", "Recall", "Seconds"], "pipe", ".1f"), end="\n\n")
    for page, article in zip(pages, articles, strict=True):
        lines = pipeline(page).summary.splitlines()
        letters = "".join(unicode_words(re.sub(r"\[\d+\]", "", article)))  # Without citations.
        inside = sum("".join(unicode_words(line)) in letters for line in lines)
        print(f"{page.name}: {inside} of the summary's {len(lines)} sentences are in the article")

    readable = []
    for path in sorted(args.pdfs.iterdir()):
        with suppress(InputError):
            readable += [path] * bool(pipeline(path))
    rows = []
    for read in (ours, pdfminer, pypdf):
        texts, seconds = timed(read, readable)
        rows.append([read.__name__, len(BROKEN_WORD.findall("\n\n".join(texts))), seconds])
    print(
        f"\n{tabulate(rows, [f'{len(readable)} PDFs', 'Broken words', 'Seconds'], 'pipe', '.2f')}"
    )


if __name__ == "__main__":
    main()
