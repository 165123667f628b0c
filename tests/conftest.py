import logging

import pytest
import torch
from allennlp.common.plugins import import_plugins

from tests import systems
from tests.browsers import browser, page  # noqa: F401

import_plugins()
torch.set_num_threads(1)


@pytest.fixture(scope="session")
def archive_of(tmp_path_factory):
    """Train a shrunken copy of a shipped config, once, and give the path of its archive."""
    archives = {}

    def train(name):
        if name not in archives:
            archives[name] = systems.train(systems.config(name), tmp_path_factory.mktemp(name))
        return archives[name]

    return train


@pytest.fixture(autouse=True)
def _restore_logging():
    """`allennlp train` and our commands both take over the root logger."""
    root = logging.getLogger()
    handlers, level = root.handlers[:], root.level
    yield
    root.handlers[:] = handlers
    root.setLevel(level)


def pytest_make_parametrize_id(val, argname):
    """Compressed bytes hold the time, and every worker must collect the same ids."""
    return argname if isinstance(val, bytes) else None
