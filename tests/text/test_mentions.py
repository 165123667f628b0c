import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from allennlp_extractive.text.mentions import MENTION_COLUMNS, first_positions, mention_statistics
from allennlp_extractive.text.ngrams import count_ngrams, first_ngrams

documents = st.lists(st.integers(0, 3), min_size=1, max_size=90)


def by_hand(words):
    def count(number):
        return min(math.log1p(number), 4)

    def distance(number):
        return min(math.log1p(number) / 2 - 2.5, 1.5)

    padded = [*words, None, None]
    one, two, three = ([padded[i : i + n] for i in range(len(words))] for n in (1, 2, 3))
    for i, word in enumerate(words):
        yield {
            "other mentions of the stem": count(one.count(one[i]) - 1),
            "earlier mentions of the stem": count(one[:i].count(one[i])),
            "mentions of the stem in the opening": count(words[:60].count(word)),
            "other mentions of the bigram that starts here": count(two.count(two[i]) - 1),
            "earlier mentions of that bigram": count(two[:i].count(two[i])),
            "other mentions of the bigram that ends here": i and count(two.count(two[i - 1]) - 1),
            "other mentions of the trigram that starts here": count(three.count(three[i]) - 1),
            "earlier mentions of that trigram": count(three[:i].count(three[i])),
            "position of the stem's first mention": distance(words.index(word)),
            "position": distance(i),
            "length of the document": distance(len(words)),
            "is the stem's first mention": words.index(word) == i,
            "the bigram first stands in the opening": two.index(two[i]) < 60,
            "position as a share of the length": i / len(words),
            "nearness to the start": math.exp(-i / 60),
        }


@given(documents)
def test_each_column_is_what_its_name_says(words):
    expected = [[row[name] for name in MENTION_COLUMNS] for row in by_hand(words)]
    found = mention_statistics(first_positions(np.array(words)))
    assert found == pytest.approx(np.array(expected, float), abs=1e-5)


@given(documents)
def test_ngrams_pass_over_punctuation_and_stay_in_their_sentence(words):
    spans = [(start, min(start + 7, len(words))) for start in range(0, len(words), 7)]
    tokens = np.array(words)
    ngrams = first_ngrams(first_positions(tokens), tokens > 0, np.arange(len(words)) // 7)

    for size, (counts, places) in enumerate(count_ngrams(ngrams, spans), start=1):
        names = [tuple([word for word in words[place:] if word][:size]) for place in places]
        for row, (start, end) in zip(counts, spans, strict=True):
            kept = [word for word in words[start:end] if word]
            expected = Counter(zip(*(kept[i:] for i in range(size)), strict=False))
            assert {name: n for name, n in zip(names, row, strict=True) if n} == expected
