"""Find names without a model, and number them within a document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile

import regex

from allennlp_extractive.text.stop_words import STOP_WORDS

# The capital comes first and the look-behind second, so that the search can skip ahead.
_RUN = regex.compile(r"\p{Lu}(?<!\w.)\w*+(?:(?:[-.&'’]|\s++)\p{Lu}\w*+)*+")
_OPENS_CLAUSE = re.compile(r"(?:^\W*|[\"“‘`]|(?:\s'|:|--|\))\s*)$")
_WORD = regex.compile(r"\w+")
_LONGEST_NAME = 6


def capitalised_names(sentences: Iterable[str]) -> list[str]:
    """The distinct runs of capitalised words, in order of appearance.

    A lone word that opens a sentence or quotation is no evidence of a name, and neither is a
    heading or a sentence in capitals.
    """
    names: dict[str, None] = {}
    for sentence in sentences:
        if sentence.isupper():
            continue
        for match in _RUN.finditer(sentence):
            words = match.group().split()
            before = sentence[max(0, match.start() - 4) : match.start()]
            if len(words) == 1 and (not before or _OPENS_CLAUSE.search(before)):
                continue
            words = list(dropwhile(_is_stop_word, words))
            if 0 < len(words) <= _LONGEST_NAME:
                names[" ".join(words)] = None
    return list(names)


def _is_stop_word(word: str) -> bool:
    return word.lower() in STOP_WORDS and not word[1:].isupper()


class EntityNumbering:
    """Finds a document's names among words, and numbers them by first mention.

    A one-word name that ends a longer one ("Quill" and "Mara Quill") has the same number.

    # Parameters

    names : `Iterable[Sequence[str]]`
        The words of each name.
    """

    def __init__(self, names: Iterable[Sequence[str]]) -> None:
        distinct = dict.fromkeys(tuple(name) for name in names if name)
        full_names = {name[-1:]: name for name in reversed(distinct) if len(name) > 1}
        self._entities = {name: full_names.get(name, name) for name in distinct}
        self._lengths: dict[str, list[int]] = {}  # Of the names that open with a word, descending.
        for length, first in sorted({(len(name), name[0]) for name in distinct}, reverse=True):
            self._lengths.setdefault(first, []).append(length)
        self._numbers: dict[tuple[str, ...], int] = {}

    def mentions(self, words: Sequence[str]) -> Iterator[tuple[int, int, int]]:
        """Yield the start, end (exclusive) and entity number of each longest match."""
        free = 0
        for start, word in enumerate(words):
            if start < free or word not in self._lengths:
                continue
            for length in self._lengths[word]:
                if (end := start + length) > len(words):
                    continue
                if (entity := self._entities.get(tuple(words[start:end]))) is not None:
                    yield start, end, self._numbers.setdefault(entity, len(self._numbers))
                    free = end
                    break


def find_entities(names: Iterable[str], sentences: Iterable[str]) -> list[set[int]]:
    """The entities that each sentence mentions, under the numbers of an `EntityNumbering`."""
    numbering = EntityNumbering(map(_WORD.findall, names))
    return [{n for _, _, n in numbering.mentions(_WORD.findall(text))} for text in sentences]
