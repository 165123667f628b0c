"""From a data folder to prepared corpora in the output folder."""

import re
import sys
from functools import cached_property
from itertools import islice

from allennlp_extractive.reading.corpus import read_records
from reproduction.dailymail import Truecaser, cleaned
from reproduction.steps import run, write_lines

NAMES = [
    f"{source}-{split}"
    for source in ("cnn", "dailymail")
    for split in ("train", "validation", "test")
]
_STORIES_FOR_CASE = 10000  # Of CNN. They hold nearly every word that is not a name.
_SENTENCE_END = re.compile(r'(?<=[.?!"])\s+')


class Corpora:
    """Each is named as in `NAMES`, and is made the first time that it is asked for."""

    def __init__(self, data, folder, limit=None):
        self._folder, self._limit = folder, limit
        self._sources = {name: _source(data, name) for name in NAMES}

    def file(self, name):
        """The file's name in the output folder. `cnn-train-5000` is the first 5,000 stories."""
        file = self._folder / f"{name}.jsonl"
        if file.exists():
            return file.name
        whole, count = (name, None) if name in NAMES else name.rsplit("-", 1)
        counts = [int(limit) for limit in (count, self._limit) if limit]
        records = _fields(self._sources[whole], min(counts, default=None))
        if whole.endswith("test"):
            write_lines(file, records)
            return file.name
        if name.startswith("dailymail"):
            records = (cleaned(fields, self._truecaser) for fields in records)
        unprepared = file.with_suffix(".unprepared.jsonl")
        write_lines(unprepared, records)
        command = ["allennlp-extractive", "prepare", unprepared.name, "--output", file.name]
        run(self._folder, f"prepare {name}", *command)
        unprepared.unlink()
        return file.name

    def path(self, names):
        """Several corpora as one data path."""
        return ",".join(map(self.file, names))

    @cached_property
    def _truecaser(self):
        stories = _fields(self._sources["cnn-train"], self._limit or _STORIES_FOR_CASE)
        texts = (story.get("article") or story["text"] for story in stories)
        return Truecaser(line for text in texts for line in _SENTENCE_END.split(text))


def _source(data, name):
    source, split = name.split("-")
    found = sorted((data / source).glob(f"{split}*"))
    if not found:
        sys.exit(f"{data / source} has no file or folder whose name starts with '{split}'")
    return ",".join(map(str, found))


def _fields(path, count):
    for record in islice(read_records(str(path)), count):
        if record.error:
            sys.exit(f"{record.origin}: {record.error}")
        yield {**record.fields, "id": record.id}
