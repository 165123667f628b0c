"""The tokens that stand for a document's names (Cheng & Lapata 2016, section 5)."""

from collections.abc import Iterator, Sequence

from allennlp_extractive.text.entities import EntityNumbering

ENTITY_PREFIX = "@entity "
"""No word holds a space, so none is mistaken for a placeholder."""

MAX_ENTITIES = 300
"""Numbers start again after this many, so that the placeholders are a closed set."""


def placeholders(words: Sequence[str], numbering: EntityNumbering) -> Iterator[tuple[slice, str]]:
    """Where each name lies among the words, and the token that takes its place."""
    for start, end, number in numbering.mentions(words):
        yield slice(start, end), f"{ENTITY_PREFIX}{number % MAX_ENTITIES}"
