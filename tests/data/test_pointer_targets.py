import pytest

from allennlp_extractive.data.entity_recognizers import CapitalsRecognizer
from allennlp_extractive.data.field_builders.pointer_targets import SENTENCE, PointerTargets
from allennlp_extractive.data.splitters import RuleSplitter
from allennlp_extractive.data.tokenized_document import TokenizedDocument, Wording
from allennlp_extractive.data.tokenizers import RegexWordTokenizer
from allennlp_extractive.reading.records import Record, to_document

# RAKE: "old mill" scores 4, and "Voss" and "sold" 1 each.
RECORD = {
    "sentences": ["the mill stood idle", "nobody came", "then Ada Voss sold the old mill"],
    "summary": "the old mill is sold by Voss",
}


def sequence(**options):
    document = to_document(Record(RECORD, "", "1"), RuleSplitter())
    wording = Wording(document, RegexWordTokenizer(), CapitalsRecognizer())
    tokenized = TokenizedDocument.build(document, wording)
    fields = PointerTargets(**options).target_fields(tokenized, [0, 1, 1], wording)
    kinds, targets, weights = (field.tensor.tolist() for field in fields.values())
    return [
        f"slot {target}" if kind == SENTENCE else (*tokenized.words.parts(target), target, weight)
        for kind, target, weight in zip(kinds, targets, weights, strict=True)
    ]


def test_keywords_come_before_their_sentence_and_the_end_comes_last():
    assert sequence() == [
        ("mill", 1, 0.5),
        "slot 2",
        ("Ada", "Voss", 7, 1),
        ("sold", 8, 1),
        ("old", 10, 1),
        ("mill", 11, 0.5),
        "slot 3",
        "slot 0",
    ]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"max_steps": 6}, ["mill", "old", "mill"]),
        ({"max_steps": 1}, []),
    ],
)
def test_the_weakest_keywords_are_shed_and_never_a_sentence(options, words):
    steps = sequence(**options)

    assert [step[0] for step in steps if isinstance(step, tuple)] == words
    assert [step for step in steps if isinstance(step, str)] == ["slot 2", "slot 3", "slot 0"]
