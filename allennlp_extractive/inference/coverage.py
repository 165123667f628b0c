"""How many of a reference's words and bigrams a sentence is expected to add to a summary."""

from dataclasses import dataclass

import numpy as np

from allennlp_extractive.text.ngrams import NO_NGRAM

_TINY = 1e-9


@dataclass(frozen=True)
class ReferenceForecast:
    """A model's guess at one document's reference. Values stand where an n-gram first starts.

    # Parameters

    ngrams : `np.ndarray`
        Shape `(tokens, 2)`, from `first_ngrams`.
    lengths : `np.ndarray`
        Shape `(sentences,)`: tokens in each sentence that was read.
    unigrams : `np.ndarray`
        Shape `(tokens, levels)`: the chance that it has the word at least 1, 2, ... times.
    bigrams : `np.ndarray`
        Shape `(tokens, 1)`.
    words : `float`
        Its length.
    """

    ngrams: np.ndarray
    lengths: np.ndarray
    unigrams: np.ndarray
    bigrams: np.ndarray
    words: float


class Coverage:
    """The expected hits of each sentence, which fall as the summary takes the same n-grams.

    The k-th use of an n-gram is a hit if the reference has it k times. Past the forecast's levels,
    each use is less likely than the last by a constant factor.

    # Parameters

    forecast : `ReferenceForecast`
    bigram_weight : `float`
        What a bigram is worth, in words.
    odds_factor : `float`
        Multiplies all odds, for a summary that is longer or shorter than the forecast's.
    """

    def __init__(self, forecast: ReferenceForecast, bigram_weight: float, odds_factor: float = 1):
        tokens, levels = forecast.unigrams.shape
        is_real = forecast.ngrams != NO_NGRAM
        sentence = np.arange(len(forecast.lengths)).repeat(forecast.lengths)
        self.words = np.bincount(sentence, is_real[:, 0], len(forecast.lengths))
        """Shape `(sentences,)`: the words of each, as ROUGE counts them."""

        # One entry for each use of an n-gram, in order of sentence and then of n-gram.
        keys = (forecast.ngrams + np.array([0, tokens]) + 2 * tokens * sentence[:, None])[is_real]
        keys.sort()
        self._sentence, self._ngram = np.divmod(keys, 2 * tokens)
        self._bounds = self._sentence.searchsorted(np.arange(len(self.words) + 1)).tolist()
        entry = np.arange(len(keys))
        opens_run = np.diff(keys, prepend=-1) != 0
        self._earlier = entry - np.maximum.accumulate(entry * opens_run)

        unigrams, bigrams = (_scaled(c, odds_factor) for c in (forecast.unigrams, forecast.bigrams))
        unigrams = np.minimum.accumulate(unigrams, 1)
        self._worth = np.concatenate(
            [unigrams, bigram_weight * bigrams ** np.arange(1, levels + 1, dtype=np.float32)]
        )
        self._decay = np.concatenate([unigrams[:, -1] / (unigrams[:, -2] + _TINY), bigrams[:, 0]])
        self._last_level = levels - 1
        self._used = np.zeros(2 * tokens, np.int64)

    def all_gains(self) -> np.ndarray:
        """Shape `(sentences,)`."""
        return np.bincount(self._sentence, self._hits(slice(None)), len(self.words))

    def gain(self, sentence: int) -> float:
        return float(self._hits(self._entries(sentence)).sum())

    def add(self, sentence: int) -> None:
        np.add.at(self._used, self._ngram[self._entries(sentence)], 1)

    def _entries(self, sentence: int) -> slice:
        return slice(self._bounds[sentence], self._bounds[sentence + 1])

    def _hits(self, entries: slice) -> np.ndarray:
        ngram = self._ngram[entries]
        uses = self._used[ngram] + self._earlier[entries]
        level = np.minimum(uses, self._last_level)
        return self._worth[ngram, level] * self._decay[ngram] ** (uses - level).astype(np.float32)


def _scaled(chances: np.ndarray, factor: float) -> np.ndarray:
    return chances * factor / (1 + chances * (factor - 1))
