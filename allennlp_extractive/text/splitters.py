"""The ways to find a text's sentences. `data.splitters` registers them for configs."""

import copy
from typing import Optional

from allennlp_extractive.errors import InputError
from allennlp_extractive.text.document import Span
from allennlp_extractive.text.splitting import split_sentences
from allennlp_extractive.text.splitting.languages import find_language
from allennlp_extractive.text.splitting.lines import split_lines


class Splitter:
    """Finds sentences as offsets."""

    max_characters: Optional[int] = None
    """In a document, a longer sentence is cut into pieces, with a warning."""

    def split(self, text: str) -> list[Span]:
        """The span of each sentence, in order and without overlap."""
        raise NotImplementedError

    def for_language(self, language: str) -> "Splitter":
        """The splitter for a record that names its language, as a two-letter code."""
        return self


class RuleSplitter(Splitter):
    """Splits at stops, and at the line breaks that are not hard wraps.

    # Parameters

    language : `str`
        A two-letter code. `en` and `de` have lists of abbreviations; any other language gets the
        rules that need none. Every script's own stops count in every language.
    max_characters : `int`, optional
        In a document, a longer run without a sentence end is cut into pieces, with a warning.
    """

    def __init__(self, language: str = "en", max_characters: Optional[int] = 1000) -> None:
        find_language(language)
        if max_characters is not None and max_characters < 1:
            raise InputError(f"'max_characters' is {max_characters}; give 1 or more, or null")
        self.language = language
        self.max_characters = max_characters

    def split(self, text: str) -> list[Span]:
        return split_sentences(text, self.language)

    def for_language(self, language: str) -> Splitter:
        splitter = copy.copy(self)  # Keeps a subclass and its settings; threads share `self`.
        splitter.language = language
        return splitter


class LineSplitter(Splitter):
    """Takes each line that is not blank as one sentence."""

    def split(self, text: str) -> list[Span]:
        return split_lines(text)


SPLITTERS: dict[str, type[Splitter]] = {"rules": RuleSplitter, "lines": LineSplitter}
