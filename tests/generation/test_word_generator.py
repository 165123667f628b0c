import re
from dataclasses import replace

import pytest
import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader

import allennlp_extractive
from allennlp_extractive.generation.lexicon import SENTENCE_END, SUMMARY_END
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.stop_words import STOP_WORDS
from tests import systems

NAMES = ["nn_we", "nn_abs", "abs"]


@pytest.fixture(scope="module")
def predictors(archive_of):
    return {name: allennlp_extractive.load(archive_of(name)) for name in NAMES}


def words(text):
    return set(re.findall(r"\w+", text.lower()))


def test_every_nn_we_word_is_in_the_document_or_the_stop_list(predictors):
    records = systems.records()
    written = set()
    for record, result in zip(
        records, predictors["nn_we"].predict_batch_json(records), strict=True
    ):
        assert words(result["summary"]) <= words(record["text"]) | words(" ".join(STOP_WORDS))
        written |= words(result["summary"])
    assert written - STOP_WORDS


def test_nn_we_copies_words_outside_its_vocabulary(archive_of):
    settings = systems.config("nn_we")
    settings["validation_dataset_reader"]["field_builders"][0]["stop_words"] = []
    predictor = allennlp_extractive.load(archive_of("nn_we"))
    reader = DatasetReader.from_params(Params(settings["validation_dataset_reader"]))
    text = "zwölf eBikes überholten"

    summary = type(predictor)(predictor._model, reader).predict(text)["summary"]

    assert summary
    assert set(summary.split()) <= set(text.split())


@pytest.mark.parametrize("name", NAMES)
def test_the_search_scores_a_summary_as_the_loss_does(name):
    """The search goes step by step for one document; the loss takes a padded batch at once."""
    settings = systems.config(name)
    model, batch = systems.untrained(settings, documents=3)
    model.eval()
    metadata = batch.pop("metadata")
    expected, steps = 0.0, 0
    for row, tokenized in enumerate(metadata):
        source, memory, state = model._read([tokenized], model._alone(tokenized, row, batch))
        choices = model.output_vocabulary.choices(source)
        targets = batch["target_classes"][row]
        if name != "nn_we":
            targets = model.output_vocabulary.target_ids(model._read(metadata, batch)[0])[row]
            choices = replace(
                choices, scores=lambda q, *_, s=source: model.output_vocabulary._logits(s)(q)
            )
        history = [SENTENCE_END] * 4
        for target in targets[targets >= 0].tolist():
            word = model.decoder.project(model._embed(choices.ids[history[-1:]]))
            state = model.decoder.step(memory, word, state)
            logits = choices.scores(
                model.decoder.query(state), state["attention"], torch.tensor([history])
            )
            expected, steps = expected - logits.log_softmax(1)[0, target].item(), steps + 1
            history.append(target)
        assert history[-1] == SUMMARY_END

    assert model._loss(metadata, batch).item() == pytest.approx(expected / steps, abs=1e-5)


@pytest.mark.parametrize("name", ["nn_abs", "abs"])
def test_an_open_vocabulary_offers_no_unknown_word_and_no_strangers_name(name):
    model, batch = systems.untrained(systems.config(name))
    tokenized = min(batch["metadata"], key=lambda item: len(item.words.names))
    row = batch.pop("metadata").index(tokenized)
    source = model._read([tokenized], model._alone(tokenized, row, batch))[0]
    choices = model.output_vocabulary.choices(source)

    scores = choices.scores(torch.zeros(1, model.decoder.get_output_dim()), None, None)[0]

    offered = {choices.word(number) for number in (scores > -1e6).nonzero().flatten().tolist()}
    names = {tokenized.words.tokens[position].text for position in tokenized.words.names}
    assert {word for word in offered if word.startswith("@")} == names


@pytest.mark.parametrize("name", NAMES)
def test_small_budgets_hold(predictors, name):
    text = systems.records()[0]["text"]
    predict = predictors[name].predict

    assert len(predict(text, max_words=1)["summary"].split()) == 1
    assert len(predict(text, ratio=0.01)["summary"].splitlines()) == 1
    assert 0 < len(predict(text, max_bytes=30)["summary"].encode()) <= 30
    assert [predict(word)["summary"] for word in ("Snow", "the", ".")] == ["Snow", "the", "."]


def test_a_word_budget_that_is_not_reached_changes_nothing(predictors):
    text, predict = "Sales fell, costs rose, and staff left.", predictors["nn_we"].predict
    free = predict(text)["summary"]
    assert predict(text, max_words=len(free.split()))["summary"] == free


def test_invisible_characters_are_no_words():
    settings = systems.config("nn_we")["validation_dataset_reader"]
    document = Document(id="1", text="\u200b \xad Boats sank", spans=((0, 3), (4, 14)))
    instance = DatasetReader.from_params(Params(settings)).text_to_instance(document)
    assert instance["first_positions"].tensor.tolist() == [2, 3, -1]


def test_stopping_at_the_token_limit_is_reported(predictors, monkeypatch):
    model = predictors["nn_we"]._model
    monkeypatch.setattr(model, "search", replace(model.search, max_tokens=1))
    record = predictors["nn_we"].predict("Rain fell all night.")
    assert record["warnings"] == [
        "the summary stops at its token limit, 1, so it may end in a fragment; "
        "for whole sentences, use a sentence extractor"
    ]


def test_an_empty_document_has_no_scores(predictors):
    record = predictors["nn_we"].predict(["", " "])
    assert record["summary"] == ""
    assert ["score" in sentence for sentence in record["sentences"]] == [False, False]


def test_a_very_long_document_is_refused(predictors):
    record = predictors["abs"].predict_json({"sentences": ["Rain fell. " * 100] * 200})
    assert "max_characters" in record["error"]


def test_a_reader_without_the_right_targets_is_named():
    settings = systems.config("nn_we")
    settings["dataset_reader"]["field_builders"] = ["open_targets"]
    model, batch = systems.untrained(settings)

    with pytest.raises(ConfigurationError, match="add 'extracted_targets'"):
        model(**batch)
