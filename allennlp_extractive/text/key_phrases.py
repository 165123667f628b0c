"""A document's key phrases: runs of content words that recur, come early, or are in the title."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import regex

from allennlp_extractive.text.document import Document, Span
from allennlp_extractive.text.function_words import function_words
from allennlp_extractive.text.rouge.tokens import UNICODE_WORD, unicode_tokens, unicode_words
from allennlp_extractive.text.scripts import HAN_OR_KANA, THAI_OR_KIN

Stems = tuple[str, ...]

_EMPTY_CHINESE = """可以 可能 然后 大家 里面 实际上 因为 所以 如果 已经 应该 需要 现在 非常
    比较 时候 觉得 知道 进行 通过 对于 关于 自己 一下 一样 一种 当然 首先 包括 目前 其实 以及"""

_piece = regex.compile(
    rf"""
      (?P<gap> [a-z]+://\S+ | \{{\w+\}} | \w*n['’]t\b | ['’](?:s|d|m|ll|re|ve)\b
              | {"|".join(_EMPTY_CHINESE.split())} )
    | (?P<han> {HAN_OR_KANA} )
    | (?P<thai> {THAI_OR_KIN}\p{{M}}* )
    | (?P<word> (?:\p{{L}}\.){{2,}}
              | (?:{UNICODE_WORD})(?:(?:[-_]|(?<=\d)[.,](?=\d))(?:{UNICODE_WORD}))* )
    | (?P<gap> \S )
    """,
    regex.V1 | regex.VERBOSE,
)
_SIZES = {"word": (1, 4), "han": (2, 8), "thai": (3, 12)}
"""The fewest and the most pieces in a phrase. In a script without spaces a piece is a letter."""

_EMPTY_WORDS = """
    according actually added al asked based called came come comes eg et etc fig figure first found
    get gets getting go goes going gon good got ie include included includes including know known
    last let like likely look lot made make makes making may maybe mean mr mrs ms need needs new
    next oh ok okay one really right said say saying says second see seen show showed shown shows
    sort table take takes tell thing things think thought three time told took two uh um use used
    uses using want wanted way well went year years yeah yes mm hmm mm-hmm"""
"""English words that recur in any text, and name nothing."""

_EMPTY = frozenset(_EMPTY_WORDS.split())
_PART_OF_LONGER = 0.6  # A phrase gives way to a longer one that holds this share of its mentions.
_LENGTH_BONUS, _NAME_BONUS, _TITLE_BONUS = 0.7, 1.3, 2.0
_OPENING = 1000  # Characters. A first mention here counts up to twice as much as a late one.


@dataclass(slots=True)
class _Phrase:
    span: Span
    least_pieces: int
    mentions: int = 0
    is_whole_run: bool = False
    is_name: bool = False


def key_phrases(document: Document, count: int) -> list[tuple[Span, float]]:
    """Up to `count` phrases, best first: where each first stands, and a score of at most 1.

    No two share most of their words.
    """
    phrases = _phrases(document)
    longer: Counter[Stems] = Counter()
    for stems, phrase in phrases.items():
        for part in (stems[1:], stems[:-1]):
            longer[part] = max(longer[part], phrase.mentions)
    title = f" {' '.join(unicode_tokens(document.title))} "
    scores = {
        stems: _score(stems, phrase, phrases)
        * (_TITLE_BONUS if f" {' '.join(stems)} " in title else 1)
        for stems, phrase in phrases.items()
        if len(stems) >= phrase.least_pieces
        and (phrase.mentions > 1 or phrase.is_whole_run)
        and longer[stems] < max(2, _PART_OF_LONGER * phrase.mentions)
        and any(len(stem) > 1 or not stem.isascii() for stem in stems if not stem[0].isdigit())
    }
    chosen: list[Stems] = []
    used: set[Stems] = set()
    for stems in sorted(scores, key=scores.__getitem__, reverse=True):
        size = phrases[stems].least_pieces
        units = {stems[i : i + size] for i in range(len(stems) - size + 1)}
        if 2 * len(units & used) <= len(units) and (len(units) > 1 or not units & used):
            chosen.append(stems)
            used |= units
            if len(chosen) == count:
                break
    return [(phrases[stems].span, scores[stems] / scores[chosen[0]]) for stems in chosen]


def _score(stems: Stems, phrase: _Phrase, phrases: dict[Stems, _Phrase]) -> float:
    """The geometric mean of the phrase's mentions and its words', with the bonuses."""
    words = len(stems) / phrase.least_pieces
    of_words = math.exp(sum(math.log(phrases[stem,].mentions) for stem in stems) / len(stems))
    of_words = of_words if phrase.least_pieces == 1 else phrase.mentions
    return (
        phrase.mentions**0.7
        * of_words**0.3
        * (1 + _LENGTH_BONUS * min(words - 1, 2))
        * (1 + 1 / (1 + phrase.span[0] / _OPENING))
        * (_NAME_BONUS if phrase.is_name else 1)
    )


def _phrases(document: Document) -> dict[Stems, _Phrase]:
    phrases: dict[Stems, _Phrase] = {}
    for kind, run, opens_sentence in _runs(document):
        least, most = _SIZES[kind]
        stems = tuple(stem for stem, _ in run)
        for first, (_, (start, _)) in enumerate(run):
            is_name = document.text[start].isupper() and not (opens_sentence and first == 0)
            for last in range(first, min(first + most, len(run))):
                key = stems[first : last + 1]
                if (phrase := phrases.get(key)) is None:
                    phrase = phrases[key] = _Phrase((start, run[last][1][1]), least)
                phrase.mentions += 1
                phrase.is_whole_run |= len(key) == len(run)
                phrase.is_name |= is_name
    return phrases


def _runs(document: Document) -> Iterator[tuple[str, list[tuple[str, Span]], bool]]:
    """Each run of content words of one script: its kind, its stems, and if it opens a sentence."""
    stop_words = function_words(document.text, document.language) | _EMPTY
    stems: dict[str, str] = {}
    for (start, end), sentence in zip(document.spans, document.read_sentences, strict=True):
        kind, run = "gap", list[tuple[str, Span]]()
        for piece in _piece.finditer(document.text, start, end) if sentence else ():
            if (stem := stems.get(text := piece[0])) is None:
                is_gap = piece.lastgroup == "gap" or "-".join(unicode_words(text)) in stop_words
                is_acronym = text in ("US", "WHO", "IT")
                stem = stems[text] = (
                    "" if is_gap and not is_acronym else " ".join(unicode_tokens(text))
                )
            own = piece.lastgroup if stem else "gap"
            if run and own != kind:
                yield kind, run, run[0][1][0] == start
                run = []
            kind = own
            run += [(stem, piece.span())] if stem else []
        if run:
            yield kind, run, run[0][1][0] == start
