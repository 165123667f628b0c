import math

import pytest
from scipy.spatial.distance import pdist
from sklearn.feature_extraction.text import TfidfVectorizer

from allennlp_extractive.evaluation.keyword_statistics import KeywordStatistics, reference_keywords
from allennlp_extractive.text.rouge.tokens import unicode_tokens

CORPUS = ["The dam held.", "The river fell by evening.", "The gates of the dam were opened."]


def test_counts_keywords_once_and_sentences_that_have_one():
    keywords = reference_keywords([CORPUS[:1], CORPUS[1:2]])
    assert keywords == {"dam", "held", "river", "fell", "evening"}
    summary = ["The DAM's river rose.", "Roads closed.", "The dam is old.", "It is over."]
    values = KeywordStatistics(CORPUS).measure(summary, keywords)
    assert (values["keyword_coverage"], values["sentences_with_keyword"]) == (40, 50)


def test_distance_equals_scikit_learns_with_words_that_the_references_lack():
    summary = ["The dam held the river.", "The river flooded.", "Gates flooded.", "The dam held."]
    vocabulary = sorted(set(unicode_tokens(" ".join(CORPUS + summary))))
    vectorizer = TfidfVectorizer(analyzer=unicode_tokens, vocabulary=vocabulary).fit(CORPUS)
    expected = pdist(vectorizer.transform(summary).toarray(), "cosine").mean()
    values = KeywordStatistics(CORPUS).measure(summary, {"dam"})
    assert values["sentence_distance"] == pytest.approx(expected)


def test_an_empty_summary_covers_nothing_and_has_no_distance():
    coverage, with_keyword, distance = KeywordStatistics(CORPUS).measure([], {"dam"}).values()
    assert (coverage, with_keyword) == (0, 0)
    assert math.isnan(distance)


def test_nothing_is_defined_without_keywords_or_a_pair_of_sentences():
    values = KeywordStatistics(CORPUS).measure(["The dam held.", "..."], set())
    assert all(map(math.isnan, values.values()))
