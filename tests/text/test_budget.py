import pytest

from allennlp_extractive import InputError
from allennlp_extractive.text.budget import Budget, Room, count_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Rents rose - again, in 2020.", 6),
        ("Мост закрыт до мая.", 4),
        ("다리는 오월까지 닫힌다.", 3),
        ("图书馆今天闭馆。", 7),
        ("雨が降った。", 5),
        ("新款iPhone 15于9月发布，售价5999元", 13),
        ("วันนี้อากาศดีมาก", 4),  # It has four words: today, weather, good, very.
    ],
)
def test_words_are_counted_as_suits_the_script(text, words):
    assert count_words(text) == words


def test_characters_are_code_points_and_the_line_break_counts():
    lines = ["Café shut.", "£5 lost."]
    assert Budget(max_characters=19).fits(lines)
    assert not Budget(max_characters=18).fits(lines)
    assert not Budget(max_bytes=19).fits(lines)


@pytest.mark.parametrize("key", ["max_words", "max_bytes", "max_characters", "max_tokens"])
def test_room_agrees_with_measuring_the_joined_summary(key):
    lines = ["Café shut.", "图书馆闭馆。", "£5 lost."]
    for limit in range(1, 45):
        budget = Budget(**{key: limit}, tokenizer=lambda text: len(text.encode()))
        room = Room(budget)
        room.take(lines[:2])
        assert room.fits(lines[2:]) == budget.fits(lines)


def test_tokens_need_a_tokenizer():
    with pytest.raises(InputError, match="needs a tokenizer"):
        Budget(max_tokens=5)
