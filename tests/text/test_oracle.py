from collections import Counter
from fractions import Fraction
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from allennlp_extractive.text import oracle
from allennlp_extractive.text.oracle import greedy_oracle
from tests.prose import prose

sentence = st.lists(st.sampled_from("abcdefg"), max_size=6).map(" ".join)


def ngrams(text, n):
    words = text.split()
    return Counter(tuple(words[start : start + n]) for start in range(len(words) - n + 1))


def exact_score(extract, references):
    total = Fraction(0)
    for n in (1, 2):
        ours = sum((ngrams(text, n) for text in extract), Counter())
        theirs = [ngrams(" ".join(reference), n) for reference in references]
        if hits := sum((ours & grams).total() for grams in theirs):
            precision = Fraction(hits, len(references) * ours.total())
            recall = Fraction(hits, sum(grams.total() for grams in theirs))
            total += 2 * precision * recall / (precision + recall)
    return total


def naive_oracle(sentences, references, cap):
    def score(indices):
        return exact_score([sentences[index] for index in indices], references)

    picked = []
    while len(picked) != cap:
        longer = [[*picked, index] for index in range(len(sentences)) if index not in picked]
        best = max([picked, *longer], key=score)
        if best == picked:
            break
        picked = best
    return picked


@settings(deadline=None, max_examples=200)
@given(
    sentences=st.lists(sentence, max_size=8),
    references=st.lists(st.lists(sentence, max_size=3), max_size=3),
    cap=st.none() | st.integers(0, 3),
)
def test_equals_a_naive_oracle_in_exact_arithmetic(sentences, references, cap):
    picked = greedy_oracle(sentences, references, max_sentences=cap)
    assert picked == naive_oracle(sentences, references, cap)
    with patch.object(oracle, "_MOST_SCANNED", 0):
        assert greedy_oracle(sentences, references, max_sentences=cap) == picked


def test_a_book_gets_the_same_picks_from_work_in_step_with_its_length():
    def picks_and_work(length):
        texts = [" ".join(words) for words in prose(length + length // 10, seed=0)]
        gain = oracle._Coverage.gain
        with patch.object(oracle._Coverage, "gain", autospec=True, side_effect=gain) as counted:
            return greedy_oracle(texts[:length], [texts[length:]]), counted.call_count

    picks, work = picks_and_work(400)
    assert picks_and_work(1600)[1] < 7 * work  # A pass for each pick would take 16 times as much.
    with patch.object(oracle, "_MOST_SCANNED", 400):
        assert picks_and_work(400)[0] == picks


def test_picks_best_first_and_the_earlier_of_two_equals():
    sentences = ["Boats sank.", "It rained.", "The harbour was closed.", "The harbour was closed."]
    assert greedy_oracle(sentences, [["A boat sank.", "The harbour was closing."]]) == [2, 0]


def test_labels_other_scripts():
    assert greedy_oracle(["Идёт снег.", "Мост закрыт."], [["Мост закрыт до весны."]]) == [1]
    assert greedy_oracle(["正在下雪。", "大桥关闭。"], [["大桥今天关闭。"]]) == [1]
