import json
import pickle

import pytest
from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers

from allennlp_extractive import InputError, Pipeline, summarize
from allennlp_extractive.commands.main import main
from allennlp_extractive.inference.finishing import finish
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.text.budget import Budget
from allennlp_extractive.text.document import Document
from tests import systems

TEXT = systems.records()[0]["text"]


@pytest.fixture(scope="module")
def tokenizer(tmp_path_factory):
    """A byte-level BPE's file, which also truncates and pads; and the true count of a text."""
    bpe = Tokenizer(models.BPE())
    bpe.pre_tokenizer = pre_tokenizers.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=600, initial_alphabet=pre_tokenizers.ByteLevel.alphabet(), show_progress=False
    )
    bpe.train_from_iterator([record["text"] for record in systems.records("train")], trainer)
    plain = Tokenizer.from_str(bpe.to_str())
    bpe.post_processor = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 0)])
    bpe.enable_truncation(8)
    bpe.enable_padding(length=8)
    path = tmp_path_factory.mktemp("bpe") / "tokenizer.json"
    bpe.save(str(path))
    return path, lambda text: len(plain.encode(text))


@pytest.mark.parametrize("model", ["news", "lead", "lexrank"])
def test_the_joined_summary_keeps_to_a_budget_and_uses_it(tokenizer, model):
    path, count = tokenizer
    pipeline = Pipeline(model, tokenizer=path)
    for limit in range(150, 300, 7):
        assert limit / 2 < count(pipeline(TEXT, max_tokens=limit).summary) <= limit
        assert limit < len(pipeline(TEXT, max_characters=2 * limit).summary) <= 2 * limit


def test_a_tokenizer_that_counts_a_whole_as_more_than_its_lines_still_holds():
    budget = Budget(max_tokens=4, tokenizer=lambda text: len(text.split()) ** 2)
    document = Document(id=1, text="A. B. C.", spans=((0, 2), (3, 5), (6, 8)), budget=budget)
    summary = Summary.of_sentences(document, [0, 1, 2], [0.9, 0.1, 0.5])
    finish(summary, uses_query=False)
    assert (summary.lines, summary.selected) == (["A.", "C."], [0, 2])


def test_the_command_and_its_workers(tokenizer, capsys):
    path, count = tokenizer
    corpus = str(systems.FIXTURES / "test.jsonl")
    arguments = ["summarize", corpus, "--format", "jsonl", "--tokens", "120"]
    assert main([*arguments, "--tokenizer", str(path.parent)]) == 0
    sizes = [count(json.loads(line)["summary"]) for line in capsys.readouterr().out.splitlines()]
    assert 60 < min(sizes) <= max(sizes) <= 120
    assert main(arguments) == 1
    assert "--tokens needs --tokenizer" in capsys.readouterr().err


def test_a_pickled_pipeline_keeps_its_tokenizer(tokenizer):
    pipeline = Pipeline("lead", max_tokens=90, tokenizer=tokenizer[0])
    assert pickle.loads(pickle.dumps(pipeline))(TEXT) == pipeline(TEXT) != Pipeline("lead")(TEXT)


def test_allennlp_predict_takes_the_tokenizer_as_a_predictor_argument(tokenizer, archive_of):
    from allennlp.models.archival import load_archive
    from allennlp.predictors import Predictor

    path, count = tokenizer
    archive = load_archive(archive_of("lead"))
    predictor = Predictor.from_archive(archive, extra_args={"tokenizer": str(path)})
    result = predictor.predict_json({"text": TEXT, "max_tokens": 300})
    assert 200 < count(result["summary"]) <= 300


@pytest.mark.parametrize("own", [{"max_tokens": 512}, {"max_characters": "many"}])
def test_a_record_s_unusable_limit_leaves_the_caller_s(own):
    result = summarize({"text": TEXT, **own}, model="lead", max_sentences=1)
    assert len(result.selected) == 1
    assert "a limit was not used" in result.warnings[0]


def test_a_record_cannot_name_a_tokenizer(tokenizer):
    result = summarize({"text": TEXT, "max_tokens": 50, "tokenizer": str(tokenizer[0])})
    assert "needs a tokenizer" in result.warnings[0]


@pytest.mark.parametrize("content", [None, "{}"])
def test_a_bad_tokenizer_file_is_named(tmp_path, content):
    if content:
        (tmp_path / "mine.json").write_text(content)
    with pytest.raises(InputError, match=r"mine\.json' cannot be loaded"):
        Pipeline("lead", tokenizer=tmp_path / "mine.json")


@pytest.mark.pretrained
def test_a_hugging_face_name():
    name = "sentence-transformers/all-MiniLM-L6-v2"
    summary = summarize(TEXT, model="lead", max_tokens=170, tokenizer=name).summary
    reference = Tokenizer.from_pretrained(name)
    reference.no_truncation()
    assert 130 < len(reference.encode(summary, add_special_tokens=False)) <= 170


@pytest.mark.parametrize(
    "text",
    [
        "图书馆今天闭馆。明天上午重新开放。读者可以在网上还书。",
        "雨が降りました。風も吹きました。川の水が増えました。",
    ],
)
def test_a_word_limit_holds_in_a_script_without_spaces(text):
    assert summarize(text, model="lead", max_words=20).selected == [0, 1]
