"""From the search's words to a summary: spelling, the budget and the reranker."""

import math

import pytest
from allennlp.common.checks import ConfigurationError

from allennlp_extractive.data.entity_recognizers import CapitalsRecognizer
from allennlp_extractive.data.splitters import RuleSplitter
from allennlp_extractive.data.tokenized_document import TokenizedDocument, Wording
from allennlp_extractive.data.tokenizers import SpacyWordTokenizer
from allennlp_extractive.generation.reranker import Candidate, Reranker, candidate_features
from allennlp_extractive.generation.spelling import Speller
from allennlp_extractive.generation.word_budget import cut_to_budget
from allennlp_extractive.reading.records import Record, to_document
from allennlp_extractive.text.budget import Budget

TEXT = 'Fans met Zoë McAllister, a 31-year-old. Her fans didn\'t pay $5 for "free" iPads.'
DOCUMENT = to_document(Record({"text": TEXT}, "", "1"), RuleSplitter())


def spell(document, words):
    wording = Wording(document, SpacyWordTokenizer(), CapitalsRecognizer())
    tokenized = TokenizedDocument.build(document, wording)
    lowered = [token.text.lower() for token in tokenized.words.tokens]
    return Speller(document, lowered, tokenized.token_spans())(words.split("|"))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("31|-|year|-|old|@entity 0|met|fans", "31-year-old Zoë McAllister met fans"),
        ("fans|with|her|ipads", "Fans with her iPads"),
        ("@entity 0|'s|fans|,|$|31", "Zoë McAllister's fans, $31"),
        ("did|n't|pay|was|n't", "didn't pay was not"),
        ('met|"|fans|"|a', 'met "fans" a'),
        ('"|i|ca|pay', "I can pay"),
    ],
)
def test_words_are_spelled_as_in_the_source(words, expected):
    assert spell(DOCUMENT, words) == expected


def test_a_surname_that_two_people_share_gets_no_first_name():
    text = "Tom Voss stayed home. We saw Ada Voss in court. Police said Voss was arrested."
    document = to_document(Record({"text": text}, "", "1"), RuleSplitter())
    assert spell(document, "@entity 0|arrested") == "Voss arrested"
    assert spell(document, "@entity 0|stayed") == "Tom Voss stayed"


@pytest.mark.parametrize(
    ("budget", "expected", "warning"),
    [
        (Budget(max_words=4), ["Zoë won", "fans cheered"], None),
        (Budget(max_words=3), ["Zoë won", "fans"], "was cut"),
        (Budget(max_bytes=13), ["Zoë won", "fans"], "was cut"),
        (Budget(max_bytes=12), ["Zoë won"], "was cut"),
        (Budget(max_bytes=3), ["Zoë"], "no word fits"),
    ],
)
def test_a_summary_is_cut_at_a_word(budget, expected, warning):
    lines, warnings = cut_to_budget(["Zoë won", "fans cheered"], budget)

    assert lines == expected
    assert [warning in each for each in warnings] == ([True] if warning else [])


def test_the_reranker_weighs_ngrams_of_the_document():
    candidates = [Candidate(["old Her fans", "met us"], -1.0), Candidate(["pay $5 for free"], -2.0)]

    features = candidate_features(DOCUMENT, candidates).tolist()

    # Only "fans" is repeated in the document, and these bigrams are in its second sentence.
    assert features[0] == pytest.approx([-1, 5, 4 / 5, 1 / 3, 0, 0, math.log(2) / 5, 0, 0.5 / 3])
    assert features[1] == pytest.approx([-2, 4, 1, 1, 1, 1, 0, 0, 0.5])
    assert Reranker().choose(DOCUMENT, candidates).lines == candidates[0].lines
    tuned = Reranker({"score": 1, "trigrams": 2})
    assert tuned.choose(DOCUMENT, candidates).lines == candidates[1].lines


def test_an_unknown_feature_is_refused():
    with pytest.raises(ConfigurationError, match="trigram'"):
        Reranker({"trigram": 1})
