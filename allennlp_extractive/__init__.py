"""Extractive summarization for AllenNLP, and a core that runs trained models without it.

Importing this package is instant. AllenNLP imports the submodules, and so registers their classes,
when it loads the plugin.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from allennlp_extractive import _forwarding
from allennlp_extractive.errors import ExtractiveError, InputError, is_light_install

if TYPE_CHECKING:
    from os import PathLike

    from allennlp_extractive.inference.pipeline import Pipeline, summarize
    from allennlp_extractive.inference.result import Result, Sentence
    from allennlp_extractive.predictors.summarizer import Summarizer

__version__ = "0.2.0"
__all__ = [
    "ExtractiveError",
    "InputError",
    "Pipeline",
    "Result",
    "Sentence",
    "__version__",
    "load",
    "summarize",
]

_IMPORTED_ON_USE = {
    **dict.fromkeys(("Pipeline", "summarize"), "allennlp_extractive.inference.pipeline"),
    **dict.fromkeys(("Result", "Sentence"), "allennlp_extractive.inference.result"),
}

_forwarding.install()
if not is_light_install():  # The .pth file has not run if Python started before the install.
    import_module("_allennlp_extractive_hook").install()


def __getattr__(name: str) -> Any:
    if name not in _IMPORTED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_IMPORTED_ON_USE[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def load(archive: str | PathLike[str] | None = None, *, cuda_device: int = -1) -> Summarizer:
    """Load an archive, by path or by a model's name, and return its AllenNLP predictor.

    The default is the news model. An archive is code: load only those that you trust.
    """
    from allennlp_extractive.bridge import plugin_module

    loading = plugin_module("predictors.loading", purpose="load(), unlike Pipeline,")
    return loading.load_summarizer(archive, cuda_device=cuda_device)
