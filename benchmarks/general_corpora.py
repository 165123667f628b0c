"""Write the general model's training corpora, in the many shapes that real documents have.

    python benchmarks/general_corpora.py DATA OUTPUT [--only NAME ...]

DATA has a folder for each corpus of docs/general-model.md, with SPLIT.jsonl.xz. A corpus keeps its
headings apart from its text, and has lost its abstracts, code and tables. Real files have them or
not, so each is put back into a share of the documents.
"""

import argparse
import json
import random
from pathlib import Path

from allennlp_extractive.reading.corpus import read_records
from allennlp_extractive.reading.records import Record, to_document, to_record
from allennlp_extractive.text.splitters import RuleSplitter

LANGUAGES = {
    **dict.fromkeys(("wikipedia", "elife", "proposals", "scisummnet", "scitldr"), "en"),
    **{"qmsum": "en", "squality": "en", "klexikon": "de"},
}
WITH_TITLE, WITH_HEADINGS = 0.7, 0.5
WITH_ABSTRACT, WITH_CODE = 0.08, 0.4  # Of those with headings.
SENTENCE_A_LINE, ON_ONE_LINE = 0.15, 0.1  # Of those without.


def is_usable(fields):
    """The licensing of Rust's RFCs is unfinished."""
    return fields.get("genre") != "rust" and not fields.get("abstract_in_text")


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


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--only", nargs="+", default=list(LANGUAGES), metavar="NAME")
    args = parser.parse_args()
    args.output.mkdir(parents=True, exist_ok=True)
    for name in args.only:
        splitter = RuleSplitter(LANGUAGES.get(name, "en"))
        for split in ("train", "validation"):
            with (args.output / f"{name}-{split}.jsonl").open("w") as output:
                for record in read_records(str(args.data / name / f"{split}.jsonl.xz")):
                    if is_usable(record.fields):
                        output.write(json.dumps(reshaped(record, splitter)) + "\n")


if __name__ == "__main__":
    main()
