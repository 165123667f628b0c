"""From a document to the arrays that an exported network reads."""

import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from allennlp_extractive.text.document import Document
from allennlp_extractive.text.entities import EntityNumbering, capitalised_names
from allennlp_extractive.text.memo import Memo
from allennlp_extractive.text.mentions import (
    IS_WORD,
    first_positions,
    mention_statistics,
    stem_key,
    token_stem,
)
from allennlp_extractive.text.ngrams import first_ngrams
from allennlp_extractive.text.placeholders import placeholders
from allennlp_extractive.text.relevance import Relevance
from allennlp_extractive.text.relevance import relevance as relevance_of
from allennlp_extractive.text.token_statistics import token_statistics
from allennlp_extractive.text.words import (
    BLANK,
    AffixRules,
    regex_words,
    script_words,
    zero_if_number,
)

Arrays = dict[str, np.ndarray]

_PADDED_TOKENS_PER_BLOCK = 8192


@dataclass(frozen=True)
class Tokens:
    """A document's tokens.

    # Parameters

    codes : `np.ndarray`
        Shape `(tokens, 1 + vocabularies)`: the token's `stem_key`, and its id in each vocabulary.
    lengths : `np.ndarray`
        Shape `(sentences,)`: tokens in each sentence, never 0.
    """

    codes: np.ndarray
    lengths: np.ndarray

    @cached_property
    def first_mentions(self) -> np.ndarray:
        return first_positions(self.codes[:, 0])

    @cached_property
    def layout(self) -> Arrays:
        return layout_arrays(self.lengths)

    def ngrams(self) -> np.ndarray:
        is_word = self.codes[:, 0] & IS_WORD
        return first_ngrams(self.first_mentions, is_word, self.layout["sentence_of_token"])

    def blocks(self) -> Iterator[tuple[slice, Arrays]]:
        """The tokens and layouts of runs of sentences, each small even when padded."""
        first = start = end = longest = 0
        for index, length in enumerate(self.lengths.tolist()):
            if (
                index > first
                and (index - first + 1) * max(longest, length) > _PADDED_TOKENS_PER_BLOCK
            ):
                yield slice(start, end), layout_arrays(self.lengths[first:index])
                first, start, longest = index, end, 0
            end, longest = end + length, max(longest, length)
        yield slice(start, end), layout_arrays(self.lengths[first:])


def layout_arrays(lengths: np.ndarray) -> Arrays:
    """What the graphs know of where sentences lie. No shape may depend on a value inside them."""
    return {
        "lengths": lengths,
        "sentence_of_token": np.arange(len(lengths)).repeat(lengths),
        "steps": np.arange(lengths.max()),
    }


class InputMaker:
    """Tokenizes as the model's dataset reader did.

    The codes of a chunk's tokens are remembered as bytes. So a chunk costs one look-up, and a
    document's array is one join.

    # Parameters

    settings : `Mapping[str, Any]`
        Of the model file.
    """

    def __init__(self, settings: Mapping[str, Any]) -> None:
        rules = settings["affix_rules"]
        self._cut: Callable[[str], Sequence[str]] = (
            AffixRules(**rules)
            if rules
            else script_words
            if settings.get("script_words")
            else regex_words
        )
        self._prose_only: bool = settings.get("prose_only", False)
        self._has_features: bool = settings.get("token_statistics", False)
        self._replaces_names: bool = settings["replaces_names"]
        self._statistics: list[str] = settings["mention_statistics"]
        self._vocabularies = {name: _Vocabulary(**v) for name, v in settings["word_ids"].items()}
        self._needs_stems = bool(
            self._statistics or settings["sets"] or settings.get("forecasts") or self._has_features
        )
        self._code = struct.Struct(f"{1 + len(self._vocabularies)}q")
        self._word_codes = Memo(self._code_of_word).__getitem__
        self._chunk_codes = Memo(self._codes_of_chunk).__getitem__
        self._chunk_words = Memo(self._cut).__getitem__

    def tokenize(self, document: Document) -> Tokens:
        sentences = document.read_sentences if self._prose_only else document.sentences
        if self._replaces_names and (
            names := document.entity_names or capitalised_names(sentences)
        ):
            numbering = EntityNumbering(map(self._words, names))
            packed = [self._with_placeholders(sentence, numbering) for sentence in sentences]
        else:
            packed = [b"".join(map(self._chunk_codes, sentence.split())) for sentence in sentences]
        if not all(packed):
            packed = [codes or self._word_codes(BLANK) for codes in packed]
        lengths = np.fromiter(map(len, packed), np.int64, len(packed)) // self._code.size
        codes = np.frombuffer(b"".join(packed), np.int64).reshape(-1, 1 + len(self._vocabularies))
        return Tokens(codes, lengths)

    def embedder_inputs(self, tokens: Tokens) -> Arrays:
        """For each token embedder, an array whose first axis is `tokens`."""
        arrays = {name: tokens.codes[:, k].copy() for k, name in enumerate(self._vocabularies, 1)}
        return arrays | {
            name: mention_statistics(tokens.first_mentions) for name in self._statistics
        }

    def features(self, document: Document, tokens: Tokens, relevance: Relevance | None) -> Arrays:
        """`token_features`, if the model reads them."""
        if not self._has_features:
            return {}
        keys, scores = tokens.codes[:, 0].copy(), (relevance or relevance_of(document)).scores
        return {
            "token_features": token_statistics(document, keys, tokens.lengths, scores, self._keys)
        }

    def _keys(self, text: str) -> np.ndarray:
        codes = b"".join(map(self._word_codes, script_words(text)))
        return np.frombuffer(codes, np.int64)[:: 1 + len(self._vocabularies)]

    def _words(self, text: str) -> list[str]:
        return list(chain.from_iterable(map(self._chunk_words, text.split())))

    def _with_placeholders(self, sentence: str, numbering: EntityNumbering) -> bytes:
        words = self._words(sentence)
        for span, placeholder in reversed(list(placeholders(words, numbering))):
            words[span] = [placeholder]
        return b"".join(map(self._word_codes, words))

    def _codes_of_chunk(self, chunk: str) -> bytes:
        return b"".join(map(self._word_codes, self._cut(chunk)))

    def _code_of_word(self, word: str) -> bytes:
        key = stem_key(token_stem(word) if self._needs_stems else word)
        return self._code.pack(key, *[ids.of(word) for ids in self._vocabularies.values()])


class _Vocabulary:
    def __init__(self, words: list[str], unknown: int, lowercase: bool, numbers_as_zero: bool):
        self._ids = dict(zip(words, range(len(words)), strict=True))
        self._unknown, self._lowercase, self._numbers_as_zero = unknown, lowercase, numbers_as_zero

    def of(self, word: str) -> int:
        word = zero_if_number(word) if self._numbers_as_zero else word
        return self._ids.get(word.lower() if self._lowercase else word, self._unknown)
