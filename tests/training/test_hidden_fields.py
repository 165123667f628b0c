import re

import pytest
from allennlp.commands import train
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError

from allennlp_extractive.training.train_command import check_config_file
from tests import systems

NN_SE = systems.CONFIGS / "cpu" / "nn_se.jsonnet"


def extended(folder, fields):
    path = folder / "mine.jsonnet"
    path.write_text(f"(import '{NN_SE}') {{ {fields} }}")
    return path


@pytest.mark.parametrize("path", sorted(systems.CONFIGS.rglob("*.jsonnet")), ids=lambda p: p.stem)
def test_shipped_configs_pass_without_a_warning(path):
    assert check_config_file(path) == []


@pytest.mark.parametrize(
    ("fields", "wrong", "right"),
    [
        ("batchsize:: 8", "batchsize", "batch_size::"),
        ("limit:: {max_sentences: 5}", "limit", "limits::"),
        ("raeder+:: {labeler: 'rules'}", "raeder", "reader::"),
        ("vocab_size:: 8", "vocab_size", "vocabulary_size::"),
        ("trainer+: {num_epoch:: 8}", "trainer.num_epoch", "num_epochs:"),
    ],
)
def test_a_mistyped_hidden_field_is_refused_before_anything_is_written(
    tmp_path, fields, wrong, right
):
    with pytest.raises(ConfigurationError, match=f"'{wrong}'. Did you mean '{right}'"):
        train.train_model_from_file(extended(tmp_path, fields), tmp_path / "run")
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    "fields",
    [
        "limit:: 5, limits:: {max_sentences: $.limit}",
        "batch_sizes:: [4, 8], batch_size:: self['batch_' + 'sizes'][0]",
        "batch_size_a:: 4, batch_size_b:: 8, "
        "batch_size:: if true then self.batch_size_a else self.batch_size_b",
        "data(split):: split + '.csv', train_data_path: self.data('train')",
    ],
)
def test_helper_fields_pass_whatever_their_names(tmp_path, fields):
    assert check_config_file(extended(tmp_path, fields)) == []


def test_another_field_that_nothing_reads_gets_a_warning(tmp_path):
    (warning,) = check_config_file(extended(tmp_path, "learning_rate:: 0.1"))
    assert "'learning_rate' has no effect" in warning


def test_other_peoples_configs_are_left_alone(tmp_path):
    path = tmp_path / "other.jsonnet"
    path.write_text("{size:: 1, sizes:: 2, trainer: {num_epoch: 1}}")
    assert check_config_file(path, "{size: 2}") == []


@pytest.mark.parametrize(
    ("override", "value", "effect"),
    [
        ("batch_size", 7, "data_loader.batch_sampler.batch_size"),
        ("batchsize", 7, "data_loader.batch_sampler.batch_size"),
        ("limits.max_sentences", 7, "dataset_reader.limits.max_sentences"),
        ("reader.splitter.language", "de", "validation_dataset_reader.splitter.language"),
    ],
)
def test_overriding_a_hidden_field_gives_a_config_that_sets_it(tmp_path, override, value, effect):
    with pytest.raises(ConfigurationError, match=f"cannot set '{override}'") as error:
        check_config_file(NN_SE, {override: value})
    advised = tmp_path / "advised.jsonnet"
    advised.write_text(error.value.message.partition("train with it: ")[2])
    before = Params.from_file(NN_SE).as_flat_dict()
    after = Params.from_file(advised).as_flat_dict()
    assert after[effect] == value
    assert before.keys() <= after.keys()


@pytest.mark.parametrize(
    ("overrides", "advice"),
    [
        ('{"trainer.optimiser.lr": 1}', "Did you mean 'trainer.optimizer.lr'?"),
        ('{"trainer.num_epoch": 1}', "Did you mean 'trainer.num_epochs'?"),
        ('{"model.rouge.dialect": "unicode"}', '{"model.rouge": {"dialect": "unicode"}}'),
    ],
)
def test_an_override_that_reaches_nothing_gets_advice(overrides, advice):
    with pytest.raises(ConfigurationError, match=re.escape(advice)):
        check_config_file(NN_SE, overrides)
