import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from allennlp_extractive.classical.ilp.phrases import (
    ARGUMENTS,
    MODIFIERS,
    ParsedWord,
    PhrasedSentence,
)
from tests import parses


def compressions(parse):
    sentence = PhrasedSentence(parses.words(parse))
    return {sentence.compress(kept)[0] for kept in parses.grammatical_choices(sentence)}


def test_modifiers_go_with_their_commas_and_conjunctions():
    assert compressions(parses.STORM) == {
        f"{when}Ada Voss{who} sold her goats{where}{then}."
        for when in ("", "After the storm, ")
        for who in ("", ", a farmer,")
        for where in ("", " at the market")
        for then in ("", " and moved away")
    }


def test_negations_conditions_and_complements_stay():
    assert compressions(parses.CAFE) == {
        "The café (a barn) won't reopen if buyers rely on cash.",
        "The café won't reopen if buyers rely on cash.",
    }


def test_the_comma_before_an_attribution_stays():
    assert "Goats fetched little, traders said." in compressions(parses.PRICES)


def test_spans_are_the_stretches_kept():
    sentence = PhrasedSentence(parses.words(parses.CAFE))
    _, spans = sentence.compress(min(parses.grammatical_choices(sentence), key=len))
    assert [parses.CAFE[0][start:end] for start, end in spans] == [
        "The café",
        "won't\treopen  if buyers rely on cash.",
    ]


@st.composite
def any_parse(draw):
    texts = draw(st.lists(st.sampled_from([*'éab,,-."()', "--"]), min_size=1, max_size=8))
    order = draw(st.permutations(range(len(texts))))
    text, words = "", []
    for index, word in enumerate(texts):
        text += draw(st.sampled_from(["", " "])) + word
        head = draw(st.sampled_from(order[: order.index(index) + 1]))
        relation = draw(st.sampled_from([*MODIFIERS, *ARGUMENTS[:2], "punct", "cc"]))
        words.append(ParsedWord(word, len(text) - len(word), head, relation, "VB"))
    return text, words


@settings(max_examples=150, deadline=None, derandomize=True)
@given(any_parse())
def test_no_line_is_longer_than_its_phrases_were_counted(parse):
    text, words = parse
    sentence = PhrasedSentence(words)

    assert sentence.compress(range(len(sentence.phrases)))[0] == text.strip()
    for kept in parses.grammatical_choices(sentence):
        line, spans = sentence.compress(kept)
        lengths = [sentence.length(sentence.phrases[number]) for number in kept]
        assert len(line.split()) <= sum(words for words, _ in lengths)
        assert not line or len(line.encode()) + 1 <= sum(size for _, size in lengths)
        assert "".join(text[a:b] for a, b in spans).replace(" ", "") == line.replace(" ", "")


@pytest.mark.parametrize("size", [0, 3000])
def test_any_depth_of_tree_is_cut(size):
    chain = [ParsedWord("so", 3 * i, max(i - 1, 0), "advcl", "VB") for i in range(size)]
    assert len(PhrasedSentence(chain).phrases) == size
