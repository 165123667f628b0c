import re

import pytest
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.training import GradientDescentTrainer, Trainer

from allennlp_extractive.training.config_keys import check_keys
from tests import systems

MULTI = {"type": "multi", "optimizers": {"default": {"type": "adam", "betaz": [0.9, 0.9]}}}
COMBINED = {"type": "combined", "schedulers": [[1, {"type": "cosine", "t_inital": 2}]]}


@Trainer.register("reads_its_kwargs", constructor="from_partial_objects", exist_ok=True)
class ReadsItsKwargs(GradientDescentTrainer):
    pass


@pytest.mark.parametrize(
    ("trainer", "wrong", "right"),
    [
        ({"num_epoch": 1}, "num_epoch", "num_epochs"),
        ({"tpye": "fit_once"}, "tpye", "type"),
        ({"type": "reads_its_kwargs", "patiense": 1}, "patiense", "patience"),
        ({"optimizer": {"type": "adam", "LR": 1}}, "optimizer.LR", "optimizer.lr"),
        ({"optimizer": MULTI}, "default.betaz", "optimizer.optimizers.default.betas"),
        (
            {"optimizer": {"type": "adamw", "parameter_groups": [[["x"], {"weight_decy": 0}]]}},
            "0.1.weight_decy",
            "optimizer.parameter_groups.0.1.weight_decay",
        ),
        (
            {"learning_rate_scheduler": COMBINED},
            "0.1.t_inital",
            "learning_rate_scheduler.schedulers.0.1.t_initial",
        ),
        (
            {"checkpointer": {"type": "atomic", "keep_most_recent_by_cnt": 1}},
            "keep_most_recent_by_cnt",
            "checkpointer.keep_most_recent_by_count",
        ),
        (
            {"callbacks": [{"type": "should_validate_callback", "validation_strat": 1}]},
            "0.validation_strat",
            "callbacks.0.validation_start",
        ),
    ],
)
def test_a_mistyped_key_is_named_with_the_right_one(trainer, wrong, right):
    message = re.escape(f"{wrong}' is not a key of the config. Did you mean 'trainer.{right}'?")
    with pytest.raises(ConfigurationError, match=message):
        check_keys({"trainer": trainer})


@pytest.mark.parametrize("kind", ["gradient_descent", "fit_once", "no_op"])
def test_a_key_like_no_other_gets_the_list(kind):
    with pytest.raises(ConfigurationError, match=r"'trainer\.lr' is not .* Remove it, or use: "):
        check_keys({"trainer": {"type": kind, "lr": 1}})


def test_right_keys_pass():
    groups = [[["x"], {"requires_grad": False}], [["y"], {"lr": 1, "maximize": True}]]
    optimizer = {"type": "adam", "parameter_groups": groups}
    trainer = {"optimizer": optimizer, "run_sanity_checks": False, "callbacks": ["tensorboard"]}
    assert check_keys({"trainer": trainer, "random_seed": 1, "distributed": {}}) is None
    assert check_keys({"trainer": {"type": "reads_its_kwargs", "colour": "red"}}) is None


def test_a_run_from_python_is_checked_too(tmp_path):
    settings = Params.from_file(systems.CONFIGS / "lead.jsonnet", {"limits": {}}).as_dict(True)
    with pytest.raises(ConfigurationError, match=r"'limits' is not a key.* limits:: VALUE"):
        systems.train(settings, tmp_path)
