"""Prose that looks like something else to a format is still read as prose."""

import pytest

from allennlp_extractive.reading.corpus import read_documents

FILLER = "The harbour board met on Monday to settle the winter timetable for the island ferry."
WANTED = "The board agreed that a season ticket will cost forty pounds from the first of May."


def page(markup):
    body = f"<h1>Ferry</h1><p>{FILLER}</p>{markup}<p>{FILLER.replace('Monday', 'Friday')}</p>"
    return f"<!doctype html><html><body><article>{body}<p>{FILLER * 3}</p></article></body></html>"


@pytest.mark.parametrize(
    ("name", "content", "sentence"),
    [
        (
            "a.html",
            page(f"<section id='subscriptions'><h2>Subscriptions</h2><p>{WANTED}</p></section>"),
            WANTED,
        ),
        ("a.html", page(f"<div class='authorization'><p>{WANTED}</p></div>"), WANTED),
        ("a.html", page(f"<table><tr><td>Fares</td><td>{WANTED}</td></tr></table>"), WANTED),
        (
            "a.md",
            f"Run `pip install .` in the folder. {FILLER}",
            "Run pip install . in the folder.",
        ),
        ("a.txt", f"2. Grant of Licence. {WANTED}\n\n{FILLER}", WANTED),
    ],
)
def test_it_is_one_sentence_of_prose(tmp_path, name, content, sentence):
    (tmp_path / name).write_text(content)
    (document,) = read_documents(str(tmp_path / name))
    prose = [document.line(index) for index, kind in enumerate(document.kinds) if kind.is_prose]
    assert sentence in prose
    assert "2. Grant of Licence." not in prose
