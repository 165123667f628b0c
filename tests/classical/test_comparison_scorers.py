"""What LREG, TGRAPH and URANK do beyond the contract of every system."""

import numpy as np
import pytest
from allennlp.common.checks import ConfigurationError

import allennlp_extractive
from allennlp_extractive.classical.lreg import LogisticRegressionScorer
from allennlp_extractive.classical.tgraph.scorer import TopicGraphScorer
from allennlp_extractive.classical.urank.scorer import UnifiedRankScorer
from allennlp_extractive.data.reader import ExtractiveReader
from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.records import Record, to_document
from tests import systems


def tokenized(*sentences, **fields):
    reader = ExtractiveReader()
    document = to_document(Record({"sentences": sentences, **fields}, "", "1"), reader.splitter)
    return reader.text_to_instance(document)["metadata"].metadata


STORY = tokenized("Rain hit Oslo and Bergen", "rain rain", "sun", "so")


def fitted_lreg(tmp_path, vectors, labels=(1, 0, 0, 0)):
    (tmp_path / "vectors.txt").write_text(vectors)
    scorer = LogisticRegressionScorer(str(tmp_path / "vectors.txt"))
    scorer.fit([(STORY, labels)])
    return scorer


def test_lreg_has_the_five_features(tmp_path):
    scorer = fitted_lreg(tmp_path, "4 2\nrain 3 0\nhit 0 4\nsun 0 1\nunseen 9 9\n")

    length, position, entities, cohesion, relevance = scorer.features(STORY).T

    # The sentences point along (0.6, 0.8), (1, 0), (0, 1) and nowhere; the document along (9, 5).
    assert np.exp(length) == pytest.approx([5, 2, 1, 1])
    assert np.expm1(position) == pytest.approx([0, 1, 2, 3])
    assert np.expm1(entities) == pytest.approx([2, 0, 0, 0])
    assert cohesion == pytest.approx(np.array([1.4, 0.6, 0.8, 0]) / 1.4)
    assert relevance == pytest.approx(np.array([9.4, 9, 5, 0]) / 9.4)


@pytest.mark.parametrize(
    ("vectors", "message"),
    [("snow 1 2\n", "no word"), ("rain 1 2\nsun 1\n", "'sun'"), ("rain nan 2\n", "'rain'")],
)
def test_lreg_refuses_unusable_vectors(tmp_path, vectors, message):
    with pytest.raises(InputError, match=message):
        fitted_lreg(tmp_path, vectors)


def test_lreg_needs_labels(tmp_path):
    with pytest.raises(ConfigurationError, match="labeler"):
        fitted_lreg(tmp_path, "rain 1 2\n", labels=None)


def test_lreg_archive_keeps_the_vectors_of_a_file_that_is_gone(tmp_path):
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("the 1 0\nof 0.5 2\n")
    settings = systems.config("lreg")
    settings["model"]["scorer"]["pretrained_file"] = str(vectors)
    archive = systems.train(settings, tmp_path / "run")
    vectors.unlink()

    scorer = allennlp_extractive.load(archive)._model.scorer

    assert scorer.vectors.array[scorer.lexicon.numbers["of"]].tolist() == [0.5, 2]


def test_tgraph_ranks_the_main_topic_first_and_reports_what_each_sentence_covers():
    scorer = TopicGraphScorer(num_topics=2, passes=20, coherence_weight=0)
    scorer.fit((tokenized(text * 5), None) for text in ["goal match team ", "bank loan debt "] * 9)

    scores = scorer.assess(tokenized("bank loan", "goal match", "match team", "team debt", "hm"))

    money, sport, same, both, neither = scores.topics.values()
    assert (sport, both, neither) == (same, [0, 1], [])
    assert sorted(money + sport) == [0, 1]
    assert scores.sentences[2] > scores.sentences[0] > scores.sentences[4] == 0


def test_tgraph_states_its_size_limit():
    with pytest.raises(InputError, match="limit of 3"):
        TopicGraphScorer(max_sentences=3).check(STORY.document)


def test_urank_favours_the_sentence_that_related_documents_echo():
    sentences = ("The mayor opened a fair.", "A bridge collapsed.")
    related = ["The bridge collapsed at dawn. Divers searched under the bridge.", ""]
    scorer = UnifiedRankScorer()

    assert np.argmax(scorer.score(tokenized(*sentences))) == 0
    assert np.argmax(scorer.score(tokenized(*sentences, related=related))) == 1
