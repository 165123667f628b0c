"""Make AllenNLP 2.10.1 run on current torch and transformers, and register the plugin with it.

Two of the breaks happen while `allennlp` is imported, before any plugin can load. So a `.pth` file
calls `install` when Python starts, and each patch waits until the module that needs it is imported.
Programs without AllenNLP pay for one dictionary look-up an import. No file of AllenNLP is changed.

Set `ALLENNLP_EXTRACTIVE_NO_HOOK=1` to turn all of this off.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False  # Importing `typing` would slow the start of every Python program.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Load = Callable[[Any], None]


class _Overlay:
    """A library with a few names replaced. Only the module that is given it sees the change."""

    def __init__(self, library: Any, **replaced: Any) -> None:
        vars(self).update(replaced, _library=library)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._library, name)


def _stand_in_for_torchvision(module: Any, load: Load) -> None:
    """The image modules import torchvision, and use it only once they are given an image."""
    from importlib.util import find_spec

    if find_spec("torchvision") is not None:
        return load(module)
    import transformers.utils  # noqa: F401 (it must find torchvision absent first)

    class Absent:
        def __getattr__(self, name: str) -> Any:
            if name in ("ops", "boxes"):
                return self
            if name.startswith("__"):
                raise AttributeError(name)
            raise ModuleNotFoundError("Images need torchvision: install it", name="torchvision")

    names = ("torchvision", "torchvision.ops", "torchvision.ops.boxes")
    absent: Any = Absent()
    sys.modules.update(dict.fromkeys(names, absent))
    try:
        load(module)
    finally:
        for name in names:
            del sys.modules[name]


def _stand_in_for_torchscript(module: Any, load: Load) -> None:
    """torch dropped `jit.script`. These modules call it on functions that also run uncompiled."""
    import torch

    if hasattr(torch.jit, "script"):
        return load(module)
    vars(torch.jit)["script"] = lambda function: function
    try:
        load(module)
    finally:
        del vars(torch.jit)["script"]


def _supply_adamw(module: Any, load: Load) -> None:
    """transformers dropped the `AdamW` that AllenNLP's `huggingface_adamw` extends."""
    import torch
    import transformers

    if hasattr(transformers, "AdamW"):
        return load(module)

    class AdamW(torch.optim.AdamW):
        def __init__(self, params: Any, *, correct_bias: bool = True, **options: Any) -> None:
            if not correct_bias:
                raise ValueError("torch's AdamW always corrects the bias: remove 'correct_bias'")
            super().__init__(params, **options)

    transformers.AdamW = AdamW  # type: ignore[attr-defined]
    try:
        load(module)
    finally:
        del transformers.AdamW  # type: ignore[attr-defined]


def _drop_tokenizer_argument(module: Any, load: Load) -> None:
    """transformers refuses `add_special_tokens` as an argument of a tokenizer's constructor."""
    load(module)
    original = module.get_tokenizer

    def get_tokenizer(model_name: str, **options: Any) -> Any:
        options.pop("add_special_tokens", None)
        return original(model_name, **options)

    module.get_tokenizer = get_tokenizer


def _drop_scheduler_argument(module: Any, load: Load) -> None:
    """torch's `ReduceLROnPlateau` no longer takes `verbose`."""
    import torch

    load(module)
    schedulers = torch.optim.lr_scheduler

    def plateau(*arguments: Any, verbose: bool = False, **options: Any) -> Any:
        return schedulers.ReduceLROnPlateau(*arguments, **options)

    patched = _Overlay(schedulers, ReduceLROnPlateau=plateau)
    module.torch = _Overlay(torch, optim=_Overlay(torch.optim, lr_scheduler=patched))


def _load_whole_checkpoints(module: Any, load: Load) -> None:
    """`torch.load` now takes little but tensors, and a trainer's state may hold any object.

    This is for `--recover` alone, which reads what the same run wrote. Archives are not affected.
    """
    from functools import partial
    from inspect import signature

    import torch

    load(module)
    if "weights_only" in signature(torch.load).parameters:
        module.torch = _Overlay(torch, load=partial(torch.load, weights_only=False))


def _keep_averaging(module: Any, load: Load) -> None:
    """After `--recover`, a moving average would follow the checkpoint's copy of the weights."""
    load(module)
    original = module.MovingAverage.load_state_dict

    def load_state_dict(average: Any, state_dict: dict[str, Any]) -> None:
        parameters = average._parameters
        state = {"parameters": parameters}
        for part in ("shadows", "backups"):  # A checkpoint is loaded onto the CPU.
            state[part] = {name: state_dict[part][name].to(p.device) for name, p in parameters}
        original(average, state)

    module.MovingAverage.load_state_dict = load_state_dict


def _quieten(module: Any, load: Load) -> None:
    """Libraries that AllenNLP always imports warn of deprecations that no user can act on."""
    import warnings

    warnings.filterwarnings("ignore", category=FutureWarning, module=r"(fairscale|google)\.")
    warnings.filterwarnings("ignore", r"`torch\.cuda\.amp\.", FutureWarning, r"allennlp\.")
    load(module)


def _register_plugin(module: Any, load: Load) -> None:
    """AllenNLP has no entry points, only this list."""
    load(module)
    module.DEFAULT_PLUGINS = (*module.DEFAULT_PLUGINS, "allennlp_extractive")


def _let_predictor_read(module: Any, load: Load) -> None:
    """`allennlp predict` hides the file's name from the predictor, and stops at one bad byte."""
    load(module)
    original = module._PredictManager._get_json_data

    def get_json_data(manager: Any) -> Any:
        read = getattr(manager._predictor, "read_json_lines", None)
        return original(manager) if read is None else read(manager._input_file)

    module._PredictManager._get_json_data = get_json_data


_PATCHES = {
    "allennlp": _quieten,
    "allennlp.commands.predict": _let_predictor_read,
    "allennlp.common.cached_transformers": _drop_tokenizer_argument,
    "allennlp.common.plugins": _register_plugin,
    "allennlp.data.image_loader": _stand_in_for_torchvision,
    "allennlp.modules.vision.grid_embedder": _stand_in_for_torchvision,
    "allennlp.modules.vision.region_detector": _stand_in_for_torchvision,
    "allennlp.training.checkpointer": _load_whole_checkpoints,
    "allennlp.training.moving_average": _keep_averaging,
    "allennlp.training.optimizers": _supply_adamw,
    "allennlp.training.learning_rate_schedulers.pytorch_lr_schedulers": _drop_scheduler_argument,
    "fairscale.experimental.nn.sync_batchnorm": _stand_in_for_torchscript,
    "transformers.models.deberta.modeling_deberta": _stand_in_for_torchscript,
    "transformers.models.deberta_v2.modeling_deberta_v2": _stand_in_for_torchscript,
}


class _Finder:
    """Finds the modules in `_PATCHES` as usual, and has each loaded through its patch."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        patch = _PATCHES.get(name)
        if patch is None or not (name == "allennlp" or "allennlp" in sys.modules):
            return None
        others = (finder for finder in sys.meta_path if not isinstance(finder, _Finder))
        spec: Any = next(filter(None, (f.find_spec(name, path, target) for f in others)), None)
        if spec is not None and spec.loader is not None:
            load = spec.loader.exec_module
            spec.loader.exec_module = lambda module: patch(module, load)
        return spec


def install() -> None:
    switched_off = os.environ.get("ALLENNLP_EXTRACTIVE_NO_HOOK", "") not in ("", "0")
    if not switched_off and not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())
