import pytest

from allennlp_extractive.text.rake import content_words, rake_keywords


def test_a_keyword_has_the_score_of_its_best_phrase_best_first():
    keywords = rake_keywords(["The bridge is closed.", "Old stone bridge needs repairs, and stone"])
    # Phrases: bridge | closed | old stone bridge needs repairs | stone. So "bridge" and "stone"
    # score (1 + 5) / 2, and the other words of the long phrase 5 each.
    assert list(keywords.items()) == [
        *((word, 21.0) for word in ("old", "stone", "bridge", "needs", "repairs")),
        ("closed", 1.0),
    ]


def test_a_phrase_ends_with_its_sentence_but_not_at_a_hyphen():
    assert rake_keywords(["deep-sea nets", "mended"]) == {
        "deep": 9,
        "sea": 9,
        "nets": 9,
        "mended": 1,
    }


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("O'Dwyer's crew can't sail", ["o'dwyer", "crew", "sail"]),
        ("O’Dwyer ’s crew ca n’t sail", ["o’dwyer", "crew", "sail"]),
        ("The U.S. paid $3,000.50 at 9:15.", ["u.s.", "paid", "3,000.50", "9:15"]),
        ("-LRB- Oslo -RRB- 'storm' -- over", ["oslo", "storm"]),
        ("Мост закрыт", ["мост", "закрыт"]),
        ("It is what it is.", []),
    ],
)
def test_words_are_cut_as_a_tokenizer_cuts_them(sentence, words):
    assert content_words(sentence) == words
    assert set(rake_keywords([sentence])) == set(words)
