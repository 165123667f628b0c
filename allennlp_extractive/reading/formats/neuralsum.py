"""The `.summary` files that Cheng & Lapata (2016) released."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source

_LABELLED = re.compile(r"(.*\s|)([012])")
_ENTITY = re.compile(r"@entity\d+")
_MAP_ENTRY = re.compile(r"(@entity\d+):(.*)")
_STARRED = re.compile(r"(?<!\S)\*+([^\s*]+)\*+(?!\S)")
_LAYOUT = "a URL, labelled sentences, highlights and the entity map, with blank lines between"


class NeuralSumFormat(DocumentFormat):
    """Reads the sentences with the authors' labels, and puts the entities' names back.

    # Parameters

    maybe_label : `float`
        The label, from 0 to 1, for the sentences that the files mark 2 ("might be extracted").
    """

    suffixes = (".summary",)

    def __init__(self, maybe_label: float = 0.0, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if not 0 <= maybe_label <= 1:
            raise InputError(f"'maybe_label' is {maybe_label}; give a number from 0 to 1")
        self.maybe_label = maybe_label

    @classmethod
    def recognises(cls, source: Source) -> bool:
        return re.match(r"https?://\S+\r?\n\r?\n.*\t\t\t[012]\r?\n", source.head) is not None

    def read(self, source: Source) -> Iterator[Record]:
        lines = enumerate((line.strip() for line in re.split(r"\r\n|\r|\n", source.text())), 1)
        blocks = [list(block) for filled, block in groupby(lines, lambda x: bool(x[1])) if filled]
        names: dict[str, str] = {}
        if blocks and _MAP_ENTRY.match(blocks[-1][0][1]):
            for number, line in blocks.pop():
                entry = _match(_MAP_ENTRY, number, line, "@entityN:name")
                names[entry[1]] = entry[2].strip() or entry[1]
        if len(blocks) not in (2, 3) or len(blocks[0]) > 1:
            raise InputError(
                f"found {len(blocks)} block(s) of text; a NeuralSum file has {_LAYOUT}"
            )
        labelled = [
            _match(_LABELLED, *line, "a sentence, tabs and 0, 1 or 2") for line in blocks[1]
        ]
        sentences = [match[1].strip() for match in labelled]
        highlights = [_STARRED.sub(r"\1", line) for block in blocks[2:] for _, line in block]

        def restore(text: str) -> str:
            return _ENTITY.sub(lambda match: names.get(match[0], match[0]), text)

        fields = {
            "sentences": list(map(restore, sentences)),
            "summary": list(map(restore, highlights)),
            "labels": [(0, 1, self.maybe_label)[int(match[2])] for match in labelled],
            "entity_names": list(dict.fromkeys(names.values())),
        }
        unnamed = set(_ENTITY.findall(" ".join(sentences + highlights))).difference(names)
        warnings = [f"{len(unnamed)} entity marker(s) have no name in the file"] if unnamed else []
        yield Record(fields, source.origin, source.name, warnings=tuple(warnings))


def _match(pattern: re.Pattern[str], number: int, line: str, expected: str) -> re.Match[str]:
    match = pattern.fullmatch(line)
    if match is None:
        raise InputError(f"line {number} ends in {line[-30:]!r}; write {expected}")
    return match
