"""Word tokenizers that need no downloaded model, and share one `Token` among equal words.

Sharing is what lets a large corpus fit in memory: a token costs one pointer. The price is that
tokens carry no offsets; `TokenizedDocument.token_spans` finds them when they are wanted.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from allennlp.data.tokenizers import Token, Tokenizer

from allennlp_extractive.text.memo import Memo
from allennlp_extractive.text.words import (
    LONGEST_FOR_AFFIXES,
    AffixRules,
    regex_words,
    script_words,
)

_MOST_SPACY_WORDS = 2**17
_NEVER = "(?!)"

shared_token = Memo[str, Token](Token).__getitem__
"""The token for a text. It is shared, so do not change it."""


def _shared_tokens(cut: Callable[[str], Sequence[str]], chunk: str) -> tuple[Token, ...]:
    return tuple(map(shared_token, cut(chunk)))


_REGEX_TOKENS = Memo(partial(_shared_tokens, regex_words))


@Tokenizer.register("regex_words")
class RegexWordTokenizer(Tokenizer):
    """A token is a run of letters and digits, much as in ROUGE, or any other visible character."""

    def tokenize(self, text: str) -> list[Token]:
        return list(chain.from_iterable(map(_REGEX_TOKENS.__getitem__, text.split())))


_SCRIPT_TOKENS = Memo(partial(_shared_tokens, script_words), size=2**17)


@Tokenizer.register("script_words")
class ScriptWordTokenizer(Tokenizer):
    """A token is a word of ROUGE's `unicode` dialect, or any other visible character."""

    def tokenize(self, text: str) -> list[Token]:
        return list(chain.from_iterable(map(_SCRIPT_TOKENS.__getitem__, text.split())))


@lru_cache
def _spacy_tokenizer(language: str) -> Any:
    import spacy

    return spacy.blank(language).tokenizer


@lru_cache
def _affix_rules(language: str) -> AffixRules | None:
    from spacy.attrs import ORTH
    from spacy.tokenizer import Tokenizer as RuleTokenizer

    spacys = _spacy_tokenizer(language)
    if type(spacys) is not RuleTokenizer:
        return None
    exceptions = {
        chunk: [token.get(ORTH) or token["ORTH"] for token in tokens]
        for chunk, tokens in spacys.rules.items()
    }
    methods = (
        *(spacys.prefix_search, spacys.suffix_search, spacys.infix_finditer),
        *(spacys.token_match, spacys.url_match),
    )
    patterns = (method.__self__.pattern if method else _NEVER for method in methods)
    return AffixRules(language, exceptions, *patterns)


def _segmented(language: str, chunk: str) -> Sequence[str]:
    if len(chunk) > LONGEST_FOR_AFFIXES:
        return regex_words(chunk)
    segmenter = _spacy_tokenizer(language)
    if len(segmenter.vocab) > _MOST_SPACY_WORDS:  # spaCy keeps every word that it has ever seen.
        _spacy_tokenizer.cache_clear()
    return [token.text for token in segmenter(chunk)]


@lru_cache
def _spacy_memo(language: str) -> Memo[str, tuple[Token, ...]]:
    cut = _affix_rules(language) or partial(_segmented, language)
    return Memo(partial(_shared_tokens, cut), size=2**17)


@Tokenizer.register("spacy_words")
class SpacyWordTokenizer(Tokenizer):
    """spaCy's rule-based tokens, remembered for each run of text between white space.

    # Parameters

    language : `str`, optional (default = `"en"`)
    """

    def __init__(self, language: str = "en") -> None:
        self._language = language

    @property
    def rules(self) -> AffixRules | None:
        """None for a language, such as Chinese, that spaCy cuts with a segmenter."""
        return _affix_rules(self._language)

    def tokenize(self, text: str) -> list[Token]:
        return list(chain.from_iterable(map(_spacy_memo(self._language).__getitem__, text.split())))
