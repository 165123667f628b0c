import pytest
import spacy

from allennlp_extractive.data.tokenizers import RegexWordTokenizer, SpacyWordTokenizer
from tests.systems import records


def test_spacy_words_are_spacys_own():
    text = " ".join(record["text"] for record in records("train")) + " Cannot, gonna. Mr. etc. vs."
    expected = [token.text for token in spacy.blank("en")(text) if not token.is_space]
    assert [token.text for token in SpacyWordTokenizer().tokenize(text)] == expected


def test_equal_words_share_one_token():
    tokens = RegexWordTokenizer().tokenize("Zoë's 3-way tie, tie 平局")
    assert [token.text for token in tokens] == [
        *["Zoë", "'", "s", "3", "-", "way", "tie", ",", "tie"],
        "平",
        "局",
    ]
    assert tokens[6] is tokens[8]


@pytest.mark.parametrize("language", ["en", "de"])
def test_spacys_rules_are_applied_as_spacy_applies_them(language):
    spacys, ours = spacy.blank(language).tokenizer, SpacyWordTokenizer(language)
    words = [word for word in spacys.rules if not any(map(str.isspace, word))][::5]
    words += ["$3.5m", "10km", "well-known", "a@b.org", "http://a.org/b?c=1", "3–4", "wait...what"]
    for form in ("{}", '("{}"),', "Smith/{}.", "{}'s"):
        for chunk in map(form.format, words):
            assert [t.text for t in ours.tokenize(chunk)] == [t.text for t in spacys(chunk)], chunk
