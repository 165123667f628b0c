import random
from itertools import combinations, pairwise

import pytest

from allennlp_extractive.classical.ilp.selector import IlpSelector
from allennlp_extractive.data.splitters import RuleSplitter
from allennlp_extractive.reading.records import Record, to_document
from allennlp_extractive.selection.selector import Scores
from allennlp_extractive.selection.top_k import TrigramBlocking
from allennlp_extractive.text.budget import Budget


def document(sentences):
    return to_document(Record({"sentences": sentences}, "", "1"), RuleSplitter())


def random_case(seed, size=8):
    rng = random.Random(seed)
    sentences = [
        " ".join([f"s{n}", *rng.choices("abcdéfg", k=rng.randint(1, 5))]) for n in range(size)
    ]
    topics = {n: rng.sample(range(5), rng.randint(0, 2)) for n in range(size)}
    return sentences, Scores([rng.uniform(0.1, 1) for _ in sentences], topics=topics)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    "budget", [Budget(3), Budget(max_words=14), Budget(max_bytes=27), Budget(2, 9), Budget()]
)
def test_the_choice_is_the_best_by_brute_force(seed, budget):
    sentences, scores = random_case(seed)
    exponent, topic_gain = seed % 2, 0.3 * (seed // 2 % 2)
    lengths = [len(sentence.split()) for sentence in sentences]
    weights = [n * len(lengths) / sum(lengths) for n in lengths]
    if not (exponent and (budget.max_words or budget.max_bytes)):
        weights = [1] * len(lengths)

    def is_allowed(chosen):
        lines = [sentences[i] for i in chosen]
        bigrams = [set(pairwise(line.split())) for line in lines]
        return (
            len(lines) <= (budget.max_sentences or 99)
            and len(" ".join(lines).split()) <= (budget.max_words or 99)
            and len("\n".join(lines).encode()) <= (budget.max_bytes or 999)
            and not any(a & b for a, b in combinations(bigrams, 2))
        )

    def value(chosen):
        topics = {topic for i in chosen for topic in scores.topics[i]}
        return sum(scores.sentences[i] * weights[i] for i in chosen) + topic_gain * len(topics)

    sets = (chosen for size in range(1, 9) for chosen in combinations(range(8), size))
    selector = IlpSelector(ngram_size=2, length_exponent=exponent, topic_gain=topic_gain)

    selected = selector.select(document(sentences), scores, budget).selected

    assert tuple(selected) == max(filter(is_allowed, sets), key=value)


def test_two_good_sentences_beat_the_best_one_that_blocks_them():
    sentences = ["ice on the road and fog at the coast", "ice on the lake", "fog at the port"]
    summary = IlpSelector().select(document(sentences), Scores([0.9, 0.6, 0.6]), Budget(3))

    assert summary.selected == [1, 2]
    assert "1 were skipped as redundant" in summary.warnings[0]


@pytest.mark.parametrize("scores", [[-3, -1, -2, -1, -9], [0] * 5])
def test_any_scores_fill_the_budget_without_blanks_or_repeats(scores):
    sentences = ["Hail fell.", "", "Hail  fell.", "Roofs broke.", "Cars too."]
    summary = IlpSelector(max_candidates=1).select(document(sentences), Scores(scores), Budget(3))

    assert sorted(summary.lines) == ["Cars too.", "Hail fell.", "Roofs broke."]
    assert summary.warnings == []


def test_the_best_sentence_is_given_when_none_fits():
    sentences = ["Hail fell.", "Roofs broke."]
    summary = IlpSelector().select(document(sentences), Scores([1, 2]), Budget(max_words=1))

    assert summary.selected == [1]
    assert "no sentence fits" in summary.warnings[0]


def test_out_of_time_the_choice_is_greedy_with_a_warning():
    sentences, scores = random_case(0, size=30)
    arguments = (document(sentences), scores, Budget(max_words=31))

    summary = IlpSelector(time_limit=1e-9).select(*arguments)

    assert summary.selected == TrigramBlocking().select(*arguments).selected
    assert "time limit" in summary.warnings[-1]
