import json

import pytest
from allennlp.common.checks import ConfigurationError

from tests import systems


@pytest.mark.parametrize(
    ("name", "overrides", "message"),
    [
        ("nn_se", {"dataset_reader.tokenizer": "regex_words"}, "differ in 'tokenizer'"),
        ("nn_se", {"model.type": "from_archive"}, "fine_tune/news.jsonnet"),
        ("nn_se", {"model.selector.type": "best_set"}, "needs a 'set_scorer'"),
        ("news", {"model.selector.type": "top_k"}, "takes the whole document"),
        ("lead", {"model.budget": {"max_word": 5}}, "has .'max_word'"),
    ],
)
def test_a_setting_that_would_mislead_is_refused_at_the_start(tmp_path, name, overrides, message):
    with pytest.raises(ConfigurationError, match=message):
        systems.train(systems.config(name, json.dumps(overrides)), tmp_path)
    assert not list(tmp_path.glob("*.th"))


def test_rouge_cannot_choose_an_epoch_without_references(tmp_path):
    labelled = tmp_path / "labelled.jsonl"
    labelled.write_text('{"sentences": ["Up.", "Down."], "labels": [1, 0]}')
    settings = {**systems.config("nn_se"), "validation_data_path": str(labelled)}
    with pytest.raises(ConfigurationError, match="did not produce that metric"):
        systems.train(settings, tmp_path / "run")
