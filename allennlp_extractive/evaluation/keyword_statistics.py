"""The three statistics that Jadhav & Rajan (2018) report beside ROUGE."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from statistics import fmean

from allennlp_extractive.text.rake import content_words, rake_keywords
from allennlp_extractive.text.rouge.tokens import unicode_tokens

STATISTICS = ("keyword_coverage", "sentences_with_keyword", "sentence_distance")


def reference_keywords(references: Iterable[Sequence[str]]) -> set[str]:
    """The RAKE keywords of any of a document's references."""
    return {keyword for reference in references for keyword in rake_keywords(reference)}


class KeywordStatistics:
    """Keyword coverage, the share of sentences with a keyword, and redundancy.

    Redundancy is the mean cosine distance between a summary's sentences. The paper compares
    paragraph vectors; we compare tf-idf vectors, which need no training.

    # Parameters

    reference_sentences : `Iterable[str]`
        Those of the whole corpus. The idf comes from these alone, so that a system's figure does
        not depend on the systems beside it.
    """

    signature = "keywords:rake|distance:tf-idf"

    def __init__(self, reference_sentences: Iterable[str]) -> None:
        self._sentences = 0
        self._sentences_with: Counter[str] = Counter()
        for sentence in reference_sentences:
            self._sentences += 1
            self._sentences_with.update(set(unicode_tokens(sentence)))

    def measure(self, summary: Sequence[str], keywords: Set[str]) -> dict[str, float]:
        """Two percentages and a distance from 0 to 1, each NaN where it is not defined."""
        coverage = with_keyword = math.nan
        if keywords:
            found = [keywords & set(content_words(sentence)) for sentence in summary]
            coverage = 100 * len(set().union(*found)) / len(keywords)
            with_keyword = 100 * sum(map(bool, found)) / max(len(found), 1)
        values = (coverage, with_keyword, self._mean_distance(summary))
        return dict(zip(STATISTICS, values, strict=True))

    def _mean_distance(self, summary: Sequence[str]) -> float:
        vectors = list(filter(None, map(self._unit_vector, summary)))
        if len(vectors) < 2:
            return math.nan
        # Against the sum of the vectors before it, a sentence meets all its pairs at once.
        earlier: Counter[str] = Counter()
        similarities = []
        for vector in vectors:
            similarities.append(sum(weight * earlier[token] for token, weight in vector.items()))
            earlier.update(vector)
        return max(0.0, 1 - 2 * fmean(similarities) / (len(vectors) - 1))

    def _unit_vector(self, sentence: str) -> dict[str, float]:
        weights = {
            token: count * (1 + math.log((1 + self._sentences) / (1 + self._sentences_with[token])))
            for token, count in Counter(unicode_tokens(sentence)).items()
        }
        length = math.hypot(*weights.values())
        return {token: weight / length for token, weight in weights.items()}
