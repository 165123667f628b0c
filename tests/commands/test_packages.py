import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from allennlp_extractive.commands.bulk.job import Job
from allennlp_extractive.commands.main import main
from allennlp_extractive.data.splitters import Splitter

SPLITTER = """
from allennlp_extractive.data.splitters import Splitter

@Splitter.register("first_word")
class FirstWord(Splitter):
    def split(self, text):
        return [(0, text.index(" "))]
"""


def test_a_registered_name_reaches_the_command_and_a_new_worker(summarize):
    Path("own_code").mkdir()
    Path("own_code/__init__.py").touch()
    Path("own_code/splitter.py").write_text(SPLITTER)
    Path("a.txt").write_text("Rain fell.")
    options = "a.txt", "--splitter", "first_word", "--workers", 2
    try:
        assert "is unknown" in summarize(*options, model="lead", status=1).err
        assert summarize(*options, "--include-package", "own_code", model="lead").out == "Rain\n"
        job = Job("model.tar.gz", splitter=Splitter.by_name("first_word")(), packages=("own_code",))
    finally:
        Splitter._registry[Splitter].pop("first_word", None)

    # Like a console script, this worker does not have the current folder on its path.
    script = (
        "import pickle, sys; sys.path.remove(''); "
        "print(pickle.load(sys.stdin.buffer).splitter.split('Snow fell.'))"
    )
    worker = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(job), capture_output=True
    )
    assert worker.stdout.strip() == b"[(0, 4)]", worker.stderr


@pytest.mark.parametrize(
    "line",
    [
        "summarize",
        "serve",
        "prepare a --output b",
        "embed a --output b",
        "tune a --model m --output b",
        "score a --references b",
    ],
)
def test_a_missing_package_is_named(line, capsys):
    assert main([*line.split(), "--include-package", "no_such_code"]) == 1
    message = capsys.readouterr().err
    assert "--include-package no_such_code: cannot be imported" in message
    assert os.getcwd() in message
