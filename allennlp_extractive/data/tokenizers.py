"""Word tokenizers that need no downloaded model, and share one `Token` among equal words.

Sharing is what lets a large corpus fit in memory: a token costs one pointer. The price is that
tokens carry no offsets; `TokenizedDocument.token_spans` finds them when they are wanted.
"""

import re
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from allennlp.data.tokenizers import Token, Tokenizer

from allennlp_extractive.text.memo import Memo

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"  # Kana and Han: a token a character.
_WORD = re.compile(rf"[^\W{_UNSPACED}]+|\S")
_PLAIN_ENGLISH = re.compile(r'("?)([A-Za-z]+[a-z])([.,]?)("?)')
_MOST_SPACY_WORDS = 2**17
_LONGEST_FOR_SPACY = 60  # Its affix rules take quadratic time on a run without white space.

shared_token = Memo[str, Token](Token).__getitem__
"""The token for a text. It is shared, so do not change it."""


def _regex_tokens(chunk: str) -> tuple[Token, ...]:
    return tuple(map(shared_token, _WORD.findall(chunk)))


_REGEX_TOKENS = Memo(_regex_tokens)


@Tokenizer.register("regex_words")
class RegexWordTokenizer(Tokenizer):
    """A token is a run of letters and digits, much as in ROUGE, or any other visible character."""

    def tokenize(self, text: str) -> list[Token]:
        return list(chain.from_iterable(map(_REGEX_TOKENS.__getitem__, text.split())))


@lru_cache
def _spacy_rules(language: str) -> Any:
    import spacy

    return spacy.blank(language).tokenizer


def _spacy_tokens(language: str, chunk: str) -> tuple[Token, ...]:
    if len(chunk) > _LONGEST_FOR_SPACY:
        return _regex_tokens(chunk)
    rules = _spacy_rules(language)
    # Most new chunks are a plain word, perhaps with a stop, and spaCy takes 0.1 ms for any.
    plain = _PLAIN_ENGLISH.fullmatch(chunk) if language == "en" else None
    if plain and plain[2] not in rules.rules and plain[2] + plain[3] not in rules.rules:
        return tuple(map(shared_token, filter(None, plain.groups())))
    if len(rules.vocab) > _MOST_SPACY_WORDS:  # spaCy keeps every word that it has ever seen.
        _spacy_rules.cache_clear()
    return tuple(shared_token(token.text) for token in rules(chunk))


@lru_cache
def _spacy_memo(language: str) -> Memo[str, tuple[Token, ...]]:
    return Memo(partial(_spacy_tokens, language), size=2**17)


@Tokenizer.register("spacy_words")
class SpacyWordTokenizer(Tokenizer):
    """spaCy's rule-based tokens, remembered for each run of text between white space.

    # Parameters

    language : `str`, optional (default = `"en"`)
    """

    def __init__(self, language: str = "en") -> None:
        self._language = language

    def tokenize(self, text: str) -> list[Token]:
        return list(chain.from_iterable(map(_spacy_memo(self._language).__getitem__, text.split())))
