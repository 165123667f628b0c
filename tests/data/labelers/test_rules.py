import numpy as np
import pytest
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError

from allennlp_extractive.data.labelers.labeler import Labeler
from allennlp_extractive.data.labelers.rules import RuleLabeler
from allennlp_extractive.data.splitters import RuleSplitter
from allennlp_extractive.reading.records import Record, to_document
from allennlp_extractive.reading.tally import Unusable

SENTENCES = ["It was cold.", "Then Ada Voss sold goats in Tarn.", "", "So Voss sells cheese."]


def document(**fields):
    return to_document(Record({"sentences": SENTENCES, **fields}, "", "1"), RuleSplitter())


STORY = document(summary="Ada Voss sold a goat.\nShe left Tarn.")


def test_each_rule_is_a_count_over_its_largest_value():
    # "sold" and "sells" have one stem, and "Voss" is the entity "Ada Voss".
    counts = np.array([[0, 0, 0, 0], [1, 5, 2, 2], [2, 0, 0, 0], [3, 2, 1, 1]])
    assert RuleLabeler().features(STORY) == pytest.approx(counts / [3, 5, 2, 2])


def test_a_records_own_entities_are_used():
    story = document(summary="Voss likes cheese.", entity_names=["cheese"])
    assert RuleLabeler().features(story)[:, 3].tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("settings", "labels"),
    [
        ({}, [0, 1, 0, 0]),
        ({"weights": {"position": 0}}, [0, 1, 0, 1]),
        ({"threshold": -99}, [0, 1, 0, 1]),
        ({"threshold": 99}, [0, 0, 0, 0]),
    ],
)
def test_labels_follow_the_weighted_score(settings, labels):
    assert Labeler.from_params(Params({"type": "rules", **settings})).label(STORY) == labels


def test_no_overlap_gives_no_positive_label():
    assert RuleLabeler().label(document(summary="Profits doubled.")) == [0, 0, 0, 0]


def test_it_needs_a_reference_and_known_rules():
    with pytest.raises(Unusable, match="no reference"):
        RuleLabeler().label(document())
    with pytest.raises(ConfigurationError, match="trigrams"):
        RuleLabeler({"trigrams": 1})
