"""Write the general model's training corpora, in the many shapes that real documents have.

    python benchmarks/general_corpora.py DATA OUTPUT [--only NAME ...]

DATA has a folder for each corpus of docs/general-model.md, with SPLIT.jsonl.xz. A corpus keeps its
headings apart from its text, and has lost its abstracts, code and tables. Real files have them or
not, so each is put back into a share of the documents. eLife prints its methods last, and most
journals before the results, so a share of its papers is put in that order.

Only meetings and stories come with questions, so `questions` is made from the other corpora: a few
sentences of a reference are the answer, and some of their words are the question. Its text is the
whole document, or a few of its passages as a search would return them.
"""

import argparse
import json
import random
from itertools import product
from pathlib import Path

from allennlp_extractive.reading.corpus import read_records
from allennlp_extractive.reading.records import Record, to_document, to_record
from allennlp_extractive.text.rake import content_words
from allennlp_extractive.text.splitters import RuleSplitter

LANGUAGES = {
    **dict.fromkeys(("wikipedia", "elife", "proposals", "scisummnet", "scitldr"), "en"),
    **{"qmsum": "en", "squality": "en", "klexikon": "de"},
}
WITH_TITLE, WITH_HEADINGS = 0.7, 0.5
WITH_ABSTRACT, WITH_CODE = 0.08, 0.4  # Of those with headings.
SENTENCE_A_LINE, ON_ONE_LINE = 0.15, 0.1  # Of those without.
METHODS_FIRST = 0.6
QUESTIONED = {"wikipedia": 0.3, "proposals": 0.4, "elife": 0.1}  # The shares that are asked whole.


def is_usable(fields):
    """The licensing of Rust's RFCs is unfinished."""
    return fields.get("genre") != "rust" and not fields.get("abstract_in_text")


def with_methods_first(fields):
    starts, lines = fields["section_starts"], fields["text"].split("\n")
    results, methods = (
        next((s["start"] for s in starts if s["title"].lower().startswith(name)), 0)
        for name in ("results", ("materials and methods", "methods"))
    )
    if not 0 < results < methods:
        return {}
    order = [*range(results), *range(methods, len(lines)), *range(results, methods)]
    moved = [s | {"start": order.index(s["start"])} for s in starts if s["start"] < len(lines)]
    return {"text": "\n".join(lines[number] for number in order), "section_starts": moved}


def blocks(fields, chance):
    """The text and kind of each line, with the headings back in their places."""
    lines = fields.get("sentences") or fields["text"].split("\n")
    headings = {s["start"]: s["title"].strip() for s in fields["section_starts"]}
    if "title" in fields and chance.random() < 0.5:
        yield fields["title"], "heading"
    if chance.random() < WITH_ABSTRACT:
        yield chance.choice(["Abstract", "Summary"]), "heading"
        yield " ".join(fields["summary"].split()), "paragraph"
    code_rate = 0.05 * (chance.random() < WITH_CODE)
    for number, line in enumerate(lines):
        for heading in filter(None, headings.get(number, "").split(" / ")):
            yield heading, "heading"
        yield line, "paragraph"
        if chance.random() < code_rate or (code_rate and number == len(lines) - 1):
            # The model reads any such line as a blank sentence.
            yield from [("pass", "code")] * round(chance.lognormvariate(1, 1))


def with_parts(fields, chance):
    parts, lines, start = [], [], 0
    for line, kind in blocks(fields, chance):
        parts.append({"start": start, "end": start + len(line), "kind": kind})
        lines.append(line)
        start += len(line) + 1
    return (
        {"sentences": lines} | {"parts": parts}
        if "sentences" in fields
        else {"text": "\n".join(lines), "parts": parts}
    )


def reshaped(record, splitter):
    fields, chance = dict(record.fields), random.Random(str(record.id))
    if chance.random() > WITH_TITLE:
        fields.pop("title", None)
    if str(record.id).startswith("elife") and chance.random() < METHODS_FIRST:
        fields |= with_methods_first(fields)
    has_headings = fields.get("section_starts") and chance.random() < WITH_HEADINGS
    if has_headings:
        fields |= with_parts(fields, chance)
    document = to_document(Record(fields, record.origin, record.default_id), splitter)
    written, shape = to_record(document), chance.random()
    if not has_headings and not document.members:
        if shape < SENTENCE_A_LINE:
            del written["text"], written["offsets"]
            written["sentences"] = document.sentences
        elif shape < SENTENCE_A_LINE + ON_ONE_LINE:
            written["text"] = document.text.replace("\n", " ")
    return written


def questions(fields, whole_share):
    chance, lines = random.Random(f"{fields['id']}?"), fields["text"].split("\n")
    reference = [fields["summary"][a:b] for a, b in RuleSplitter().split(fields["summary"])]
    start = chance.randrange(len(reference))
    answer = reference[start : start + chance.randint(1, 3)]
    words = set(content_words(" ".join(answer)))
    shared = [words.intersection(content_words(line)) for line in lines]
    if len(known := sorted(set().union(*shared))) < 6:
        return
    asked = chance.sample(known, chance.randint(1, 4)) + [fields["title"]] * (chance.random() < 0.4)
    record = {"id": f"{fields['id']}?", "query": " ".join(asked), "summary": answer}
    if chance.random() < whole_share:
        yield record | {"text": fields["text"], "title": fields["title"]}
    best = sorted(range(len(lines)), key=lambda n: -len(shared[n]))[: chance.randint(2, 4)]
    found = list({*best, *chance.choices(range(len(lines)), k=chance.randint(0, 3))})
    chance.shuffle(found)
    yield record | {"documents": [lines[number] for number in found]}


def usable_records(data, name, split):
    records = read_records(str(data / name / f"{split}.jsonl.xz"))
    return (record for record in records if is_usable(record.fields))


def write(path, records):
    with path.open("w") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--only", nargs="+", default=[*LANGUAGES, "questions"], metavar="NAME")
    args = parser.parse_args()
    args.output.mkdir(parents=True, exist_ok=True)
    for name, split in product(args.only, ("train", "validation")):
        if name == "questions":
            records = (
                question
                for source, share in QUESTIONED.items()
                for record in usable_records(args.data, source, split)
                for question in questions(record.fields, share)
            )
        else:
            splitter = RuleSplitter(LANGUAGES.get(name, "en"))
            records = (reshaped(r, splitter) for r in usable_records(args.data, name, split))
        write(args.output / f"{name}-{split}.jsonl", records)


if __name__ == "__main__":
    main()
