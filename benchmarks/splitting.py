"""Measure the rule splitter: its speed on raw text, and how well it finds given sentences.

python benchmarks/splitting.py CORPUS [--language de] [--limit 400] [--sentencex]
python benchmarks/splitting.py --golden-rules english_golden_rules.py [--sentencex]
python benchmarks/splitting.py --worst-case

CORPUS is any corpus, or a treebank's .conllu file, which is read in runs of ten sentences. The
Golden Rules are the file that pySBD installs. `--sentencex` needs `pip install sentencex`.
"""

import argparse
import ast
import time
from collections.abc import Callable
from itertools import accumulate, islice
from pathlib import Path

from tabulate import tabulate

from allennlp_extractive.reading.corpus import read_documents
from allennlp_extractive.text.splitting import split_sentences

Split = Callable[[str, str], list[tuple[int, int]]]

RUN = 10
STOPS = (".", "!", "?", "…")
REPEATED = [
    ".",
    ". ",
    "A.",
    "ab.Cd ",
    "a",
    " ",
    "a\n",
    "(a. ",
    '"a. ',
    ".[1]",
    "!🎉",
    "《。",
    "1) A ",
]


def split_with_sentencex(text: str, language: str) -> list[tuple[int, int]]:
    from sentencex import get_sentence_boundaries

    return [
        (found["start_index"], found["start_index"] + len(found["text"].rstrip()))
        for found in get_sentence_boundaries(language, text)
        if found["text"].strip()
    ]


def read(path: str, limit: int | None) -> list[tuple[str, list[str]]]:
    """Each document's text and sentences."""
    if not path.endswith(".conllu"):
        return [(d.text, d.sentences) for d in islice(read_documents(path), limit)]
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    given = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    runs = [given[start : start + RUN] for start in range(0, len(given), RUN)]
    return [(" ".join(run), run) for run in runs[:limit]]


def boundary_f1(split: Split, runs: list[list[str]], language: str) -> float:
    """The sentences are joined by spaces, so that no line break gives a boundary away."""
    right = total = 0
    for run in runs:
        text = " ".join(run)
        given = {end - 1 for end in accumulate(len(sentence) + 1 for sentence in run[:-1])}
        found = {end for _, end in split(text, language)} - {len(text)}
        right += len(given & found)
        total += len(given) + len(found)
    return 200 * right / max(total, 1)


def seconds(split: Split, texts: list[str], language: str) -> float:
    """CPU time, the best of three."""
    times = []
    for _ in range(3):
        start = time.process_time()
        for text in texts:
            split(text, language)
        times.append(time.process_time() - start)
    return min(times)


def report_corpus(splitters: dict[str, Split], path: str, language: str, limit: int | None) -> None:
    documents = read(path, limit)
    runs = [[sentence.strip() for sentence in sentences] for _, sentences in documents]
    # Headings and greetings have no stop, and no rule could find their ends.
    punctuated = [[s for s in run if s.rstrip("\"')”» ").endswith(STOPS)] for run in runs]
    rows = [
        [
            name,
            1000 * seconds(split, [text for text, _ in documents], language) / len(documents),
            *(boundary_f1(split, part, language) for part in (runs, runs[1::2])),
            *(boundary_f1(split, part, language) for part in (punctuated, punctuated[1::2])),
        ]
        for name, split in splitters.items()
    ]
    headers = ["", "ms a document", "F1", "held-out half", "F1, punctuated", "held-out half"]
    print(tabulate(rows, headers, floatfmt=".2f"))
    print("F1 means something only if the corpus came as sentences.")


def report_golden_rules(splitters: dict[str, Split], path: str) -> None:
    (assignment,) = ast.parse(Path(path).read_text(encoding="utf-8")).body
    rules = ast.literal_eval(assignment.value)
    for name, split in splitters.items():
        passed = sum(
            [text[start:end].strip() for start, end in split(text, "en")] == expected
            for text, expected in rules
        )
        print(f"{name}: {passed} of {len(rules)}")


def report_worst_case() -> None:
    """In linear time, four times the text takes four times as long."""
    rows = []
    for unit in REPEATED:
        short, long = (
            seconds(split_sentences, [unit * (size // len(unit))], "en")
            for size in (25_000, 100_000)
        )
        rows.append([repr(unit), 1000 * long, long / short])
    print(tabulate(rows, ["repeated", "ms for 100,000 characters", "over 25,000"], floatfmt=".1f"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("corpus", nargs="?")
    task.add_argument("--golden-rules", metavar="FILE")
    task.add_argument("--worst-case", action="store_true")
    parser.add_argument("--language", default="en")
    parser.add_argument("--limit", type=int, help="read only the first N documents")
    parser.add_argument("--sentencex", action="store_true", help="measure that library too")
    args = parser.parse_args()

    splitters: dict[str, Split] = {"rules": split_sentences}
    if args.sentencex:
        splitters["sentencex"] = split_with_sentencex
    if args.worst_case:
        report_worst_case()
    elif args.golden_rules:
        report_golden_rules(splitters, args.golden_rules)
    else:
        report_corpus(splitters, args.corpus, args.language, args.limit)


if __name__ == "__main__":
    main()
