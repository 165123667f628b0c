"""The general model, and the default's choice between it and the news model."""

import pytest

from allennlp_extractive import Pipeline, summarize
from tests import systems

STORIES = [record["text"] for split in ("train", "test") for record in systems.records(split)]
LONG = "\n".join(STORIES)
CLAUSE = "The tenant shall keep the roof of the mill in good repair at the cost of the tenant."
GERMAN = "Die Mühle wird im Mai geschlossen, und die Arbeiter sind nicht froh. Das ist eine Folge."


def test_the_default_chooses_for_each_document_and_keeps_their_order():
    cases = [
        (STORIES[0], "news"),
        (LONG, "general"),
        ("\n".join(f"Section {n}. Terms\n{CLAUSE}" for n in range(1, 50)), "general"),
        (GERMAN, "general"),
        ({"text": STORIES[1], "language": "fr"}, "general"),
        ({"text": STORIES[1], "query": "Who?"}, "general"),
        ({"documents": STORIES[:2]}, "general"),
        (STORIES[2], "news"),
    ]
    for result, (source, name) in zip(Pipeline().pipe(s for s, _ in cases), cases, strict=True):
        assert (result.model, result.summary) == (name, summarize(source, model=name).summary)


@pytest.mark.parametrize("words", [30, 200, 1000])
def test_it_fills_any_budget(words):
    found = len(summarize(LONG, model="general", max_words=words).summary.split())
    assert min(0.9 * words, words - 15) <= found <= words


def test_it_reads_to_the_end_and_writes_more_for_a_longer_text():
    result = summarize(LONG, model="general", max_sentences=12)
    assert {3 * index // len(result.sentences) for index in result.selected} == {0, 1, 2}
    short, long = (summarize(text, model="general").summary for text in (STORIES[0], LONG))
    assert len(short) < len(STORIES[0]) / 2
    assert len(long) > 1.5 * len(short)


def test_it_does_not_repeat_itself():
    lines = summarize("\n".join(STORIES[:2] * 4), model="general", max_sentences=8).summary
    assert len(set(lines.splitlines())) == 8
