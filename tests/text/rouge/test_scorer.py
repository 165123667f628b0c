"""`perl_scores.jsonl` has model-written texts, with the precision, recall and F1 that
`ROUGE-1.5.5.pl -a -n 2 -m -d` gave them under each protocol's flags."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score import rouge_scorer

from allennlp_extractive import __version__
from allennlp_extractive.errors import InputError
from allennlp_extractive.text.rouge.protocols import PROTOCOLS
from allennlp_extractive.text.rouge.scorer import RougeScorer

PERL_LINES = Path(__file__).with_name("perl_scores.jsonl").read_text("utf-8").splitlines()
PERL_CASES = list(map(json.loads, PERL_LINES))
LIBRARY_NAMES = {
    "rouge1": "rouge1",
    "rouge2": "rouge2",
    "rougeL": "rougeLsum",
    "rougeL_whole": "rougeL",
}

# Few distinct words make many equally long subsequences, where implementations part.
words = st.sampled_from(
    ["a", "b", "c", "Dying", "die", "skies", "sky", "x-1", "é", "İ", "\u212a", "k", ".", ""]
)
texts = st.lists(st.lists(words, max_size=12).map(" ".join), max_size=4)


@pytest.mark.parametrize("case", PERL_CASES, ids=lambda case: case["name"])
def test_equals_the_perl_script_under_every_protocol(case):
    for protocol in PROTOCOLS:
        scores = RougeScorer(protocol=protocol).score(case["summary"], case["references"])
        assert {name: list(score) for name, score in scores.items()} == case["scores"][protocol]


@pytest.mark.parametrize("stem", [False, True])
@settings(deadline=None, max_examples=100)
@given(summary=texts, references=st.lists(texts, min_size=1, max_size=3))
def test_rouge_score_dialect_equals_the_library(stem, summary, references):
    library = rouge_scorer.RougeScorer(list(LIBRARY_NAMES.values()), use_stemmer=stem)
    expected = library.score_multi(["\n".join(lines) for lines in references], "\n".join(summary))
    scores = RougeScorer(dialect="rouge-score", stem=stem).score(summary, references)
    assert scores == {ours: tuple(expected[theirs]) for ours, theirs in LIBRARY_NAMES.items()}


def test_unicode_dialect_equals_the_perl_script_on_ascii():
    cases = [case for case in PERL_CASES if json.dumps(case, ensure_ascii=False).isascii()]
    assert cases
    for case in cases:
        scores = RougeScorer(dialect="unicode").score(case["summary"], case["references"])
        assert {name: list(score) for name, score in scores.items()} == case["scores"]["full"]


def test_only_whole_text_rouge_l_minds_the_order_of_sentences():
    summary = ["one two three", "four five"]
    scores = RougeScorer(dialect="rouge-score").score(summary, [summary[::-1]])
    assert scores["rougeL"].f1 == 1
    assert scores["rougeL_whole"].f1 == pytest.approx(3 / 5)


@pytest.mark.parametrize(
    ("summary", "reference", "unigram_recall", "bigram_recall"),
    [
        ("Мост закрыт сегодня.", "МОСТ закрыт до весны", 2 / 4, 1 / 3),
        ("大桥关闭", "大桥今天关闭。", 4 / 6, 2 / 5),
    ],
)
def test_other_scripts_count_only_in_the_unicode_dialect(
    summary, reference, unigram_recall, bigram_recall
):
    scorer = RougeScorer(dialect="unicode")
    scores = scorer.score([summary], [[reference]])
    assert scores["rouge1"].recall == pytest.approx(unigram_recall, abs=1e-5)
    assert scores["rouge2"].recall == pytest.approx(bigram_recall, abs=1e-5)
    assert not scorer.drops_most_of(summary)
    for dialect in ("perl", "rouge-score"):
        scorer = RougeScorer(dialect=dialect)
        assert scorer.score([summary], [[reference]])["rouge1"].f1 == 0
        assert scorer.drops_most_of(summary)
        assert not scorer.drops_most_of("Die Brücke ist geschlossen.")
        assert not scorer.drops_most_of("…")


def test_a_byte_limit_inside_a_character_drops_that_character():
    scorer = RougeScorer(protocol="75-bytes", dialect="unicode")
    assert scorer.score(["я" * 50], [["я" * 37]])["rouge1"].recall == 1


def test_signature_names_every_setting():
    scorer = RougeScorer(protocol="75-bytes", dialect="unicode", stem=False)
    assert scorer.signature == f"protocol:75-bytes|dialect:unicode|stem:no|version:{__version__}"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"protocol": "75"}, "not a ROUGE protocol; use full, 75-bytes"),
        ({"dialect": "java"}, "not a ROUGE dialect; use perl"),
        ({"dialect": "rouge-score", "protocol": "100-words"}, "no length limits"),
    ],
)
def test_refuses_settings_that_do_not_exist(options, message):
    with pytest.raises(InputError, match=message):
        RougeScorer(**options)


@pytest.mark.parametrize(
    ("summary", "references", "message"),
    [("a b", [["a"]], "is a string"), (["a"], ["a b"], "is a string"), (["a"], [], "none was")],
)
def test_refuses_texts_of_the_wrong_shape(summary, references, message):
    with pytest.raises(InputError, match=message):
        RougeScorer().score(summary, references)
