"""One test for each mend of the start-up hook."""

import os
import subprocess
import sys
from importlib.util import find_spec

import pytest
import torch
from allennlp.common import Params, cached_transformers, plugins
from allennlp.training.learning_rate_schedulers import LearningRateScheduler
from allennlp.training.optimizers import Optimizer

from tests.systems import ROOT


def python(code, *flags, **environment):
    command = [sys.executable, *flags, "-c", code]
    return subprocess.run(
        command, env={**os.environ, **environment}, capture_output=True, text=True
    )


def optimizer(name):
    weights = torch.nn.Parameter(torch.ones(1))
    params = Params({"type": name, "lr": 0.5})
    return weights, Optimizer.from_params(params, model_parameters=[("w", weights)])


def test_the_plugin_needs_no_include_package():
    assert "allennlp_extractive" in plugins.DEFAULT_PLUGINS


def test_no_other_library_is_fooled_about_torchvision():
    from transformers.utils import import_utils

    assert "allennlp.modules.vision.region_detector" in sys.modules
    if find_spec("torchvision") is None:
        assert not import_utils.is_torchvision_available()
        with pytest.raises(ModuleNotFoundError):
            import torchvision  # noqa: F401


def test_huggingface_adamw_takes_a_step():
    weights, adamw = optimizer("huggingface_adamw")
    weights.sum().backward()
    adamw.step()
    assert weights.item() == pytest.approx(0.5, abs=1e-3)


def test_reduce_on_plateau_lowers_the_rate():
    _, sgd = optimizer("sgd")
    params = Params({"type": "reduce_on_plateau", "patience": 0, "factor": 0.1})
    scheduler = LearningRateScheduler.from_params(params, optimizer=sgd)
    scheduler.step(1.0)
    scheduler.step(2.0)
    assert sgd.param_groups[0]["lr"] == pytest.approx(0.05)


def test_a_tokenizer_loads_with_the_argument_that_allennlp_passes(tmp_path):
    (tmp_path / "vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\ntide\n")
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    tokenizer = cached_transformers.get_tokenizer(str(tmp_path), add_special_tokens=False)
    assert tokenizer("tide")["input_ids"] == [2, 5, 3]


@pytest.mark.parametrize(("switch", "installed"), [("", "True"), ("1", "False")])
def test_the_hook_imports_nothing_heavy_and_can_be_switched_off(switch, installed):
    code = (
        "import sys; print(any(type(f).__name__ == '_Finder' for f in sys.meta_path),"
        " {'torch', 'allennlp', 'allennlp_extractive'} & set(sys.modules))"
    )
    assert python(code, ALLENNLP_EXTRACTIVE_NO_HOOK=switch).stdout.split() == [installed, "set()"]


def test_a_missing_allennlp_gives_the_command_to_run():
    # -S hides site-packages, and AllenNLP with it.
    result = python("import _allennlp_extractive_cli as c; c.main()", "-S", PYTHONPATH=str(ROOT))
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert line.endswith("Run: pip install --no-deps allennlp==2.10.1")


def test_help_does_not_import_allennlp():
    code = (
        "import sys, contextlib; from allennlp_extractive.commands.main import main\n"
        "with contextlib.suppress(SystemExit): main(['--help'])\n"
        "print({'torch', 'allennlp', 'sklearn'} & set(sys.modules))"
    )
    output = python(code).stdout
    assert "prepare" in output
    assert output.endswith("set()\n")
