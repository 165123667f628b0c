"""The ways that long texts are scored give what the plain way does."""

import tracemalloc
from itertools import chain
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score import rouge_scorer

from allennlp_extractive.text.rouge import lcs, overlap
from allennlp_extractive.text.rouge.scorer import RougeScorer
from tests.prose import prose

texts = st.lists(st.lists(st.sampled_from("abcde"), max_size=9).map(" ".join), max_size=12)


@settings(deadline=None, max_examples=300)
@given(summary=texts, reference=texts)
def test_the_index_and_the_checkpoints_change_no_score(summary, reference):
    library = rouge_scorer.RougeScorer(["rougeL", "rougeLsum"])
    expected = library.score("\n".join(reference), "\n".join(summary))
    limited = RougeScorer(protocol="75-bytes")
    with patch.object(overlap, "_MOST_UNINDEXED", 100):
        plain = limited.score(summary, [reference])
    with (
        patch.object(overlap, "_MOST_UNINDEXED", 0),
        patch.multiple(lcs, _MOST_BITS=8, _LONGEST_WITH_ALL_MASKS=2),
    ):
        scores = RougeScorer(dialect="rouge-score").score(summary, [reference])
        assert limited.score(summary, [reference]) == plain
    assert scores["rougeL"] == expected["rougeLsum"]
    assert scores["rougeL_whole"] == expected["rougeL"]


def test_comparisons_grow_in_step_with_the_sentences():
    def comparisons(length):
        summary, reference = ([" ".join(s) for s in prose(length, seed=n)] for n in (0, 1))
        with patch.object(lcs, "_subsequence", side_effect=lcs._subsequence) as counted:
            RougeScorer().score(summary, [reference])
        return counted.call_count

    assert comparisons(800) < 7 * comparisons(200)  # All pairs would be 16 times as many.


def test_one_long_sentence_needs_no_whole_table():
    tokens = list(chain.from_iterable(prose(2000, seed=0)))
    with patch.object(lcs, "_MOST_BITS", 2**23):
        tracemalloc.start()
        try:
            assert lcs.union_lcs(tokens, [tokens]) == tokens
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert peak < len(tokens) ** 2 / 8 / 5  # The table has a bit for each pair of tokens.
