import json
import logging

import pytest

from allennlp_extractive.data.entity_recognizers import CapitalsRecognizer
from allennlp_extractive.data.labelers.labeler import NoLabeler
from allennlp_extractive.data.reader import ExtractiveReader
from allennlp_extractive.errors import InputError
from allennlp_extractive.generation.neighbours import Neighbours
from allennlp_extractive.generation.word_targets import ExtractedTargets, OpenTargets

TEXT = "Two boats sank near Port Ellery on a calm night. Divers searched the wreck."
HIGHLIGHTS = ["Diver searches a boat; near Ellery.", "Two ships sank"]


@pytest.fixture
def read(tmp_path):
    def read(builder, *summaries):
        path = tmp_path / "corpus.jsonl"
        path.write_text("".join(json.dumps({"text": TEXT, "summary": s}) + "\n" for s in summaries))
        reader = ExtractiveReader(
            entity_recognizer=CapitalsRecognizer(), labeler=NoLabeler(), field_builders=[builder]
        )
        return list(reader.read(path))

    return read


def target(instance):
    words = instance["metadata"].metadata.words
    own = [" ".join(words.parts(p)) for p in instance["first_positions"].tensor.tolist()[:-1]]
    classes = ["END", "|", *instance["stop_list"].metadata.words, *own]
    return " ".join(classes[number] for number in instance["target_classes"].tensor)


@pytest.mark.parametrize(
    ("drop", "expected"),
    [
        ("word", "Divers searched a boats near Port Ellery | Two sank | END"),
        ("highlight", "Divers searched a boats near Port Ellery | END"),
    ],
)
def test_words_take_the_documents_own_form(read, drop, expected):
    (instance,) = read(ExtractedTargets(drop), HIGHLIGHTS)
    assert target(instance) == expected


def test_a_common_word_is_not_taken_for_part_of_a_name(read):
    assert target(*read(ExtractedTargets("word"), "Divers near a port")) == "Divers near a | END"


def test_pairs_are_dropped_and_counted(read, caplog):
    with caplog.at_level(logging.INFO):
        (instance,) = read(ExtractedTargets(), HIGHLIGHTS, "They sank")

    assert target(instance) == "they sank | END"
    for count in ("kept 1, dropped 1", "3 highlights;", "2 highlights with", "1 words not found"):
        assert count in caplog.text


def test_dropping_words_keeps_every_document(read):
    assert target(*read(ExtractedTargets("word"), "Nonsense")) == "END"


@pytest.mark.parametrize(("count", "expected"), [(1, "Two sank"), (3, "Two boats sank")])
def test_a_near_neighbour_stands_in_for_a_missing_word(read, tmp_path, count, expected):
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("5 2\nships 1 0\nyachts 9 1\nthe 8 1\nboats 2 1\nwreck 50 50\n")
    builder = ExtractedTargets("word", Neighbours(str(vectors), count))

    assert target(*read(builder, HIGHLIGHTS[1])) == f"{expected} | END"


def test_word_vectors_are_opened_only_when_needed(read, tmp_path):
    builder = ExtractedTargets("word", Neighbours(str(tmp_path / "gone.txt")))

    assert target(*read(builder, "Two sank")) == "Two sank | END"
    with pytest.raises(InputError, match=r"gone\.txt cannot be read"):
        read(builder, HIGHLIGHTS)


def test_open_targets_keep_the_references_words_and_the_documents_entities(read):
    (instance,) = read(OpenTargets(max_steps=6), ["Ships left Port Ellery.", "Crews slept"])

    assert instance["target_classes"].tensor.tolist() == [2, 2, 2, 1, 2, 2]
    tokens = [token.text for token in instance["target_tokens"].tokens]
    assert tokens[:3] + tokens[4:] == ["Ships", "left", "@entity 0", "Crews", "slept"]
