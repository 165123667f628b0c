"""From predictions to pages, and from synthetic answers to the table."""

import json
import re
import sys
from collections import Counter
from pathlib import Path

import pytest

CRITERION = "informativeness and fluency"
RANKS = {"Gold": 1, "Best": 1, "Fair": 2, "Poor": 4}


def shown(page):
    """For each document on a page: its number, and the first word of each summary."""
    return [
        (int(re.search(r"Story (\d+)", article)[1]), re.findall(r'<p dir="auto">(\w+)', article))
        for article in page.split("<article>")[1:]
    ]


def answer(study, name, ranks=RANKS, /, file=None, **changes):
    """Rank by what the page shows, as a rater does, and never by the key."""
    page = study.pages()[name]
    answers = {
        "study": re.search(r'data-study="(\w+)"', page)[1],
        "page": name,
        "sitting": "a",
        "saving": 1,
        "ranks": [{CRITERION: [ranks[word] for word in words]} for _, words in shown(page)],
    }
    Path("study/answers", file or f"{name}.json").write_text(json.dumps(answers | changes))


def mean_ranks(study):
    return {name: row["mean_rank"] for name, row in study.results()[CRITERION]["systems"].items()}


def test_each_round_has_each_drawn_document_once_with_its_own_summaries(study):
    study.make("--documents", 5, "--raters", 3)

    pages = study.pages()
    assert list(pages) == [f"{turn}-0{number}" for turn in "123" for number in "123"]
    seen = Counter((name[0], number) for name in pages for number, _ in shown(pages[name]))
    assert (len(seen), set(seen.values()), len({number for _, number in seen})) == (15, {1}, 5)
    for page in pages.values():
        expected = [str(number) for number, _ in shown(page) for _ in RANKS]
        assert re.findall(r" of (\d)\.</p>", page) == expected


def test_a_page_gives_no_system_away(study):
    study.make("--raters", 20)

    pages = study.pages()
    assert not re.search("(?i)zebra|quokka|ocelot|reference|jsonl|doc-", "".join(pages.values()))
    orders = [words for page in pages.values() for _, words in shown(page)]
    places = Counter(pair for words in orders for pair in enumerate(words))
    assert len(places) == 16
    assert all(15 <= count <= 45 for count in places.values())  # 30 are expected.
    markup = {re.sub(r"\d+|Gold|Best|Fair|Poor", "", page) for page in pages.values()}
    assert len(markup) == 1


def test_the_seed_fixes_the_study(study):
    for folder, seed in (("a", 0), ("b", 0), ("c", 1)):
        study.make("--seed", seed, folder=folder)
    assert study.pages("a") == study.pages("b") != study.pages("c")


def test_answers_give_the_table(study):
    study.make("--names", "NN_SE", "B", "C", "--raters", 2)
    for name in study.pages():
        answer(study, name, RANKS | ({"Fair": 4, "Poor": 2} if name == "1-01" else {}))

    lines = [line.split() for line in study.run("results", "study").out.splitlines()]

    assert ["NN_SE", "0.50", "0.50", "0.00", "0.00", "1.50"] in lines
    assert ["B", "0.00", "0.00", "0.83", "0.17", "3.17"] in lines
    assert ["NN_SE", "Reference", "0.00", "1.000", "1.000"] in lines
    assert ["NN_SE", "C", "2.33", "<0.001", "<0.001"] in lines
    result = study.results()[CRITERION]
    assert (result["rankings"], result["documents"]) == (12, 6)
    assert result["one_way"]["degrees_of_freedom"] == [3, 44]
    assert result["by_document"]["degrees_of_freedom"] == [3, 15]
    assert r"NN\_SE" in study.run("results", "study", "--format", "latex").out


def test_a_summary_that_two_systems_wrote_is_shown_once_and_they_tie(study):
    study.write("twin", summary="Fair  of {}.")
    study.make("--no-reference", systems=["zebra", "quokka", "twin"])
    answer(study, "1-01")

    assert sorted(shown(study.pages()["1-01"])[0][1]) == ["Best", "Fair"]
    assert mean_ranks(study) == {"zebra": 1, "quokka": 2.5, "twin": 2.5}


def test_a_failed_summary_is_ranked_as_an_empty_one(study, caplog):
    study.write("broken", error="zebra ran out of memory on {}")
    study.make(systems=["zebra", "broken"])

    assert study.pages()["1-01"].count("This summary is empty") == 2
    assert "broken: 6 of its 6 summaries are empty" in caplog.text


def test_only_a_sittings_last_answers_count(study, caplog):
    study.make()
    answer(study, "1-01", RANKS | {"Poor": 1}, file="a.json")
    answer(study, "1-01", file="b.json", saving=2)
    answer(study, "1-01", RANKS | {"Poor": 1}, file="c.json")

    assert mean_ranks(study)["ocelot"] == 4
    assert "2 file(s) are copies" in caplog.text
    assert "14 of 15 pages have no answers" in caplog.text

    answer(study, "1-01", RANKS | {"Poor": 1}, file="d.json", sitting="b")
    assert mean_ranks(study)["ocelot"] == 3
    assert "answered in several sittings" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_answers_pasted_into_notepad_are_read(study, encoding):
    study.make()
    answer(study, "1-01")
    file = Path("study/answers/1-01.json")
    file.write_text(file.read_text() + "\r\n", encoding)
    assert mean_ranks(study)["ocelot"] == 4


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"study": "other"}, "for study 'other'"),
        ({"page": "9-99"}, "no page '9-99'"),
        ({"ranks": [{CRITERION: [1, 2, 3, 4]}]}, "with 1 document(s)"),
        ({"ranks": [{CRITERION: [1, 2, 3]}] * 2}, "document 1 has [1, 2, 3]"),
        ({"ranks": [{CRITERION: [1, 2, 3, 5]}] * 2}, "a rank from 1 to 4"),
        ({"ranks": [{CRITERION: [1, 2, 3, None]}] * 2}, "a rank from 1 to 4"),
        ({"ranks": [[], []]}, "document 1 has None"),
        ({"sitting": None}, "not what one page saves"),
    ],
)
def test_bad_answers_are_refused_by_name(study, changes, message):
    study.make()
    answer(study, "1-01", **changes)

    error = study.run("results", "study", status=1).err

    assert "1-01.json: " in error
    assert message in error


def test_mistakes_get_one_line(study):
    assert "2 systems are called 'zebra'" in study.make(systems=["zebra"] * 2, status=1).err
    assert "--names has 1 for 3" in study.make("--names", "A", status=1).err
    assert "only one" in study.make("--no-reference", systems=["zebra"], status=1).err
    assert "no study/key.json" in study.run("results", "study", status=1).err
    study.write("corpus", summary="Gold.")
    assert "no text" in study.make(status=1).err
    study.write("corpus", text="Story {}.")
    assert "--no-reference" in study.make(status=1).err
    assert not Path("study").exists()

    study.make("--no-reference")
    assert "name a new folder" in study.make("--no-reference", status=1).err
    assert "answers is empty" in study.run("results", "study", status=1).err
    Path("study/key.json").write_text("{}")
    assert "key.json is damaged" in study.run("results", "study", status=1).err


def test_only_the_results_need_scipy(study, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy.stats", None)
    study.make()
    answer(study, "1-01")
    assert "[study]" in study.run("results", "study", status=1).err
