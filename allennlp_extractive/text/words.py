"""Cut a chunk, which is a run of text between white space, into the tokens that a network reads."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import regex

from allennlp_extractive.text.rouge.tokens import UNICODE_WORD

BLANK = "@blank sentence"
"""The token of a sentence that has none. No word holds a space, so none is mistaken for it."""

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"  # Kana and Han: a token a character.
_PLAIN_ENGLISH = re.compile(r'("?)([A-Za-z]+[a-z])([.,]?)("?)')

LONGEST_FOR_AFFIXES = 60
"""Affix rules take quadratic time on a chunk, so a longer one is cut by `regex_words`."""

regex_words = re.compile(rf"[^\W{_UNSPACED}]+|\S").findall
"""Runs of letters and digits, much as in ROUGE, and each other visible character."""

script_words = regex.compile(rf"{UNICODE_WORD}|\S", regex.V1).findall
"""As `regex_words`, but exactly ROUGE's Unicode words: a Hindi or Thai letter keeps its marks."""

_NUMBER = re.compile(r"\d[\d.,]*")


def zero_if_number(word: str) -> str:
    return "0" if word[:1].isdigit() and _NUMBER.fullmatch(word) else word


@dataclass(frozen=True)
class AffixRules:
    """Applies the rules of one of spaCy's languages, which an exported model holds as data.

    # Parameters

    language : `str`
    exceptions : `Mapping[str, Sequence[str]]`
        Chunks with their tokens, such as "don't" and "U.S.".
    prefix, suffix, infix : `str`
        Patterns for what comes off a chunk's start and end, and for what divides the rest.
    token, url : `str`
        Patterns for what is kept whole, before and after the affixes have come off.
    """

    language: str
    exceptions: Mapping[str, Sequence[str]]
    prefix: str
    suffix: str
    infix: str
    token: str
    url: str

    def __call__(self, chunk: str) -> Sequence[str]:
        if len(chunk) > LONGEST_FOR_AFFIXES:
            return regex_words(chunk)
        # Most new chunks are a plain word, perhaps with a stop, and the patterns take 0.1 ms.
        plain = _PLAIN_ENGLISH.fullmatch(chunk) if self.language == "en" else None
        if plain and self.exceptions.keys().isdisjoint((plain[2], plain[2] + plain[3])):
            return [part for part in plain.groups() if part]
        return self._rejoined(self._pieces(chunk, self.exceptions))

    @cached_property
    def _patterns(self) -> dict[str, re.Pattern[str]]:
        names = ("prefix", "suffix", "infix", "token", "url")
        return {name: re.compile(getattr(self, name)) for name in names}

    def _affix(self, kind: str, text: str) -> str:
        match = self._patterns[kind].search(text)
        return match[0] if match else ""

    def _pieces(self, rest: str, exceptions: Mapping[str, Sequence[str]]) -> list[str]:
        before: list[str] = []
        after: list[str] = []
        while rest and rest not in exceptions and not self._patterns["token"].match(rest):
            prefix = self._affix("prefix", rest)
            suffix = self._affix("suffix", rest[len(prefix) :])
            if not prefix and not suffix:
                break
            if prefix and rest[len(prefix) :] in exceptions:
                suffix = ""
            elif suffix and rest[: -len(suffix)] in exceptions:
                prefix = ""
            before, after = [*before, prefix], [suffix, *after]
            rest = rest[len(prefix) : len(rest) - len(suffix)]
        middle = exceptions.get(rest) or self._divided(rest)
        return [piece for piece in (*before, *middle, *after) if piece]

    def _divided(self, text: str) -> list[str]:
        if self._patterns["token"].match(text) or self._patterns["url"].match(text):
            return [text]
        infixes = (match.span() for match in self._patterns["infix"].finditer(text))
        cuts = [0, *(edge for span in infixes if span[0] for edge in span), len(text)]
        return [text[start:end] for start, end in pairwise(cuts)]

    def _rejoined(self, pieces: list[str]) -> list[str]:
        """Apply the exceptions that the patterns took apart, as in "Smith/U.S.", longest first."""
        claimed: set[int] = set()
        found: dict[int, tuple[int, Sequence[str]]] = {}
        for size in range(len(pieces), 0, -1):
            for start in range(len(pieces) - size + 1):
                run = pieces[start : start + size]
                text = "".join(run)
                if text not in self.exceptions or not self._is_taken_apart(text, run):
                    continue
                if claimed.isdisjoint((start, start + size - 1)):
                    found[start] = size, self.exceptions[text]
                claimed.update(range(start, start + size))
        for start in sorted(found, reverse=True):
            size, tokens = found[start]
            pieces[start : start + size] = tokens
        return pieces

    def _is_taken_apart(self, text: str, run: list[str]) -> bool:
        has_affix = any(self._patterns[kind].search(text) for kind in ("prefix", "suffix", "infix"))
        return has_affix and self._pieces(text, {}) == run
