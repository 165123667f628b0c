"""Extractive summarization for AllenNLP.

Importing this package is instant. AllenNLP imports the submodules, and so registers their classes,
when it loads the plugin.
"""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

from _allennlp_extractive_hook import MISSING_ALLENNLP, install
from allennlp_extractive import _forwarding

if TYPE_CHECKING:
    from os import PathLike

    from allennlp_extractive.predictors.summarizer import Summarizer

__version__ = "0.1.0"
__all__ = ["__version__", "load"]

if find_spec("allennlp") is None:
    raise ModuleNotFoundError(MISSING_ALLENNLP, name="allennlp")
install()  # The .pth file has not run if the package was installed after Python started.
_forwarding.install()


def load(archive: str | PathLike[str] | None = None, *, cuda_device: int = -1) -> Summarizer:
    """Load a model archive, by default the bundled news model, and return its predictor.

    An archive is code: load only those that you trust.
    """
    from allennlp_extractive.predictors.loading import load_summarizer

    return load_summarizer(archive, cuda_device=cuda_device)
