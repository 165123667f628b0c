"""Load an archive without disturbing the program around it."""

import logging
import os
import pickle
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from tempfile import TemporaryDirectory

import torch
from allennlp.common import file_utils
from allennlp.common.checks import ConfigurationError
from allennlp.common.plugins import discover_plugins, import_plugins
from allennlp.common.util import import_module_and_submodules
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.catalogue import MODELS, find_archive
from allennlp_extractive.inference.exported.model_file import is_exported
from allennlp_extractive.models.unpacking import FIX, unpacked
from allennlp_extractive.predictors.summarizer import Summarizer


def register_everything() -> None:
    """Import our classes, and the user's own AllenNLP plugins."""
    if any(discover_plugins()):
        import_plugins()
    else:  # Quicker than importing all of AllenNLP.
        import_module_and_submodules("allennlp_extractive")


def load_summarizer(archive: str | os.PathLike[str] | None, *, cuda_device: int = -1) -> Summarizer:
    """Load an archive by its path or a model's name; None is the news model."""
    if cuda_device >= torch.cuda.device_count():
        raise InputError(
            f"there is no CUDA device {cuda_device}: torch finds {torch.cuda.device_count()}; "
            "give -1 for the CPU"
        )
    path = MODELS["news"].archive if archive is None else find_archive(archive)
    if is_exported(path):
        raise InputError(f"{path} is an exported model; open it with Pipeline, or {FIX}")
    _survive_forks()
    with unpacked(path) as folder, _quietly(), _with_a_cache(), torch.random.fork_rng(devices=[]):
        register_everything()
        try:
            predictor = Predictor.from_archive(load_archive(folder, cuda_device=cuda_device))
        except (ConfigurationError, RuntimeError) as error:
            cause = " ".join(str(error).split())
            raise InputError(f"{path} cannot be loaded: {cause}") from error
        except (pickle.UnpicklingError, EOFError) as error:
            raise InputError(f"{path} cannot be loaded: its weights are damaged; {FIX}") from error
    if not isinstance(predictor, Summarizer):
        raise InputError(f"{path} is an AllenNLP model, but no summarizer; {FIX} for one")
    return predictor


@cache
def _survive_forks() -> None:
    """A child has none of torch's threads, and would wait for them for ever."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=partial(torch.set_num_threads, 1))


@contextmanager
def _quietly() -> Iterator[None]:
    """AllenNLP logs each parameter of a config."""
    logger = logging.getLogger("allennlp")
    level = logger.level
    logger.setLevel(max(logger.getEffectiveLevel(), logging.WARNING))
    try:
        yield
    finally:
        logger.setLevel(level)


@contextmanager
def _with_a_cache() -> Iterator[None]:
    """AllenNLP makes its download folder, in the home folder, even to open a local file."""
    with ExitStack() as stack:
        if not os.path.isdir(file_utils.CACHE_DIRECTORY):
            stack.callback(setattr, file_utils, "CACHE_DIRECTORY", file_utils.CACHE_DIRECTORY)
            file_utils.CACHE_DIRECTORY = stack.enter_context(TemporaryDirectory())
        yield
