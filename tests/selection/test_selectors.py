import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from allennlp_extractive.data.splitters import RuleSplitter
from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.records import Record, to_document
from allennlp_extractive.selection.best_set import BestSet
from allennlp_extractive.selection.selector import Scores
from allennlp_extractive.selection.top_k import TopK, TrigramBlocking
from allennlp_extractive.text.budget import Budget

SENTENCES = [
    "The night train was late.",
    "Snow fell.",
    "So the night train stopped at Orle.",
    "Né.",
]
SCORES = [0.8, 0.3, 0.9, 0.1]
SETS = {(2,): 1.0, (0, 1): 3.0, (2, 0): 2.0, (0, 1, 3): 2.5, (2, 1, 3): 0.5}


def select(selector, sentences=SENTENCES, scores=SCORES, sets=SETS, **budget):
    document = to_document(Record({"sentences": sentences}, "", "1"), RuleSplitter())
    return selector.select(document, Scores(scores, sets), Budget(**budget))


@pytest.mark.parametrize(
    ("budget", "expected"),
    [
        ({"max_sentences": 2}, [0, 2]),
        ({"ratio": 0.2}, [2]),
        ({"ratio": 1}, [0, 1, 2, 3]),
        ({"ratio": 0.75, "max_sentences": 2}, [0, 2]),
        ({"max_words": 9}, [1, 2]),
        ({"max_bytes": 40}, [2, 3]),  # 35, a line break, and 4: é takes two.
        ({"max_bytes": 39}, [2]),
    ],
)
def test_top_k_fills_the_budget_best_first(budget, expected):
    summary = select(TopK(), **budget)
    assert (summary.selected, summary.warnings) == (expected, [])


def test_it_does_not_search_far_down_for_something_short():
    assert select(TopK(max_skips=0), max_words=9).selected == [2]
    assert select(TopK(max_skips=1), max_bytes=40).selected == [2]


def test_passing_over_the_best_sentences_is_reported():
    summary = select(TopK(max_skips=0), max_words=3)
    assert summary.selected == [1]
    assert summary.warnings == ["the best 2 sentence(s) did not fit the budget"]


def test_one_sentence_is_given_with_a_warning_when_none_fits():
    summary = select(TopK(), max_bytes=2)
    assert summary.selected == [2]
    assert "no sentence fits" in summary.warnings[0]


def test_blocking_skips_a_shared_trigram_and_reports_a_shortfall():
    assert select(TrigramBlocking(), max_sentences=2).selected == [1, 2]
    assert select(TrigramBlocking(), max_sentences=4).warnings == [
        "3 of the 4 sentences allowed were chosen: 1 were skipped as redundant"
    ]


@pytest.mark.parametrize(
    ("budget", "expected"),
    [
        ({}, [0, 1]),
        ({"max_sentences": 1}, [2]),
        ({"max_sentences": 3}, [0, 1, 3]),
        ({"max_sentences": 4}, [0, 1, 2, 3]),
        ({"max_words": 9}, [0, 1]),
    ],
)
def test_the_best_set_has_a_free_size_unless_a_budget_rules(budget, expected):
    assert select(BestSet(), **budget).selected == expected


@pytest.mark.parametrize("value", [0, -1, 1.5, "3", True, float("nan"), float("inf")])
def test_a_budget_must_be_a_positive_whole_number(value):
    with pytest.raises(InputError, match="'max_words' is"):
        Budget(max_words=value)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([TopK(), TopK(max_skips=0), TrigramBlocking(ngram_size=1), BestSet()]),
    st.lists(st.tuples(st.text(max_size=25), st.floats(0, 1)), min_size=2, max_size=8),
    st.fixed_dictionaries(
        {},
        optional={key: st.integers(1, 40) for key in ("max_sentences", "max_words", "max_bytes")},
    ),
)
def test_the_budget_holds_for_any_text(selector, scored, budget):
    sentences, scores = map(list, zip(*scored, strict=True))

    summary = select(selector, sentences, scores, {(0,): 1, (1,): 2, (0, 1): 3}, **budget)

    text = "\n".join(summary.lines)
    assert len(set(summary.lines)) == len(text.splitlines()) <= budget.get("max_sentences", 8)
    fits = len(text.split()) <= budget.get("max_words", 999)
    fits &= len(text.encode()) <= budget.get("max_bytes", 999)
    assert fits or (len(summary.lines) == 1 and "no sentence fits" in summary.warnings[0])
