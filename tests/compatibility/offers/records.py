"""The keys of input records, by what each does to a document, and the keys of each output."""

import contextlib
import io
import json
import tempfile
from pathlib import Path

import allennlp_extractive

_LINES = ["The mill will shut in May.", "Staff were told on Monday.", "Talks start next week."]
_TEXT = " ".join(_LINES)
_EXAMPLES = {
    "id": "a1",
    "references": ["The mill shuts", "Staff were told"],
    "labels": [0, 1, 0.5],
    "label": [2],
    "related": ["The mill is old."],
    "entity_names": ["May"],
    "offsets": [[0, 8], [9, 53]],
    "ignore": [[27, 53]],
    "max_sentences": 2,
    "max_words": 9,
    "max_bytes": 60,
    "ratio": 0.5,
}
_JSON_TYPES = {bool: "boolean", int: "number", float: "number", str: "string"}


def _inputs():
    from allennlp_extractive.data.records import SUMMARY_KEYS, TEXT_KEYS

    for key in TEXT_KEYS:
        yield key, {key: _LINES if key == "sentences" else _TEXT}
    for key, value in (dict.fromkeys(SUMMARY_KEYS, "The mill shuts") | _EXAMPLES).items():
        yield key, {"text": _TEXT, key: value}
    yield "warnings", {"text": _TEXT, "offsets": [[0, 26]], "warnings": ["a table was left out"]}


def _read(fields):
    from allennlp_extractive.data.records import Record, to_document, to_record

    from allennlp_extractive.data.splitters import RuleSplitter

    return json.loads(json.dumps(to_record(to_document(Record(fields, "", "1"), RuleSplitter()))))


def _keys(value, path=""):
    """Each path to a value, with its type: `.sentences[].start: number`."""
    if isinstance(value, dict):
        return {key for name, item in value.items() for key in _keys(item, f"{path}.{name}")}
    if isinstance(value, (list, tuple)):
        return {key for item in value for key in _keys(item, f"{path}[]")}
    return {path if value is None else f"{path}: {_JSON_TYPES[type(value)]}"}


def _run(*arguments):
    from allennlp_extractive.commands.main import main

    with open(arguments[-1].with_name("stdout"), "w+", encoding="utf-8") as output:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(io.StringIO()):
            main(list(map(str, arguments)))
        output.seek(0)
        return output.read()


def _lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def _summary_with_every_part():
    from allennlp_extractive.data.records import Record, to_document
    from allennlp_extractive.selection.summary import Keyword, Summary

    from allennlp_extractive.data.splitters import RuleSplitter

    document = to_document(Record({"sentences": _LINES}, "", "1"), RuleSplitter())
    summary = Summary.of_sentences(document, [0], [3, 2, 1], ["a warning"])
    summary.terms = {"salience": [3, 2, 1]}
    summary.keywords = [Keyword("mill", 4, 8, 1.0)]
    return summary


def _metrics():
    from allennlp_extractive.training.rouge_metric import SummaryRouge

    metric = SummaryRouge()
    metric(_LINES[:1], [_LINES[:2]])
    return metric.get_metric()


def _outputs(folder):
    good = [
        {"id": "a", "text": _TEXT, "summary": _LINES[1], "max_words": 2, "related": [_TEXT]},
        {"id": "b", "text": _TEXT, "summary": _LINES[0], "max_sentences": 2},
    ]
    mixed = [*good, {"id": "c", "text": 7}]
    for name, records in (("good", good), ("mixed", mixed)):
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(r) + "\n" for r in records))
    corpus, first, second, out = (folder / f"{n}.jsonl" for n in ("good", "first", "second", "out"))

    yield "predict_batch_json", allennlp_extractive.load().predict_batch_json(mixed)
    yield "Summary.to_json", _summary_with_every_part().to_json()
    yield "SummaryRouge", _metrics()
    _run("summarize", folder / "mixed.jsonl", "--output", out)
    yield "summarize", _lines(out)
    _run("prepare", corpus, "--output", folder / "prepared.jsonl")
    yield "prepare", _lines(folder / "prepared.jsonl")
    for path in (first, second):
        path.write_text("".join(json.dumps(record) + "\n" for record in _lines(out)[:2]))
    options = ("--references", corpus, "--json", "--keywords", "--per-document")
    table = json.loads(_run("score", first, second, *options, folder / "each.jsonl"))
    yield "score --json", {Path(file).stem: scores for file, scores in table.items()}
    yield "score --per-document", _lines(folder / "each.jsonl")


def _output_keys():
    with tempfile.TemporaryDirectory() as folder:
        return {f"output of {name}": sorted(_keys(v)) for name, v in _outputs(Path(folder))}


def describe():
    inputs = {f"input {key}": {"given": given, "read": _read(given)} for key, given in _inputs()}
    return inputs | _output_keys()


def breaks(recorded):
    outputs = _output_keys()
    for name, entry in recorded.items():
        if name.startswith("output"):
            # A key that was null is recorded with no type, and may have any.
            today = {*outputs[name], *(key.partition(":")[0] for key in outputs[name])}
            yield from (f"{name}: '{key}' has gone" for key in entry if key not in today)
            continue
        try:
            read = _read(entry["given"])
        except ValueError as error:
            yield f"{name}: is refused: {error}"
            continue
        for key, value in entry["read"].items():
            if read.get(key) != value:
                yield f"{name}: gave '{key}' {value!r} and now gives {read.get(key)!r}"
