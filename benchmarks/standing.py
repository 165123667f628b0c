"""Count the summaries that lean on a missing sentence or break a quotation, and score them.

    python benchmarks/standing.py CORPUS [--models news-1 news] [--sentences N]

The tests are blunter than the selector's own, and share no code with them. A summary leans if a
sentence opens with one of the words below and the sentence before it is missing. It breaks a
quotation if its double quotation marks do not pair up.
"""

import argparse
import re
from statistics import fmean

from tabulate import tabulate

from allennlp_extractive import Pipeline
from allennlp_extractive.reading.corpus import read_records
from allennlp_extractive.reading.records import to_document
from allennlp_extractive.text.rouge.scorer import RougeScorer
from allennlp_extractive.text.splitters import RuleSplitter

OPENER = re.compile(
    r"\W*(?:he|she|it|they|his|her|its|their|this|that|these|those|such"
    r"|but|and|so|yet|however|also|then|still|instead|meanwhile)\b(?!-)",
    re.I,
)
BARE_HEADING = re.compile(r"\W*SEC(?:TION|\.) \w+\.(?:[^a-z]*)$")


def leans(result):
    return any(
        index and index - 1 not in result.selected and OPENER.match(result.sentences[index].text)
        for index in result.selected
    )


def breaks_a_quotation(result):
    count = result.summary.count
    return (count('"') + count("``") + count("''") + count("“") + count("”")) % 2 == 1


def has_a_bare_section_heading(result):
    return any(map(BARE_HEADING.match, result.summary.splitlines()))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus")
    parser.add_argument("--models", nargs="+", default=["news-1", "news", "auto"])
    parser.add_argument("--sentences", type=int)
    args = parser.parse_args()

    records, rouge, rows = list(read_records(args.corpus)), RougeScorer(), []
    references = [to_document(record, RuleSplitter()).references for record in records]
    for model in args.models:
        results = list(Pipeline(model, max_sentences=args.sentences).pipe(records))
        pairs = zip(results, references, strict=True)
        scores = [rouge.score(result.summary.splitlines(), own) for result, own in pairs]
        faults = (leans, breaks_a_quotation, has_a_bare_section_heading)
        rows.append(
            [model]
            + [f"{100 * fmean(map(fault, results)):.1f}%" for fault in faults]
            + [f"{100 * fmean(s[name].f1 for s in scores):.2f}" for name in ("rouge1", "rouge2")]
        )
    headers = ["Model", "Leans", "Broken quotation", "Bare SEC.", "ROUGE-1", "ROUGE-2"]
    print(f"{len(records):,} documents\n\n{tabulate(rows, headers, 'pipe', disable_numparse=True)}")


if __name__ == "__main__":
    main()
