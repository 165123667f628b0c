"""One JSON object a line, as in the Hugging Face and MatchSum releases."""

import re
from collections.abc import Iterator

from allennlp_extractive.reading import limits
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.formats.json_array import JsonFormat
from allennlp_extractive.reading.records import Record, parse_json_line
from allennlp_extractive.reading.sources import Source
from allennlp_extractive.text.document import is_blank


class JsonLinesFormat(DocumentFormat):
    """JSON Lines. A bad line is one bad record, and the lines after it are still read."""

    suffixes = (".jsonl", ".ndjson", ".jsonlines", ".json")

    @classmethod
    def recognises(cls, source: Source) -> bool:
        return re.match(r'\s*\{[ \t]*"[^"\n]*"[ \t]*:', source.head) is not None

    def read(self, source: Source) -> Iterator[Record]:
        if JsonFormat.recognises(source):  # An array or an indented object, under the wrong name.
            yield from JsonFormat.with_options(**vars(self)).read(source)
            return
        count = 0
        for number, line in enumerate(source.lines(), 1):
            if line is not None and is_blank(line):
                continue
            count += 1
            origin, default_id = f"{source.origin}, line {number}", f"{source.name}:{count}"
            if line is None:
                yield Record(
                    {}, origin, default_id, limits.too_large("the line", limits.MAX_RECORD)
                )
            else:
                yield self.rename(parse_json_line(line, origin=origin, default_id=default_id))
