"""Summaries that stand alone."""

import pytest

from allennlp_extractive import Pipeline
from allennlp_extractive.inference.scores import Scores
from allennlp_extractive.inference.selectors import BestSet, TopK
from allennlp_extractive.reading.records import Record, to_document
from allennlp_extractive.selection.selector import Selector
from allennlp_extractive.text.budget import Budget
from allennlp_extractive.text.leaning import Links
from allennlp_extractive.text.splitters import RuleSplitter
from tests import systems

FILLER = "Rain fell on the hills all week."


def document(text, **fields):
    return to_document(Record({"text": text, **fields}, "", "1"), RuleSplitter())


@pytest.mark.parametrize(
    ("sentence", "leans"),
    [
        ("He denied the charge.", True),
        ("But the mill stayed open.", True),
        ("These were sold in May.", True),
        ("As a result, prices rose.", True),
        ("Last Tuesday she heard it again.", True),
        ("The owners, however, refused to sell.", True),
        ("This year the mill made a loss.", False),
        ("Those who stayed were paid.", False),
        ("Both Lund and Roy resigned.", False),
        ("After his defeat, Lund retired.", False),
        ("Roy said she would stay.", False),
        ("Butter prices rose in May.", False),
    ],
)
def test_what_leans_on_the_sentence_before(sentence, leans):
    links = Links(document(f"{FILLER} Ada Roy runs the mill. {sentence}"))
    assert links.needs(2) == ({1} if leans else set())


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Der Regen ist vorbei. Das Werk ist zu. Deshalb gehen die Leute."),
        ("fr", "La pluie est finie. Le moulin est fermé. Mais les ouvriers sont là."),
        ("ru", "Дождь шёл и не стихал. Завод на замке. Однако люди не ушли."),
        ("zh", "昨天下了雨。工厂在五月关了门。但是工人没有走。"),
    ],
)
def test_other_languages_are_known_by_their_code_or_their_words(language, text):
    for fields in ({"language": language}, {}):
        links = Links(document(text, **fields))
        assert [links.needs(1), links.needs(2)] == [set(), {1}]


@pytest.mark.parametrize("marks", ['""', "“”", "‘’", "''", "«»"])
def test_a_quotation_is_whole_with_its_speaker(marks):
    opening, closing = marks
    quoted = f"{opening}The mill isn't safe. Nobody should work there,{closing} Roy said."
    links = Links(document(f"{FILLER} {quoted} {opening}Close the gates now.{closing}"))
    assert [links.needs(index) for index in (1, 2, 3)] == [{2}, {1}, {2}]


def test_an_apostrophe_that_a_tokenizer_set_apart_opens_no_quotation():
    links = Links(document(f"Roy scored in Wales ' win on Friday. {FILLER} 'It was luck.'"))
    assert [links.needs(0), links.needs(1)] == [set(), set()]


@pytest.mark.parametrize(
    ("lead_in", "needs"),
    [
        ("Never do any of the following:", {1}),
        ("A court found these claims to be false:", {1}),
        ("The steps are as follows:", set()),
        ("What Not To Do", None),
    ],
)
def test_a_list_item_does_not_lose_the_denial_above_it(lead_in, needs):
    items = "- Pour water on the burning oil.\n- Carry the pan outside. Use the back door."
    links = Links(document(f"{FILLER}\n\n{lead_in}\n\n{items}"))
    assert [links.needs(index) for index in (3, 4)] == [needs, needs]


@pytest.mark.parametrize(
    ("turn", "needs"),
    [("[00:{0}:05] {1}: ", {2}), ("{1} ({0}:05): ", {2}), ("{1}  {0}:05\n", set())],
)
def test_a_transcript_s_sentence_keeps_its_speaker(turn, needs):
    said = [
        ("Ada Roy", FILLER),
        ("Tom", "Wool is cheap."),
        ("Ada Roy", "Fair enough. We close in May."),
    ]
    text = "\n".join(turn.format(10 + n, name) + words for n, (name, words) in enumerate(said))
    last = Pipeline("lead")(text).sentences[-1]
    assert (last.text, last.speaker, last.time) == ("We close in May.", "Ada Roy", 725)
    read = document(text)
    assert Links(read).needs(len(read.spans) - 1) == needs


def test_labels_in_a_story_are_no_speakers():
    text = "\n".join([FILLER, "Note: it is wet.", "Update: it is dry.", FILLER] * 2 + [FILLER] * 4)
    assert document(text).turns == {}


def select(selector, text, scores, sets=(), **budget):
    return selector.select(document(text), Scores(scores, dict(sets)), Budget(**budget)).selected


STORY = f"{FILLER} Ada Roy runs the mill. She will close it in May. Wool prices have halved."
SCORES = [0.1, 0.2, 0.9, 0.5]


@pytest.mark.parametrize("name", ["top_k", "trigram_blocking", "ilp"])
@pytest.mark.parametrize(
    ("budget", "expected"),
    [({"max_sentences": 2}, [1, 2]), ({"max_sentences": 1}, [3]), ({"max_words": 7}, [3])],
)
def test_a_sentence_brings_what_it_leans_on_or_gives_way(name, budget, expected):
    selector = Selector.by_name(name)
    assert select(selector(stand_alone=True), STORY, SCORES, **budget) == expected
    assert select(selector(), STORY, SCORES, max_sentences=1) == [2]


def test_the_best_set_that_stands_wins():
    sets = {(2, 3): 3.0, (1, 2): 2.0, (3,): 1.0}
    assert select(BestSet(), STORY, SCORES, sets) == [2, 3]
    assert select(BestSet(stand_alone=True), STORY, SCORES, sets) == [1, 2]


def test_a_heading_is_picked_only_if_there_is_nothing_else():
    selector = TopK(stand_alone=True)
    bill = "SEC. 2. FINDINGS.\n\nCongress finds that the mills of the nation are closing."
    assert select(selector, bill, [1, 0], max_sentences=2) == [1]
    assert select(selector, "SEC. 2. FINDINGS.", [1], max_sentences=2) == [0]


def test_a_long_summary_has_no_near_copies():
    copies = [f"The harbour board approved the new ferry terminal at {n} sharp." for n in range(9)]
    others = [record["text"].splitlines()[0] for record in systems.records()]
    text = "\n".join([*copies, *others])
    picks = {
        name: Pipeline(name)(text, max_sentences=7).summary.count("harbour board")
        for name in ("news", "general", "news-1")
    }
    assert max(picks["news"], picks["general"]) <= 1 < picks["news-1"]
