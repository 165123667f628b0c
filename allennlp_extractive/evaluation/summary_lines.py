"""Summaries in a plain file, one a line, as most summarization code writes them."""

import re
from collections.abc import Sequence

from allennlp_extractive.text.document import Reference, is_blank
from allennlp_extractive.text.splitters import Splitter

# What stands for a sentence break in PreSumm, Pegasus, OpenNMT and pointer-generator output.
# LaTeX is common in summaries of papers, and its `\nu` or `\nabla` is no escaped line break.
_SENTENCE_MARK = re.compile(
    r"<q>|<n>|</?t>|</?[sS]>|\\n(?!(?:u|abla|eq?|eg|ot|otin|oindent|ewline|ewcommand)(?![a-z]))"
)


def file_lines(text: str) -> list[str]:
    """Split at line ends alone; `str.splitlines` would also split at characters inside a line."""
    lines = re.split(r"\r\n|\r|\n", text)
    return lines if lines[-1] else lines[:-1]


def marked_sentences(line: str) -> Reference:
    """The parts of a line between its sentence marks: one part, if it has none."""
    return tuple(part.strip() for part in _SENTENCE_MARK.split(line) if not is_blank(part))


def split_unmarked(summaries: Sequence[Reference], splitter: Splitter) -> list[Reference]:
    """Split a file's summaries into sentences, unless any of them shows its own boundaries."""
    if any(len(summary) > 1 for summary in summaries):
        return list(summaries)
    return [
        tuple(line[start:end] for line in summary for start, end in splitter.split(line))
        for summary in summaries
    ]
