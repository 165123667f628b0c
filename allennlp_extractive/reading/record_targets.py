"""What a record gives to train on and to score against: its references and labels."""

from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import layouts
from allennlp_extractive.reading.record_fields import Fields, is_list, show
from allennlp_extractive.reading.record_keys import SUMMARY_KEYS
from allennlp_extractive.text.document import Reference, is_blank
from allennlp_extractive.text.splitters import Splitter


def read_references(fields: Fields, splitter: Splitter) -> tuple[Reference, ...]:
    references = [
        _reference(fields, item, "references", splitter) for item in fields.items("references")
    ]
    if not any(references):
        keys = [key for key in SUMMARY_KEYS if key in fields.values]
        if isinstance(fields.values.get("target"), (int, float)):
            keys.remove("target")  # A class or a value in some other task.
        references = [_reference(fields, fields.values[key], key, splitter) for key in keys[:1]]
    return tuple(reference for reference in references if reference)


def _reference(fields: Fields, value: Any, key: str, splitter: Splitter) -> Reference:
    lines = [line.strip() for line in fields.joined(value, key).splitlines()]
    is_split = is_list(value)
    if "offsets" not in fields.values:  # A prepared corpus is read as it was written.
        untagged = [part for line in lines for part in layouts.without_sentence_tags(line)]
        is_split |= len(untagged) > len(lines)
        lines = untagged
    if not is_split:
        lines = [line[start:end] for line in lines for start, end in splitter.split(line)]
    return tuple(line for line in lines if not is_blank(line))


def read_labels(fields: Fields, count: int) -> tuple[float, ...] | None:
    if "labels" in fields.values:
        labels = fields.items("labels")
        for label in labels:
            if not isinstance(label, (int, float)) or not 0 <= label <= 1:
                raise InputError(
                    f"'labels' holds {show(label)}; give a number from 0 to 1 for each "
                    "sentence, or put sentence indices under 'label'"
                )
        if len(labels) != count:
            raise InputError(
                f"{count} sentences but {len(labels)} labels; give one label a sentence, "
                "or put sentence indices under 'label'"
            )
        return tuple(map(float, labels))
    indices = fields.values.get("label")
    if not isinstance(indices, (list, tuple)):
        return None  # A single 'label' is a class in some other task.
    for index in indices:
        if type(index) not in (int, float) or index not in range(count):
            raise InputError(
                f"'label' holds {show(index)}, and there are {count} sentences; "
                "give sentence indices as whole numbers, counted from 0"
            )
    chosen = set(indices)
    return tuple(float(index in chosen) for index in range(count))
