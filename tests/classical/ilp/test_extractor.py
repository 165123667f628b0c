import pytest
from allennlp.common import Lazy
from allennlp.data import Vocabulary

import allennlp_extractive
from allennlp_extractive.classical.ilp.extractor import PhraseExtractor
from allennlp_extractive.classical.ilp.parsers import Parser, SpacyParser
from allennlp_extractive.classical.ilp.phrase_selection import PhraseSelection
from allennlp_extractive.classical.ilp.salience import PhraseSalienceScorer
from allennlp_extractive.data.reader import ExtractiveReader
from allennlp_extractive.errors import ExtractiveError
from allennlp_extractive.predictors.summarizer import Summarizer
from allennlp_extractive.reading.records import Record, to_document
from tests import parses, systems

KNOWN = {p[0]: p for p in (parses.STORM, parses.CAFE, parses.PRICES, parses.FRIDAY, ("", ""))}
STORY = [parses.STORM[0], "", parses.CAFE[0], parses.PRICES[0]]


class WrittenParser(Parser):
    def parse(self, document):
        return [parses.words(KNOWN[document.text[a:b]], a) for a, b in document.spans]


def summarizer(**selection):
    """Fitted on one story, and then moved into a new model by its state dict alone."""
    reader = ExtractiveReader(token_indexers={})
    fitted, loaded = (
        PhraseExtractor(
            Vocabulary(),
            Lazy(lambda vocab: PhraseSalienceScorer(WrittenParser(), 500)),
            PhraseSelection(**{"min_sentence_words": 3, "threshold": 0.4, **selection}),
        )
        for _ in range(2)
    )
    record = Record({"sentences": STORY, "summary": "Ada Voss sold her goats."}, "", "1")
    fitted.fit([reader.text_to_instance(to_document(record, reader.splitter))])
    loaded.load_state_dict(fitted.state_dict())
    return Summarizer(loaded, reader)


def assert_spans_make_the_summary(record, text):
    assert all(text[span["start"] : span["end"]] == span["text"] for span in record["spans"])
    assert sorted({span["sentence"] for span in record["spans"]}) == record["selected"]
    kept = "".join(span["text"] for span in record["spans"])
    assert "".join(kept.split()) == "".join(record["summary"].split())


def test_it_learns_to_keep_the_phrases_of_the_reference():
    record = summarizer(covered_terms=0).predict(STORY, max_words=30)

    assert record["summary"] == "Ada Voss sold her goats."
    assert [span["text"] for span in record["spans"]] == ["Ada Voss", "sold her goats", "."]
    assert "warnings" not in record


@pytest.mark.parametrize(("asked", "given"), [(1, 1), (2, 2), (9, 3)])
def test_a_budget_of_sentences_is_filled(asked, given):
    record = summarizer(covered_terms=1).predict(STORY, max_sentences=asked)

    assert len(record["summary"].splitlines()) == len(record["selected"]) == given
    assert ("warnings" in record) == (given < asked)
    assert_spans_make_the_summary(record, "\n".join(STORY))


def test_coverage_is_given_up_with_a_warning():
    record = summarizer(covered_terms=20).predict(STORY, max_words=5)

    assert record["summary"] == "Ada Voss sold her goats."
    assert "tf-idf" in record["warnings"][0]


def test_sentences_that_compress_to_one_line_give_it_once():
    model = summarizer(covered_terms=0, threshold=1)
    record = model.predict([parses.PRICES[0], parses.FRIDAY[0]], max_sentences=2)

    assert record["summary"] == "Goats fetched little, traders said."
    assert "redundant" in record["warnings"][0]


@pytest.mark.parametrize(
    ("time_limit", "max_words", "cause"), [(10, 2, "cannot all be met"), (1e-9, 17, "time limit")]
)
def test_an_unsolved_program_gives_whole_sentences(time_limit, max_words, cause):
    record = summarizer(time_limit=time_limit).predict(STORY, max_words=max_words)

    assert record["summary"] == STORY[0]
    assert cause in record["warnings"][-1]
    assert_spans_make_the_summary(record, "\n".join(STORY))


def test_too_long_a_document_is_refused_alone():
    long, short = summarizer().predict_batch_json([{"sentences": STORY * 9}, {"sentences": STORY}])

    assert "limit of 500" in long["error"]
    assert short["summary"]


def test_without_the_parser_the_command_is_given_before_any_document_is_read(tmp_path):
    with pytest.raises(ExtractiveError, match="python -m spacy download en_core_web_sm"):
        SpacyParser(str(tmp_path / "absent"))


@pytest.mark.pretrained
def test_real_parses_are_compressed_within_the_budget(archive_of):
    predictor = allennlp_extractive.load(archive_of("ilp"))
    for story in systems.records():
        text = story["text"].replace(" the ", " \u00a0the\t")
        record = predictor.predict(text, max_words=35)

        assert len(record["summary"].split()) <= 35
        assert len(record["spans"]) > len(record["selected"])
        assert_spans_make_the_summary(record, text)
