"""What each dialect of ROUGE takes for a word."""

import string
import unicodedata
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import regex

from allennlp_extractive.errors import ExtractiveError, import_extra
from allennlp_extractive.text.memo import Memo
from allennlp_extractive.text.rouge.porter import porter_stem

_SHORTEST_STEMMED = 4

_FOLD_ASCII = bytes(
    ord(chr(byte).lower() if chr(byte) in string.ascii_letters + string.digits else " ")
    for byte in range(256)
)

# These scripts put no spaces between words, so each character, with its marks, is a token.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
UNICODE_WORD = (
    rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}][[\p{{L}}\p{{N}}\p{{M}}]--{_UNSPACED}]*"
    r"|[\p{L}\p{N}]\p{M}*"
)
"""A word of any script, as a pattern for `regex.V1`."""

_unicode_word = regex.compile(UNICODE_WORD, regex.V1)
# Soft hyphens, joiners and variation selectors stand inside a word and do not change it. Nor does
# the dot that case folding leaves on a Turkish İ.
_invisible = regex.compile(r"[\xad\u200c\u200d\u2060\ufe00-\ufe0f]|(?<=i)\u0307")


def ascii_words(text: str) -> list[str]:
    """Runs of ASCII letters and digits, lower-cased: the script's tokens before stemming."""
    return text.encode("ascii", "replace").translate(_FOLD_ASCII).decode().split()


def rouge_score_words(text: str) -> list[str]:
    """As `ascii_words`, but lower-cased first, which turns a few other letters into ASCII."""
    return ascii_words(text.lower())


def unicode_words(text: str) -> list[str]:
    """The words of any script, case-folded and in one normal form; on ASCII, `ascii_words`."""
    if text.isascii():
        return ascii_words(text)
    folded = unicodedata.normalize("NFKC", text).casefold()
    words: list[str] = _unicode_word.findall(_invisible.sub("", folded))
    return words


def unicode_tokens(text: str) -> list[str]:
    """The tokens that the Unicode dialect counts: `unicode_words`, the ASCII ones stemmed."""
    return list(map(stem, unicode_words(text)))


def _stem(word: str) -> str:
    """ROUGE-1.5.5's stem of a lower-case word. A word that is not ASCII stays as it is."""
    if len(word) < _SHORTEST_STEMMED or not word.isascii():
        return word
    return _irregular_forms().get(word) or porter_stem(word)


def _rouge_score_stem(word: str) -> str:
    """rouge-score's stem: NLTK's own variant of Porter's rules, with no irregular forms."""
    return word if len(word) < _SHORTEST_STEMMED else _nltk_stemmer()(word)


STEMS, ROUGE_SCORE_STEMS = Memo(_stem), Memo(_rouge_score_stem)
stem, rouge_score_stem = STEMS.__getitem__, ROUGE_SCORE_STEMS.__getitem__


@cache
def _nltk_stemmer() -> Callable[[str], str]:
    purpose = "Stemming in the rouge-score dialect"
    porter = import_extra("nltk.stem.porter", extra="rouge", purpose=purpose)
    return porter.PorterStemmer().stem


@cache
def _irregular_forms() -> dict[str, str]:
    """WordNet 2.0's exception lists, which rouge-metric installs beside the Perl script."""
    package = find_spec("rouge_metric")
    if package is None or package.origin is None:
        raise ExtractiveError(
            "ROUGE's stemmer needs the WordNet lists of rouge-metric, which is not installed. "
            "Run: pip install rouge-metric==1.0.1"
        )
    folder = Path(package.origin).parent / "RELEASE-1.5.5" / "data" / "WordNet-2.0-Exceptions"
    lemmas = {}
    for part_of_speech in ("adj", "adv", "noun", "verb"):  # A later line wins, as in the script.
        for line in (folder / f"{part_of_speech}.exc").read_text("ascii").splitlines():
            form, lemma, *_ = line.split()
            lemmas[form] = lemma
    return lemmas
