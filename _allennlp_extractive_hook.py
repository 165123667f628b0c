"""Make AllenNLP 2.10.1 run on current torch and transformers, and register the plugin with it.

Two of the breaks happen while `allennlp` is imported, before any plugin can load. So a `.pth` file
calls `install` when Python starts, and each mend waits until the AllenNLP module that needs it is
imported. Other programs pay for one dictionary look-up an import. No file of AllenNLP is changed.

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

MISSING_ALLENNLP = (
    "allennlp-extractive needs AllenNLP, which pip cannot resolve by itself on Python 3.11+. "
    "Run: pip install --no-deps allennlp==2.10.1"
)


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
    from types import SimpleNamespace

    import torch

    load(module)
    schedulers = torch.optim.lr_scheduler

    def plateau(*arguments: Any, verbose: bool = False, **options: Any) -> Any:
        return schedulers.ReduceLROnPlateau(*arguments, **options)

    # Only this AllenNLP module sees the change; torch itself is left alone.
    patched = SimpleNamespace(**{**vars(schedulers), "ReduceLROnPlateau": plateau})
    module.torch = SimpleNamespace(optim=SimpleNamespace(lr_scheduler=patched))


def _quieten(module: Any, load: Load) -> None:
    """fairscale, which AllenNLP always imports, warns about torch functions that it uses."""
    import warnings

    warnings.filterwarnings("ignore", category=FutureWarning, module=r"fairscale\.")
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


_MENDS = {
    "allennlp": _quieten,
    "allennlp.commands.predict": _let_predictor_read,
    "allennlp.common.cached_transformers": _drop_tokenizer_argument,
    "allennlp.common.plugins": _register_plugin,
    "allennlp.data.image_loader": _stand_in_for_torchvision,
    "allennlp.modules.vision.grid_embedder": _stand_in_for_torchvision,
    "allennlp.modules.vision.region_detector": _stand_in_for_torchvision,
    "allennlp.training.optimizers": _supply_adamw,
    "allennlp.training.learning_rate_schedulers.pytorch_lr_schedulers": _drop_scheduler_argument,
}


class _Finder:
    """Finds the modules in `_MENDS` as usual, and has each loaded through its mend."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        mend = _MENDS.get(name)
        if mend is None:
            return None
        others = (finder for finder in sys.meta_path if not isinstance(finder, _Finder))
        spec: Any = next(filter(None, (f.find_spec(name, path, target) for f in others)), None)
        if spec is not None and spec.loader is not None:
            load = spec.loader.exec_module
            spec.loader.exec_module = lambda module: mend(module, load)
        return spec


def install() -> None:
    switched_off = os.environ.get("ALLENNLP_EXTRACTIVE_NO_HOOK", "") not in ("", "0")
    if not switched_off and not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())
