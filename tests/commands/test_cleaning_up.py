"""Commands that are stopped, or run out of disk. Each is a fork of the test's process."""

import multiprocessing
import os
import signal
import sys
import tempfile
from pathlib import Path

import pytest

from allennlp_extractive.commands.main import main
from allennlp_extractive.reading import records
from tests import systems

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a safe fork")

CORPUS = str(systems.FIXTURES / "train.jsonl")


@pytest.fixture
def forked(tmp_path, monkeypatch):
    """Give the exit status and the messages. Temporary files go into the current folder."""
    monkeypatch.chdir(tmp_path)

    def forked(before, *arguments):
        reader, writer = os.pipe()

        def child():
            sys.stderr = os.fdopen(writer, "w", buffering=1)
            tempfile.tempdir = str(tmp_path)
            for number in (signal.SIGTERM, signal.SIGHUP):
                signal.signal(number, signal.SIG_DFL)
            before()
            sys.exit(main(list(map(str, arguments))))

        process = multiprocessing.get_context("fork").Process(target=child)
        process.start()
        os.close(writer)
        with os.fdopen(reader) as messages:
            said = messages.read()
        process.join()
        return process.exitcode, said

    return forked


@pytest.mark.parametrize(
    ("verb", "name"),
    [("prepare", "SIGTERM"), ("prepare", "SIGHUP"), ("embed", "SIGTERM"), ("tune", "SIGTERM")],
)
def test_a_stopped_command_leaves_no_file(forked, archive_of, verb, name):
    number = getattr(signal, name)
    if verb == "embed":
        pytest.importorskip("gensim")
    model = ["--model", archive_of("nn_we")] if verb == "tune" else []

    def stop_at_the_first_record():
        records.to_document = lambda *_: signal.raise_signal(number)

    result = forked(stop_at_the_first_record, verb, CORPUS, "--output", "out", *model)
    assert result == (-number, "")
    assert not [path for path in Path().rglob("*") if path.is_file()]


def limit_files_to(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz"])
def test_a_full_disk_is_reported_with_the_outputs_name(forked, name):
    status, said = forked(limit_files_to(100), "prepare", CORPUS, "--output", name)
    assert (status, os.listdir()) == (1, [])
    assert f"cannot write to {name} (File too large); free some space" in said


def test_summarize_names_its_output_or_the_temporary_folder(forked, archive_of, tmp_path):
    Path("a.txt").write_text("Rain fell on the town. " * 5000)
    command = "summarize", "a.txt", "--model", archive_of("lead"), "--output", "out.jsonl"
    assert "cannot write to out.jsonl (" in forked(limit_files_to(100_000), *command)[1]
    assert f"cannot write to {tmp_path} (" in forked(limit_files_to(10), *command)[1]
    assert os.listdir() == ["a.txt"]


def test_a_full_standard_output_is_named_once(forked):
    def redirect():
        sys.stdout = os.fdopen(os.open("out", os.O_WRONLY | os.O_CREAT), "w")
        limit_files_to(100)()

    status, said = forked(redirect, "prepare", CORPUS, "--output", "-")
    assert (status, said.count("\n")) == (1, 1)
    assert "cannot write to standard output" in said
