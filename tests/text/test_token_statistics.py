import math

import numpy as np
import pytest

from allennlp_extractive.data.field_builders.token_statistics import TokenStatistics
from allennlp_extractive.data.reader import ExtractiveReader
from allennlp_extractive.data.tokenizers import ScriptWordTokenizer
from allennlp_extractive.reading.records import Record, to_document
from allennlp_extractive.text.token_statistics import TOKEN_COLUMNS

TEXT = "Bee Hives\n\nThe bee hives hum. We had 12 bees.\n\nThe rent is due."


def columns(**fields):
    reader = ExtractiveReader(
        tokenizer=ScriptWordTokenizer(), field_builders=[TokenStatistics()], prose_only=True
    )
    instance = reader.text_to_instance(to_document(Record(fields, "", "1"), reader.splitter))
    table = instance["token_features"].tensor.numpy()
    return [t.text for t in instance["tokens"]], dict(zip(TOKEN_COLUMNS, table.T, strict=True))


@pytest.mark.parametrize(
    ("column", "marked"),
    [
        ("is a heading", "Bee Hives"),
        ("the stem is in a heading", "Bee Hives bee hives bees"),
        ("the stem is in the title", "The The rent"),
        ("the bigram is in the title", "The"),
        ("the stem is in the question", "hum"),
        ("is a number", "12"),
        ("is punctuation", ". . ."),
        ("opens a line", "Bee Hives The bee hives hum . The rent is due ."),
        ("closes a line", "Bee Hives We had 12 bees . The rent is due ."),
        ("relevance within 0 words", "The bee hives hum ."),
        ("mentions of the stem in the last 15%", ". . is due ."),
        ("mentions of the bigram in the first tenth", "Bee Hives bee"),
    ],
)
def test_a_column_marks_what_its_name_says(column, marked):
    words, table = columns(text=TEXT, title="The rent", query="Who hums?")
    assert " ".join(np.array(words)[table[column] > 0]) == marked


def test_how_a_stem_is_spread():
    words, table = columns(text=TEXT)
    bee = words.index("bees")
    assert table["share of the tenths that have the stem"][bee] == pytest.approx(0.3)
    rate = table["mentions of the stem for each 1,000 tokens"][bee]
    assert rate == pytest.approx(math.log(1 + 3000 / len(words)) / 3)


def test_a_cluster_s_documents_are_described_each_by_itself():
    other = "The hum of bees stopped. It was night."
    _, together = columns(documents=[TEXT, other])
    (_, first), (_, second) = columns(text=TEXT), columns(text=other)
    for name in TOKEN_COLUMNS:
        assert together[name].tolist() == [*first[name], *second[name]], name


def test_code_is_not_read():
    words, _ = columns(text="The bees hum.\n\n```\nbees = hives[0]\n```\n\nThe rent is due.")
    assert "hives" not in words
    assert "rent" in words
