"""The options that name a model and its device, shared by the verbs that run one."""

import argparse
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        type=_archive,
        metavar="ARCHIVE",
        help="a model.tar.gz that you trust (default: the bundled model for English news)",
    )
    parser.add_argument(
        "--cuda-device",
        type=_device,
        default=-1,
        metavar="N",
        help="the number of a GPU (default: -1, the CPU)",
    )


def _archive(text: str) -> str:
    if not os.path.exists(text):
        raise argparse.ArgumentTypeError(f"{text!r} does not exist; give a model.tar.gz")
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
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
