"""Score the general model beside Lead, LexRank, news-1 and the oracle, on every corpus.

    python benchmarks/general.py DATA [--split test] [--only TABLE ...]

DATA has a folder for each corpus of docs/general-model.md, with SPLIT.jsonl.xz. Every system is
held to the corpus's mean reference length in words. ROUGE is F1 in the unicode dialect.
"""

import argparse
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from statistics import fmean

from tabulate import tabulate

from allennlp_extractive.evaluation.keyword_statistics import reference_keywords
from allennlp_extractive.inference.auto import model_for
from allennlp_extractive.inference.loading import ModelSource
from allennlp_extractive.inference.scores import Scores
from allennlp_extractive.inference.selectors import TopK
from allennlp_extractive.reading.corpus import read_records
from allennlp_extractive.reading.records import to_document
from allennlp_extractive.text.budget import Budget, count_words
from allennlp_extractive.text.key_phrases import key_phrases
from allennlp_extractive.text.oracle import greedy_oracle
from allennlp_extractive.text.rake import content_words, rake_keywords
from allennlp_extractive.text.relevance import relevance
from allennlp_extractive.text.rouge.scorer import RougeScorer
from allennlp_extractive.text.splitters import RuleSplitter

LONG = [
    *("wikipedia", "elife", "proposals", "scisummnet", "pubmed", "legal-in", "billsum", "ectsum"),
    *("klexikon", "ru-papers", "vcsum"),
]
SHORT = ["cnn", "scitldr", "dialogsum", "orangesum", "easc"]
CLUSTERS = ["multinews", "fewsum"]
QUESTIONS = ["qmsum", "squality", "mediqa-mas"]
KEYWORDS = ["cnn", "wikipedia", "elife", "proposals", "pubmed", "billsum"]
TRAINED_ON = {"wikipedia", "elife", "proposals", "scisummnet", "scitldr", "klexikon"}
LANGUAGES = {"klexikon": "de", "orangesum": "fr", "ru-papers": "ru", "vcsum": "zh", "easc": "ar"}
RIVALS = ["lead", "lexrank", "news-1"]
BOTH_MODELS_READ = ["cnn", "dailymail", "wikipedia", "proposals", "pubmed", "ectsum"]
THRESHOLDS = [4000, 6000, 8000, 10_000, 12_000, 16_000]
RELEVANT_WORDS, KEYWORD_COUNT = 100, 10

ROUGE = RougeScorer(dialect="unicode")


def read(args, name):
    """The records and their documents, but for papers that hold their own abstracts."""
    records = read_records(str(args.data / name / f"{args.split}.jsonl.xz"))
    usable = (record for record in records if not record.fields.get("abstract_in_text"))
    splitter = RuleSplitter(LANGUAGES.get(name, "en"))
    return [(record, to_document(record, splitter)) for record in islice(usable, args.documents)]


def held_to(documents, words=None):
    """The length, and the documents with it as their budget."""
    lengths = (fmean(count_words(" ".join(r)) for r in d.references) for d in documents)
    words = words or round(fmean(lengths))
    return words, [replace(document, budget=Budget(max_words=words)) for document in documents]


@cache
def model(name):
    system = ModelSource.of(name).load()
    return lambda document: system.summarize([document])[0]


def oracle(document):
    """The greedy oracle's picks, in their order, as far as they fit."""
    scores = [0.0] * len(document.spans)
    for rank, index in enumerate(greedy_oracle(document.sentences, document.references)):
        scores[index] = 1 + 1 / (rank + 1)
    return TopK(min_score=1).select(document, Scores(scores), document.budget)


def bm25(column):
    def summarize(document):
        scores = relevance(document).scores[:, column].tolist()
        return TopK().select(document, Scores(scores), document.budget)

    return summarize


def rouge(summaries):
    scores = [ROUGE.score(s.lines, s.document.references) for s in summaries]
    return tuple(100 * fmean(score[name].f1 for score in scores) for name in ("rouge1", "rouge2"))


def show(rows, headers):
    print(tabulate(rows, headers, "pipe", disable_numparse=True), end="\n\n", flush=True)


def pair(values, sign=""):
    return " / ".join(f"{value:{sign}.1f}" for value in values)


def single(args):
    systems = [*map(model, [*RIVALS, args.model]), oracle]
    rows, gains = [], {}
    for name in [*LONG, *SHORT, *CLUSTERS]:
        words, documents = held_to([document for _, document in read(args, name)])
        *rivals, ours, best = (rouge(map(system, documents)) for system in systems)
        gains[name] = [own - max(others) for own, *others in zip(ours, *rivals, strict=True)]
        cells = [*map(pair, [*rivals, ours, best]), pair(gains[name], "+")]
        rows.append([name, "yes" if name in TRAINED_ON else "", len(documents), words, *cells])
    show(
        rows, ["Corpus", "Trained on", "Documents", "Words", *RIVALS, args.model, "Oracle", "Gain"]
    )
    groups = {
        "Long single documents": LONG,
        "Those of them never trained on": [name for name in LONG if name not in TRAINED_ON],
        "All that were never trained on": [name for name in gains if name not in TRAINED_ON],
        "The worst corpus": [min(gains, key=gains.__getitem__)],
    }
    means = (map(fmean, zip(*map(gains.get, names), strict=True)) for names in groups.values())
    show(zip(groups, (pair(mean, "+") for mean in means), strict=True), ["Corpora", "Mean gain"])


def relevant_share(summary, relevant_lines):
    """Of the summary's words, those in the lines that people marked."""
    document, inside = summary.document, 0
    for index, text in zip(summary.selected, summary.lines, strict=True):
        line = document.text.count("\n", 0, document.spans[index][0])
        inside += count_words(text) * any(first <= line <= last for first, last in relevant_lines)
    return 100 * inside / sum(map(count_words, summary.lines))


def questions(args):
    systems = {
        **{name: model(name) for name in RIVALS[:2]},
        "BM25 by sentence": bm25(0),
        "BM25 by passage": bm25(-1),
        f"{args.model}, without the question": lambda d: model(args.model)(replace(d, query="")),
        args.model: model(args.model),
    }
    columns = {}
    for name in QUESTIONS:
        pairs = read(args, name)
        if name == "qmsum":
            marked = [
                (r.fields["relevant_lines"], d) for r, d in pairs if r.fields["relevant_lines"]
            ]
            lines, (_, documents) = (
                [m[0] for m in marked],
                held_to([m[1] for m in marked], RELEVANT_WORDS),
            )
            shares = (map(relevant_share, map(s, documents), lines) for s in systems.values())
            columns[f"qmsum: relevant, of {len(marked)}"] = [f"{fmean(s):.1f}%" for s in shares]
        else:
            words, documents = held_to([document for _, document in pairs])
            scores = (rouge(map(system, documents)) for system in systems.values())
            columns[f"{name}, {words} words"] = list(map(pair, scores))
    show(zip(systems, *columns.values(), strict=True), ["System", *columns])


def keywords(args):
    """The share of the first ten words of the best phrases that are the references' keywords."""

    def ours(document):
        phrases = (document.text[slice(*s)] for s, _ in key_phrases(document, KEYWORD_COUNT))
        return dict.fromkeys(word for phrase in phrases for word in content_words(phrase))

    def precision(words, document):
        best = set(islice(words, KEYWORD_COUNT))
        return 100 * len(best & reference_keywords(document.references)) / KEYWORD_COUNT

    rows = []
    for name in KEYWORDS:
        documents = [document for _, document in read(args, name)]
        methods = (lambda document: rake_keywords(document.sentences), ours)
        rows.append(
            [name, *(f"{fmean(precision(m(d), d) for d in documents):.1f}%" for m in methods)]
        )
    show(rows, ["Corpus", "RAKE", "--keywords"])


def auto(args):
    """With no budget. A document that `auto` gives to the news model is summarized once."""
    documents = [document for name in ("cnn", "dailymail") for _, document in read(args, name)]
    chosen = list(map(model("auto"), documents))
    others = sum(summary.model != "news" for summary in chosen)
    news = (s if s.model == "news" else model("news")(s.document) for s in chosen)
    scores = [" / ".join(f"{value:.2f}" for value in rouge(s)) for s in (news, chosen)]
    show([[len(documents), others, *scores]], ["Stories", "Given to general", "news", "auto"])


def threshold(args):
    """The gain over `news`, with no budget, if longer documents go to the general model."""

    def gains(name):
        documents = [document for _, document in read(args, name)]
        gain = [
            (d, rouge([model(args.model)(d)])[0] - rouge([model("news")(d)])[0])
            for d in documents
            if len(d.text) > THRESHOLDS[0]
        ]
        sums = [sum(g for d, g in gain if len(d.text) > most) for most in THRESHOLDS]
        sums.append(sum(g for d, g in gain if model_for(d) == "general"))
        return [total / len(documents) for total in sums]

    rows = [[name, *(f"{gain:+.2f}" for gain in gains(name))] for name in BOTH_MODELS_READ]
    show(rows, ["ROUGE-1, from so many characters", *(f"{most:,}" for most in THRESHOLDS), "auto"])


def main():
    tables = {table.__name__: table for table in (single, questions, keywords, auto, threshold)}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--model", default="general-1")
    parser.add_argument("--documents", type=int, help="at most this many of each corpus")
    parser.add_argument("--only", nargs="+", choices=tables, default=list(tables)[:-1])
    args = parser.parse_args()
    for name in args.only:
        tables[name](args)


if __name__ == "__main__":
    main()
