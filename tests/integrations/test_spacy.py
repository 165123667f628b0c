import subprocess
import sys

import pytest
import spacy

from allennlp_extractive import InputError, summarize
from tests import systems

TEXTS = [record["text"] for record in systems.records()]


def blank(language="en", **config):
    nlp = spacy.blank(language)
    nlp.add_pipe("extractive_summary", config=config)
    return nlp


def lines(doc):
    return [" ".join(span.text.split()) for span in doc.spans["summary"]]


def test_its_spans_are_the_pipeline_s_sentences():
    doc = blank(max_sentences=2)(TEXTS[0])
    assert lines(doc) == summarize(TEXTS[0], max_sentences=2).summary.splitlines()
    assert len(doc.spans["summary"].attrs["scores"]) == 2
    assert lines(blank()(" \n")) == []


def test_it_follows_the_pipeline_s_language():
    text = "Das Werk schließt am 3. Mai. Alle gehen."
    assert lines(blank("de", model="lead", max_sentences=1)(text)) == [text[:28]]


def test_a_bad_limit_is_refused_when_the_component_is_added():
    with pytest.raises(InputError, match="'max_words' is 0"):
        blank(max_words=0)


def test_a_saved_pipeline_runs_in_two_processes_of_a_program_that_never_imports_us(tmp_path):
    blank(max_sentences=1).to_disk(tmp_path)
    program = f"""if __name__ == "__main__":
    import spacy
    for doc in spacy.load({str(tmp_path)!r}).pipe({TEXTS!r}, n_process=2, batch_size=2):
        print(doc.spans["summary"][0].text)"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    expected = [summarize(text, max_sentences=1).summary for text in TEXTS]
    assert done.stdout.splitlines() == expected, done.stderr
