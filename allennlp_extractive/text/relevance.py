"""How much each sentence bears on a question: BM25 of the sentence, and of the passages around it.

An answer in a report is a sentence that has the question's words. An answer in a meeting is a
stretch of talk, in which few turns have them.
"""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from allennlp_extractive.text.document import Document
from allennlp_extractive.text.function_words import FUNCTION_WORDS, function_words
from allennlp_extractive.text.rouge.tokens import stem, unicode_words
from allennlp_extractive.text.scripts import UNSPACED_LETTER

REACHES = (0, 30, 100, 300)
"""How many words on either side of a sentence count with it. Trained models depend on these."""

_SATURATION, _LENGTH_WEIGHT = 1.2, 0.5  # BM25's k1 and b.
_MOST_TERMS = 64  # The rarest of a long question are kept, since each costs a pass.
_MOST_OF_A_QUESTION, _NEARLY_BEST = 0.6, 0.9  # Shares of its words' idf, and of the best's.
_PREFIX = 6  # Stands for the stem in a language that we cannot stem.
_is_unspaced = re.compile(UNSPACED_LETTER).match

_ASKING = """
    summarize summarise summary describe explain tell give list say said says talk talked discuss
    discussion mention mentioned think thought regarding concerning please main key point whole
    overall general topic document text article paper story plot meeting happen happened know
    throughout significance relationship
    zusammenfassen zusammenfassung fasse zusammen résume résumer résumez resume resumen resumir"""
"""Words that ask for a summary, and do not say what it is to be about."""
_CHINESE_ASKING = re.compile("总结|概括|请问?|如何|为何|为什么|哪[里裡儿]|怎么?样|是否|多少")
_LITERAL = re.compile(r"\b(?:\w{2,}-\w|\w-\w{2,}|[A-Z]{2,}|(?<=[a-z] )[A-Z][a-z]+)\b(?!-)")
_MOST_LITERALS = 8


@dataclass(frozen=True)
class Relevance:
    """
    # Parameters

    scores : `np.ndarray`
        Shape `(sentences, len(REACHES))`. Each column's highest is 1, unless all are 0.
    found, missing : `tuple[str, ...]`
        The question's telling words that the document has, and those that it lacks.
    answers : `tuple[int, ...]`
        The sentences that match it best, if they hold most of the words that were found.
    is_vague : `bool`
        It has only function words, and does not ask for a summary.
    """

    scores: np.ndarray
    found: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    answers: tuple[int, ...] = ()
    is_vague: bool = False

    @property
    def warnings(self) -> list[str]:
        if self.is_vague:
            return ["the question has no word to look for, so the summary is of the whole"]
        if not self.missing or len(self.missing) < len(self.found):
            return []
        words = ", ".join(self.missing[:8]) + ", ..." * (len(self.missing) > 8)
        if self.found:
            return [f"the document may not answer the question: it lacks the words {words}"]
        return [
            f"nothing in the document bears on the question: it has none of its words ({words}), "
            "so the summary is of the whole"
        ]


def relevance(document: Document) -> Relevance:
    """Of a document to its own `query`. No passage reaches into another document of a cluster."""
    scores = np.zeros((len(document.spans), len(REACHES)), np.float32)
    if not document.query:
        return Relevance(scores)
    stop_words = function_words(document.text, document.language)
    shorten = stop_words is not FUNCTION_WORDS["en"]
    asked = _question_terms(document.query, stop_words, shorten)
    literals = _literals(document.query, stop_words)
    if not asked and not literals:
        return Relevance(scores, is_vague=not _asks_for_a_summary(document.query))

    places: dict[str, list[int]] = {term: [] for term in asked}
    for literal in literals:
        search = re.compile(rf"\b{re.escape(literal)}\b", re.I * ("-" in literal)).search
        places[literal] = [i for i, text in enumerate(document.read_sentences) if search(text)]
        asked[literal] = literal
    lengths = np.empty(len(scores))
    for index, sentence in enumerate(document.read_sentences):
        words = unicode_words(sentence)
        lengths[index] = len(words)
        for term in filter(places.__contains__, _terms(words, shorten)):
            places[term].append(index)
    mentions = sorted(filter(None, places.values()), key=len)[:_MOST_TERMS]
    if mentions:
        sizes = [len(member.spans) for member in document.members or [document]]
        scores[:] = _bm25(mentions, lengths, np.arange(len(sizes)).repeat(sizes))
    found = tuple(word for term, word in asked.items() if places[term])
    # Half of the pairs of a Chinese question straddle two of its words.
    letters = {letter for word in found if len(word) == 2 and _is_unspaced(word) for letter in word}
    lacking = tuple(w for term, w in asked.items() if not places[term] and letters.isdisjoint(w))
    return Relevance(scores, found, lacking, _answers(mentions, len(scores)))


def _idf(holders: int, count: int) -> float:
    return math.log1p((count - holders + 0.5) / (holders + 0.5))


def _answers(mentions: list[list[int]], count: int) -> tuple[int, ...]:
    held, total = np.zeros(count), 0.0
    for holders in (list(set(sentences)) for sentences in mentions):
        held[holders] += (idf := _idf(len(holders), count))
        total += idf
    least = max(_MOST_OF_A_QUESTION * total, _NEARLY_BEST * held.max())
    return tuple(np.flatnonzero(held >= least).tolist()) if mentions else ()


def _term(word: str, shorten: bool) -> str:
    return word[:_PREFIX] if (shorten or not word.isascii()) and word.isalpha() else stem(word)


def _terms(words: Sequence[str], shorten: bool) -> Iterator[str]:
    """Stems; and where each character is a word, as in Chinese, pairs of characters too."""
    if not shorten and "".join(words).isascii():
        yield from map(stem, words)
        return
    yield from (_term(word, shorten) for word in words)
    yield from (a + b for a, b in pairwise(words) if _is_unspaced(a) and _is_unspaced(b))


@cache
def _asking_stems() -> frozenset[str]:
    return frozenset(map(stem, unicode_words(_ASKING)))


def _asks_for_a_summary(query: str) -> bool:
    stems = set(map(stem, unicode_words(query)))
    return not stems or bool(stems & _asking_stems() or _CHINESE_ASKING.search(query))


def _literals(query: str, stop_words: Collection[str]) -> list[str]:
    """What is looked for as it is written, since it has no stem of its own: US, May, ROUGE-S."""
    is_cased = not query.isupper() and not query.istitle()
    found = dict.fromkeys(_LITERAL.findall(query))
    literals = [w for w in found if "-" in w or (is_cased and w.lower() in stop_words)]
    return literals[:_MOST_LITERALS]


def _question_terms(query: str, stop_words: Collection[str], shorten: bool) -> dict[str, str]:
    """Each term that tells what is asked, with the word that it came from."""
    asking = _asking_stems()
    own_stop_words = function_words(query)
    words = [
        "" if word in stop_words or word in own_stop_words or stem(word) in asking else word
        for word in unicode_words(_CHINESE_ASKING.sub("的", query))
    ]
    terms = {}
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if _is_unspaced(word) and _is_unspaced(after):
            terms[word + after] = word + after
        elif word and not (_is_unspaced(word) and _is_unspaced(before)):
            terms.setdefault(_term(word, shorten), word)
    return terms


def _bm25(mentions: list[list[int]], lengths: np.ndarray, member: np.ndarray) -> np.ndarray:
    """`mentions` has, for each term, the sentence of each mention. Idf is over the sentences."""
    count, reaches = len(lengths), np.array(REACHES)
    ends = lengths.cumsum() + np.arange(count) * 1e-3 + member * 2 * reaches.max()
    starts = ends - lengths
    first = ends.searchsorted(starts[:, None] - reaches, "left")
    last = starts.searchsorted(ends[:, None] + reaches, "right")
    damping = np.full((count, len(REACHES)), _SATURATION)
    damping[:, 0] *= 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / lengths.mean()
    scores = np.zeros_like(damping)
    for sentences in mentions:
        before = np.bincount(np.array(sentences) + 1, minlength=count + 1).cumsum()
        frequency = before[last] - before[first]
        scores += _idf(len(set(sentences)), count) * frequency / (frequency + damping)
    return scores / scores.max(0)
