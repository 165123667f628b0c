import pytest

from allennlp_extractive import summarize

REPORT = (
    "The council said that the flood barrier will be raised. Engineers said the flood barriers "
    "were too low. Anna Keller, who leads the work, said it would take two years. A flood barrier "
    "also guards the harbour. Keller said the harbour must stay open."
)


def phrases(text, count, **record):
    result = summarize({"text": text, **record}, model="lead", keywords=count)
    assert all(text[k.start : k.end] == k.text for k in result.keywords)
    return [keyword.text for keyword in result.keywords]


def test_a_recurring_phrase_comes_first_and_its_parts_and_forms_do_not_follow():
    found = phrases(REPORT, 4)
    assert found[0] == "flood barrier"
    assert len(found) == 4
    assert not any("flood" in p or "barrier" in p or "said" in p for p in found[1:])


def test_the_title_lifts_a_phrase():
    assert phrases(REPORT, 9, title="Engineers").index("Engineers") < phrases(REPORT, 9).index(
        "Engineers"
    )


@pytest.mark.parametrize(
    ("text", "best"),
    [
        (
            "Die Brücke ist zu. Die Stadt hat die Brücke gesperrt, und die Brücke wird neu.",
            "Brücke",
        ),
        ("图书馆今天闭馆。我们的图书馆很旧。明天图书馆重新开放。", "图书馆"),
        ("図書館は休みです。新しい図書館が開きます。", "図書館"),
    ],
)
def test_other_languages_lose_their_own_function_words(text, best):
    assert phrases(text, 1) == [best]


def test_too_few_phrases_give_a_warning():
    result = summarize("It is so. Rain.", model="lead", keywords=3, max_sentences=1)
    assert [keyword.text for keyword in result.keywords] == ["Rain"]
    assert result.warnings == ["the document has only 1 of the 3 key phrases asked for"]


def test_a_record_s_own_list_of_keywords_is_not_a_request():
    record = {"text": REPORT, "keywords": ["floods"]}
    plain = summarize(record, model="lead")
    assert (plain.keywords, plain.warnings) == (None, [])
    assert len(summarize(record, model="lead", keywords=2).keywords) == 2
    assert len(summarize({**record, "keywords": 3}, model="lead", keywords=2).keywords) == 3
