"""How the words of a document are repeated: features that need no vocabulary and no weights."""

import numpy as np

from allennlp_extractive.text.rouge.tokens import unicode_tokens

PUNCTUATION = " "
"""What the stem of a token starts with if ROUGE does not count it."""

IS_WORD, IS_NUMBER = 1, 2
"""Bits of a `stem_key`."""

_LONGEST_STEM = 15

_COUNTS = (
    "other mentions of the stem",
    "earlier mentions of the stem",
    "mentions of the stem in the opening",
    "other mentions of the bigram that starts here",
    "earlier mentions of that bigram",
    "other mentions of the bigram that ends here",
    "other mentions of the trigram that starts here",
    "earlier mentions of that trigram",
)
_DISTANCES = ("position of the stem's first mention", "position", "length of the document")
_OTHERS = (
    "is the stem's first mention",
    "the bigram first stands in the opening",
    "position as a share of the length",
    "nearness to the start",
)
MENTION_COLUMNS = (*_COUNTS, *_DISTANCES, *_OTHERS)
"""The columns of `mention_statistics`. Trained models depend on their order and their scales."""

_OPENING_TOKENS = 60  # About two sentences of news.
_MAX_LOG_COUNT = 4.0  # A word of 54 mentions is as frequent as any.
_DISTANCE_SCALE, _DISTANCE_CENTRE = 2, 2.5  # With these, token 150 is at 0 and token 1,100 at 1.
_MAX_DISTANCE = 1.5  # At token 3,000, so that a book looks like the longest of news stories.
_POSITION_BITS = 32


def token_stem(token: str) -> str:
    """The token as ROUGE would see it: lower-cased and stemmed."""
    return "-".join(unicode_tokens(token)) or PUNCTUATION + token


def stem_key(stem: str) -> int:
    """A hash of a `token_stem`, valid in this process, whose low bits hold the stem's form.

    A hash needs no table of all stems. Two share one about once in 10^12 news stories.
    """
    form = min(len(stem), _LONGEST_STEM) << 2 | IS_NUMBER * stem[0].isdigit()
    return hash(stem) & ~63 | form | (stem[0] != PUNCTUATION)


def stem_lengths(keys: np.ndarray) -> np.ndarray:
    return keys >> 2 & _LONGEST_STEM


def first_positions(keys: np.ndarray) -> np.ndarray:
    """For each of `(tokens,)` integers, the position of the first that equals it."""
    if not len(keys):
        return np.zeros(0, np.int64)
    order = keys.argsort()
    ordered = keys[order]
    opens_run = np.empty(len(keys), bool)
    opens_run[0] = True
    np.not_equal(ordered[1:], ordered[:-1], out=opens_run[1:])
    first = np.empty(len(keys), np.int64)
    first[order] = np.minimum.reduceat(order, opens_run.nonzero()[0])[opens_run.cumsum() - 1]
    return first


def mention_statistics(first: np.ndarray) -> np.ndarray:
    """`(tokens, len(MENTION_COLUMNS))`, from the position of each token's first mention.

    Counts and distances are logarithms. None depends on case, language or vocabulary.
    """
    length = len(first)
    first, position = first.astype(np.int64, copy=False), np.arange(length)
    following = np.zeros(length + 1, np.int64)  # 0 is the end of the document.
    following[: length - 1] = first[1:] + 1
    bigram = first_positions(first * (length + 1) + following[:-1])
    trigram = first_positions(bigram * (length + 1) + following[1:])

    table = np.empty((len(MENTION_COLUMNS), length), np.float32)
    counts, distances = table[: len(_COUNTS)], table[len(_COUNTS) : -len(_OTHERS)]
    counts[0], counts[1] = _other_and_earlier(first, position)
    counts[2] = np.bincount(first[:_OPENING_TOKENS], minlength=length)[first]
    counts[3], counts[4] = _other_and_earlier(bigram, position)
    counts[5, :1], counts[5, 1:] = 0, counts[3, :-1]
    counts[6], counts[7] = _other_and_earlier(trigram, position)
    distances[0], distances[1], distances[2] = first, position, length
    is_first, opens, share, nearness = table[-len(_OTHERS) :]
    is_first[:], opens[:] = first == position, bigram < _OPENING_TOKENS
    np.divide(distances[1], length, out=share)
    np.exp(distances[1] / -_OPENING_TOKENS, out=nearness)

    np.minimum(np.log(counts + 1), _MAX_LOG_COUNT, out=counts)
    scaled = np.log(distances + 1) / _DISTANCE_SCALE - _DISTANCE_CENTRE
    np.minimum(scaled, _MAX_DISTANCE, out=distances)
    return np.ascontiguousarray(table.T)


def _other_and_earlier(first: np.ndarray, position: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each token, how many others have its first mention, and how many of those precede it."""
    counts = np.bincount(first)
    ordered = first << _POSITION_BITS | position  # Quicker to sort than a stable argsort.
    ordered.sort()
    run_starts = counts.cumsum() - counts
    earlier = np.empty_like(position)
    earlier[ordered & (1 << _POSITION_BITS) - 1] = position - run_starts[ordered >> _POSITION_BITS]
    return counts[first] - 1, earlier
