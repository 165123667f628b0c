"""Time our ROUGE scorer beside rouge-score, on the Lead-3 summaries of a corpus.

    python benchmarks/rouge_speed.py CORPUS [--documents 1000] [--repeats 3]

Both compute ROUGE-1, ROUGE-2 and summary-level ROUGE-L in one thread, from the same sentences.
Our stem caches are emptied before every run. Our rouge-score dialect, which computes whole-text
ROUGE-L besides, must give the library's scores.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from itertools import islice
from statistics import fmean

from rouge_score import rouge_scorer

from allennlp_extractive.reading.corpus import read_documents
from allennlp_extractive.text.document import collapse_space
from allennlp_extractive.text.rouge import tokens
from allennlp_extractive.text.rouge.scorer import DIALECTS, RougeScorer

Pair = tuple[Sequence[str], Sequence[Sequence[str]]]
F1s = Callable[[Pair], list[float]]


def library(stem: bool) -> F1s:
    scorer = rouge_scorer.RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=stem)

    def f1s(pair: Pair) -> list[float]:
        summary, references = pair
        scores = scorer.score_multi(["\n".join(lines) for lines in references], "\n".join(summary))
        return [score.fmeasure for score in scores.values()]

    return f1s


def ours(dialect: str, stem: bool) -> F1s:
    scorer = RougeScorer(dialect=dialect, stem=stem)
    return lambda pair: [score.f1 for score in scorer.score(*pair).values()][:3]


def measure(f1s: F1s, pairs: Sequence[Pair], repeats: int) -> tuple[float, list[list[float]]]:
    """The CPU seconds of the fastest run, and the scores."""
    seconds = []
    for _ in range(repeats):
        tokens.STEMS.forget()
        tokens.ROUGE_SCORE_STEMS.forget()
        start = time.process_time()
        scores = list(map(f1s, pairs))
        seconds.append(time.process_time() - start)
    return min(seconds), scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", help="documents with references")
    parser.add_argument("--documents", type=int, default=1000)
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    pairs = [
        (list(map(collapse_space, document.sentences[:3])), document.references)
        for document in islice(read_documents(args.corpus), args.documents)
    ]

    print("| Scorer | Stemming | ROUGE-1/2/L | Pairs a second | Times as fast |")
    print("|---|---|---|---|---|")
    for stem in (True, False):
        results = {"rouge-score": measure(library(stem), pairs, args.repeats)}
        for dialect in DIALECTS:
            results[f"--dialect {dialect}"] = measure(ours(dialect, stem), pairs, args.repeats)
        library_seconds, library_scores = results["rouge-score"]
        if results["--dialect rouge-score"][1] != library_scores:
            raise SystemExit("The rouge-score dialect and the library disagree.")
        for name, (seconds, scores) in results.items():
            means = "/".join(f"{100 * fmean(f1s):.2f}" for f1s in zip(*scores, strict=True))
            print(
                f"| `{name}` | {'yes' if stem else 'no'} | {means} "
                f"| {len(pairs) / seconds:,.0f} | {library_seconds / seconds:.1f} |"
            )


if __name__ == "__main__":
    main()
