import json

import pytest
from allennlp.common import Params
from allennlp.data import DatasetReader, Vocabulary
from allennlp.data.data_loaders import MultiProcessDataLoader

from allennlp_extractive.errors import InputError
from tests.systems import FIXTURES, records

GOOD = {"text": "It rained all day. The fair moves to May.", "summary": "Fair moves to May"}


def reader(**options):
    return DatasetReader.from_params(Params({"type": "extractive", **options}))


@pytest.fixture
def read(tmp_path):
    def read(*lines, **options):
        path = tmp_path / "corpus.jsonl"
        path.write_text("\n".join(x if isinstance(x, str) else json.dumps(x) for x in lines))
        return list(reader(**options).read(path))

    return read


def test_an_instance_is_flat_tokens_with_lengths_and_greedy_labels(read):
    (instance,) = read(GOOD)
    assert [t.text for t in instance["tokens"]][3:7] == ["day", ".", "The", "fair"]
    assert instance["sentence_lengths"].tensor.tolist() == [5, 6]
    assert instance["labels"].tensor.tolist() == [0, 1]


@pytest.mark.parametrize(("labeler", "expected"), [("given", [1, 0]), ("greedy_rouge", [0, 1])])
def test_the_labeler_decides_whether_given_labels_count(read, labeler, expected):
    (instance,) = read({**GOOD, "labels": [1, 0]}, labeler=labeler)
    assert instance["labels"].tensor.tolist() == expected


def test_a_malformed_line_is_named(read):
    with pytest.raises(InputError, match=r"corpus\.jsonl, line 3: not valid JSON"):
        read(GOOD, "", '{"text": "cut')


def test_what_is_dropped_or_cut_is_counted(read, caplog):
    unrelated = {"text": "Owls hoot.", "summary": "Tax cut"}
    lines = GOOD, {**GOOD, "text": " "}, {"text": "No reference."}, unrelated

    assert len(read(*lines, limits={"max_sentences": 1})) == 2

    for part in (
        "read 4, kept 2, dropped 2",
        "1 dropped for empty text",
        "1 dropped for no reference",
        "1 kept with a labelled sentence cut by the limits",
        "1 kept with no positive label",
    ):
        assert part in caplog.text


def test_a_corpus_with_nothing_usable_is_refused(read):
    with pytest.raises(InputError, match=r"no usable document.*no reference"):
        read({"text": "No reference."})


def test_names_become_numbered_placeholders_that_keep_their_offsets(read):
    text = "Voters chose Ines  Marlow in Tarn. At once Marlow thanked @entity1 and Tarn."
    (instance,) = read({"text": text, "summary": "Marlow won"}, entity_recognizer="capitals")

    tokens = [token.text for token in instance["tokens"]]
    spans = instance["metadata"].metadata.token_spans()
    found = [(t, text[a:b]) for t, (a, b) in zip(tokens, spans, strict=True) if " " in t]
    assert found == [
        ("@entity 0", "Ines  Marlow"),
        ("@entity 1", "Tarn"),
        ("@entity 0", "Marlow"),
        ("@entity 1", "Tarn"),
    ]


def test_workers_share_out_the_corpus():
    loader = MultiProcessDataLoader(
        reader(), FIXTURES / "train.jsonl", batch_size=4, num_workers=2, quiet=True
    )
    loader.index_with(Vocabulary())
    ids = [item.document.id for batch in loader for item in batch["metadata"]]
    assert sorted(ids) == sorted(record["id"] for record in records("train"))
    first, second, *_ = loader.iter_instances()
    assert not first["labels"].tensor.is_shared()  # Each shared one holds a file open.
    stops = [t for instance in (first, second) for t in instance["tokens"] if t.text == "."]
    assert len(set(map(id, stops))) == 1
    assert first["tokens"].tokens is first["metadata"].metadata.words.tokens


def test_a_comma_in_a_file_name_separates_nothing(tmp_path):
    paths = [tmp_path / name for name in ("a.jsonl", "news, May, 2.jsonl", "b.jsonl")]
    for path in paths:
        path.write_text(json.dumps(GOOD))
    assert len(list(reader().read(",".join(map(str, paths))))) == 3
