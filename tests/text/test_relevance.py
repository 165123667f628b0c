import math

import pytest

from allennlp_extractive.reading.records import Record, to_document
from allennlp_extractive.text.relevance import relevance
from allennlp_extractive.text.splitters import RuleSplitter


def of(query, **fields):
    return relevance(to_document(Record({"query": query, **fields}, "", "1"), RuleSplitter()))


def test_a_sentence_s_own_score_is_bm25():
    sentences = ["The bees swarm.", "The hives and the bees hum with bees.", "It is a hive.", "No."]

    def weight(count, length, holders):
        idf = math.log(1 + (4 - holders + 0.5) / (holders + 0.5))
        return idf * count / (count + 1.2 * (0.5 + 0.5 * length / 4))

    expected = [weight(1, 3, 2), weight(2, 8, 2) + weight(1, 8, 2), weight(1, 4, 2), 0]
    found = of("What about the bee hives?", sentences=sentences).scores[:, 0]
    assert found.tolist() == pytest.approx([value / max(expected) for value in expected])


def test_a_passage_stays_within_its_document():
    documents = [["The bees left.", "Nobody saw it."], ["The rent is due."]]
    scores = of("bees", documents=documents).scores
    assert scores[1].tolist() == [0, 1, 1, 1]
    assert not scores[2].any()


@pytest.mark.parametrize("query", ["Summarize the whole meeting", "What is the plot?", "?"])
def test_a_request_for_a_summary_is_no_topic(query):
    found = of(query, text="The meeting was about a plot. It ended.")
    assert (found.found, found.warnings, found.scores.any()) == ((), [], False)


@pytest.mark.parametrize(
    ("text", "question", "other"),
    [
        (
            "The rent is due. The bridges were closed.",
            "Why did the bridge close?",
            "Who is the pope?",
        ),
        (
            "Die Miete ist fällig. Die Brücken sind zu.",
            "Was ist mit der Brücke?",
            "Wer ist der Papst?",
        ),
        ("Аренда уже не растёт. На переправе был ремонт.", "Что с переправой?", "Кто был на луне?"),
        ("房租是明天到期的。图书馆今天关门了。", "图书馆怎么了？", "熊猫是什么？"),
    ],
)
def test_other_forms_of_a_word_are_found_and_function_words_are_not(text, question, other):
    answered = of(question, text=text)
    assert (answered.scores[:, 0].tolist(), answered.warnings) == ([0, 1], [])
    assert "nothing in the document bears" in of(other, text=text).warnings[0]


@pytest.mark.parametrize(
    ("query", "index"),
    [
        ("What about the US?", 0),
        ("The WHO said?", 1),
        ("What is in May?", 2),
        ("ROUGE-S", 4),
    ],
)
def test_a_name_that_looks_like_a_function_word_is_looked_for(query, index):
    text = (
        "The US left us. The WHO warned those who may go. It shuts in May. "
        "ROUGE-L is long. ROUGE-S has gaps."
    )
    assert of(query, text=text).answers == (index,)


@pytest.mark.parametrize(
    ("query", "text", "words"),
    [
        ("What is it?", "It is a mill.", "no word to look for"),
        ("The best way to bake bread?", "This way is best.", "bake, bread"),
        ("法国的首都是哪里?", "首先，他们在空间站里工作。", "法国"),
        ("如何做蛋糕?", "例如，他们在做实验。", "蛋糕"),
    ],
)
def test_chance_matches_do_not_hide_that_a_question_is_unanswered(query, text, words):
    assert words in of(query, text=text).warnings[0]


def test_a_question_that_is_mostly_missing_names_the_missing_words():
    (warning,) = of("penguin colonies in winter", text="The winter was long.").warnings
    assert "may not answer" in warning
    assert "penguin, colonies" in warning
