"""One test for each patch of the start-up hook."""

import json
import os
import subprocess
import sys
from copy import deepcopy
from fractions import Fraction
from importlib.util import find_spec
from pickle import UnpicklingError
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from allennlp.commands.predict import _PredictManager
from allennlp.common import Params, cached_transformers, plugins
from allennlp.nn.util import read_state_dict
from allennlp.training import Checkpointer
from allennlp.training.learning_rate_schedulers import LearningRateScheduler
from allennlp.training.moving_average import ExponentialMovingAverage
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


def test_allennlp_and_deberta_load_quietly_on_a_torch_without_torchscript():
    code = (
        "import torch; vars(torch.jit).pop('script', None)\n"
        "import allennlp.commands, transformers\n"
        "for family in ('deberta', 'deberta-v2'):\n"
        "    sizes = dict(vocab_size=4, hidden_size=24, num_hidden_layers=1, intermediate_size=4)\n"
        "    config = transformers.AutoConfig.for_model(family, relative_attention=True, **sizes)\n"
        "    model = transformers.AutoModel.from_config(config)\n"
        "    print(*model(torch.tensor([[1, 2]])).last_hidden_state.shape)\n"
        "print(hasattr(torch.jit, 'script'))"
    )
    result = python(code)
    assert result.stdout.splitlines() == ["1 2 24", "1 2 24", "False"], result.stderr
    assert "FutureWarning" not in result.stderr


def test_other_libraries_are_not_patched_in_a_program_without_allennlp():
    code = (
        "import torch; vars(torch.jit).pop('script', None)\n"
        "import fairscale.experimental.nn.sync_batchnorm"
    )
    assert "has no attribute 'script'" in python(code).stderr


def test_a_checkpoint_may_hold_any_object(tmp_path):
    state = {"rate": np.float64(0.5), "share": Fraction(1, 3)}
    torch.save({}, tmp_path / "model_state_e1_b0.th")
    torch.save(state, tmp_path / "training_state_e1_b0.th")
    assert Checkpointer(tmp_path).load_checkpoint().trainer_state == state


@pytest.mark.skipif(torch.__version__ < "2.6", reason="An older torch unpickles anything")
def test_the_weights_of_an_archive_may_not(tmp_path):
    torch.save({"share": Fraction(1, 3)}, tmp_path / "weights.th")
    with pytest.raises(UnpicklingError):
        read_state_dict(tmp_path / "weights.th")


def test_a_recovered_moving_average_follows_the_models_weights():
    weights = torch.nn.Parameter(torch.zeros(1))
    average = ExponentialMovingAverage([("w", weights)], decay=0.5)
    average.load_state_dict(deepcopy(average.state_dict()))
    weights.data.fill_(4)
    average.apply()
    average.assign_average_value()
    assert weights.item() == 2


def test_only_a_predictor_that_asks_reads_the_input_of_predict(tmp_path):
    path = tmp_path / "in.jsonl"
    path.write_text('{"a": 1}\n')

    def read(**methods):
        manager = _PredictManager(SimpleNamespace(**methods), str(path), None, 1, False, False)
        return list(manager._get_json_data())

    assert read(load_line=json.loads) == [{"a": 1}]
    assert read(read_json_lines=lambda name: [name]) == [str(path)]


@pytest.mark.parametrize(("switch", "installed"), [("", "True"), ("1", "False")])
def test_the_hook_imports_nothing_heavy_and_can_be_switched_off(switch, installed):
    code = (
        "import sys; print(any(type(f).__name__ == '_Finder' for f in sys.meta_path),"
        " {'torch', 'allennlp', 'allennlp_extractive'} & set(sys.modules))"
    )
    assert python(code, ALLENNLP_EXTRACTIVE_NO_HOOK=switch).stdout.split() == [installed, "set()"]


def test_a_missing_allennlp_gives_the_command_to_run():
    # -S hides site-packages, and AllenNLP with it.
    code = "from allennlp_extractive.commands.main import main; raise SystemExit(main(['train']))"
    result = python(code, "-S", PYTHONPATH=str(ROOT))
    assert result.returncode == 2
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
