"""What the general model knows of a token without a vocabulary, in a document of any length."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from allennlp_extractive.text.document import Document
from allennlp_extractive.text.mentions import (
    IS_NUMBER,
    IS_WORD,
    MENTION_COLUMNS,
    first_positions,
    mention_statistics,
    stem_lengths,
)
from allennlp_extractive.text.parts import Kind
from allennlp_extractive.text.relevance import REACHES

_SPREAD = (
    "mentions of the stem in the first tenth",
    "mentions of the stem in the last 15%",
    "mentions of the stem for each 1,000 tokens",
    "mentions of the bigram in the first tenth",
    "mentions of the bigram in the last 15%",
    "share of the tenths that have the stem",
    "share of the tenths that have the bigram",
    "the stem's first mention, as a share of the length",
    "distance from the end",
    "length of a long document",
)
_FORM = ("is punctuation", "is a number", "letters in the stem")
_NAMED = (
    "there is a title",
    "the stem is in the title",
    "the bigram is in the title",
    "the stem is in a heading",
)
_SENTENCE = (
    "is a heading",
    "nearness to the last heading",
    "opens a line",
    "closes a line",
    "length of the sentence",
)
_QUESTION = (
    "there is a question",
    "the stem is in the question",
    *(f"relevance within {reach} words" for reach in REACHES),
)
TOKEN_COLUMNS = (*MENTION_COLUMNS, *_SPREAD, *_FORM, *_NAMED, *_SENTENCE, *_QUESTION)
"""The columns of `token_statistics`. Trained models depend on their order and their scales."""

_LOG_SCALE = 3  # Brings the logarithm of a count to about 1.
_LONGEST = 20_000  # Tokens. A book looks like the longest documents of the training.

Keys = Callable[[str], np.ndarray]
"""From a text to the `stem_key` of each of its tokens."""


def token_statistics(
    document: Document, keys: np.ndarray, lengths: np.ndarray, relevance: np.ndarray, keys_of: Keys
) -> np.ndarray:
    """`(tokens, len(TOKEN_COLUMNS))`. Each document of a cluster is described by itself.

    `keys` has the `stem_key` of each token, and `lengths` the tokens of each sentence that was
    read. `relevance` is the `Relevance.scores`.
    """
    table = np.zeros((len(keys), len(TOKEN_COLUMNS)), np.float32)
    sentence = token = 0
    for member in document.members or [document]:
        own_lengths = lengths[sentence : sentence + len(member.spans)]
        own = slice(token, token + int(own_lengths.sum()))
        if len(own_lengths):
            title = keys_of(member.title or document.title)
            _describe(table[own], member, keys[own], own_lengths, title)
        sentence, token = sentence + len(own_lengths), own.stop
    if relevance.any():
        question = table[:, -len(_QUESTION) :]
        question[:, 0] = 1
        question[:, 1] = _is_among(keys, keys_of(document.query))
        question[:, 2:] = relevance[: len(lengths)].repeat(lengths, 0)
    return table


def _describe(
    table: np.ndarray, document: Document, keys: np.ndarray, lengths: np.ndarray, title: np.ndarray
) -> None:
    first = first_positions(keys)
    bigram = first_positions(first * len(first) + np.append(first[1:], 0))
    is_heading = np.array([kind is Kind.HEADING for kind in document.kinds[: len(lengths)]])
    if not len(title) and is_heading[0]:
        title = keys[: lengths[0]]
    columns = np.array(
        [
            *_spread(first, bigram),
            keys & IS_WORD == 0,
            keys & IS_NUMBER != 0,
            stem_lengths(keys) / 10,
            *_named(keys, first, title, is_heading.repeat(lengths)),
        ],
        np.float32,
    )
    start, end = len(MENTION_COLUMNS), len(MENTION_COLUMNS) + len(columns)
    table[:, :start] = mention_statistics(first)
    table[:, start:end] = columns.T
    table[:, end : -len(_QUESTION)] = _sentences(document, lengths, is_heading).repeat(lengths, 0)


def _log(counts: np.ndarray | float) -> np.ndarray:
    return np.log(np.float32(1) + np.asarray(counts, np.float32)) / _LOG_SCALE


def _spread(first: np.ndarray, bigram: np.ndarray) -> Sequence[np.ndarray]:
    length = len(first)
    position = np.arange(length)
    tenth = position * 10 // length
    opening, ending = slice(length // 10 + 1), slice(length * 85 // 100, None)

    def mentions(ngram: np.ndarray, within: slice) -> np.ndarray:
        return _log(np.minimum(np.bincount(ngram[within], minlength=length), 100))[ngram]

    def tenths(ngram: np.ndarray) -> np.ndarray:
        seen = np.zeros((10, length), np.uint8)
        seen[tenth, ngram] = 1
        return seen.sum(0, dtype=np.uint8)[ngram] / 10

    return (
        mentions(first, opening),
        mentions(first, ending),
        _log(np.bincount(first) * 1000 / length)[first],
        mentions(bigram, opening),
        mentions(bigram, ending),
        tenths(first),
        tenths(bigram),
        first / length,
        _log(np.minimum(length - position, _LONGEST)) - 2,
        np.full(length, _log(min(length, _LONGEST)) - 2),
    )


def _is_among(keys: np.ndarray, others: np.ndarray) -> np.ndarray:
    if not len(others):
        return np.zeros(len(keys), bool)
    others = np.sort(others)
    return others[others[:-1].searchsorted(keys)] == keys


def _named(
    keys: np.ndarray, first: np.ndarray, title: np.ndarray, is_heading: np.ndarray
) -> Sequence[np.ndarray]:
    def pairs(keys: np.ndarray) -> np.ndarray:
        return keys[:-1] * 31 + keys[1:]  # It may overflow, which leaves it a hash.

    in_heading = np.zeros(len(keys), bool)
    in_heading[first[is_heading]] = True
    return (
        np.full(len(keys), len(title) > 0),
        _is_among(keys, title),
        np.append(_is_among(pairs(keys), pairs(title)), False),
        in_heading[first],
    )


def _sentences(document: Document, lengths: np.ndarray, is_heading: np.ndarray) -> np.ndarray:
    spans, index = document.spans[: len(lengths)], np.arange(len(lengths))
    find = document.text.find
    breaks = [find("\n", a[1], b[0]) >= 0 for a, b in pairwise(spans)]
    last_heading = np.maximum.accumulate(np.where(is_heading, index, -np.inf))
    return np.array(
        [
            is_heading,
            1 / (1 + index - last_heading),
            [True, *breaks],
            [*breaks, True],
            _log(np.minimum(lengths, 200)) - 1,
        ],
        np.float32,
    ).T
