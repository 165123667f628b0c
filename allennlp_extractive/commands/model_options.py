"""The options that name a model and its device, shared by the subcommands that run one."""

import argparse
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.catalogue import DEFAULT, model_name


class _AlsoListed(argparse.Action):
    """The last is `model`, as for any option, and all are `models`."""

    def __call__(self, parser: Any, namespace: Any, value: Any, option: Any = None) -> None:
        namespace.model, namespace.models = value, [*getattr(namespace, "models", ()), value]


def add_model_options(parser: argparse.ArgumentParser, *, several: bool = False) -> None:
    parser.add_argument(
        "--model",
        action=_AlsoListed if several else "store",
        type=model_name_or_path,
        metavar="MODEL",
        help="a name that `models` lists, an exported model, or a model.tar.gz that you trust "
        f"(default: {DEFAULT})" + several * "; repeat it to offer several, the default last",
    )
    parser.add_argument(
        "--cuda-device",
        type=_device,
        default=-1,
        metavar="N",
        help="the number of a GPU (default: -1, the CPU)",
    )


def add_tokenizer_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--tokenizer",
        metavar="NAME_OR_FILE",
        help="what counts a summary's tokens: a tokenizer.json, or a Hugging Face model's name",
    )


def model_name_or_path(text: str) -> str:
    try:
        model_name(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def _device(text: str) -> int:
    if text != "-1" and not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a GPU's number, or -1 for the CPU")
    return int(text)


@contextmanager
def starting_up() -> Iterator[None]:
    """Keep the garbage collector off what the block imports and loads, all of which is to stay.

    Walking those objects would slow the start, the run and the exit, and would make a forked
    worker copy the pages that it shares.
    """
    # oneDNN keeps a kernel for each of up to 1,024 shapes of batch: 200 MB that is seldom reused.
    for name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(name, "16")
    # The arrays are too small to share out, and starting a thread for each core takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
