"""Runs that are cut short. They are forks of the test's process, which saves importing AllenNLP."""

import multiprocessing
import os
import select
import signal
import sys
from pathlib import Path

import pytest

from allennlp_extractive.commands.bulk.partial_file import PartialFile, partial_file
from allennlp_extractive.commands.main import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a safe fork")

SIDE_FILES = Path("out.partial"), Path("out.progress")


@pytest.fixture
def forked(archive_of, tmp_path, monkeypatch):
    """Give the exit status and the messages, once the command and all its workers have ended."""
    monkeypatch.chdir(tmp_path)
    archive = archive_of("nn_se")

    def forked(*arguments, before=lambda: None):
        reader, writer = os.pipe()

        def child():
            os.setsid()
            signal.signal(signal.SIGINT, signal.default_int_handler)
            sys.stderr = os.fdopen(writer, "w", buffering=1)
            before()
            sys.exit(main(["summarize", "--model", str(archive), *map(str, arguments)]))

        process = multiprocessing.get_context("fork").Process(target=child)
        process.start()
        os.close(writer)
        said = b""
        while select.select([reader], [], [], 120)[0]:
            if not (block := os.read(reader, 4096)):
                os.close(reader)
                process.join()
                return process.exitcode, said.decode()
            said += block
        os.killpg(process.pid, signal.SIGKILL)
        pytest.fail("the command, or one of its workers, lives on")

    return forked


def stop_after_three_chunks(stop, patch=setattr):
    save = PartialFile.save

    def save_and_stop(file, chunk, outcome):
        save(file, chunk, outcome)
        if file.counts.records == 56:
            stop()

    patch(PartialFile, "save", save_and_stop)


@pytest.fixture
def interrupted(summarize, corpus, monkeypatch):
    """Leave an unfinished `out`."""

    def interrupt():
        raise KeyboardInterrupt

    def interrupted(*options):
        with monkeypatch.context() as patches:
            stop_after_three_chunks(interrupt, patches.setattr)
            summarize(corpus, "--output", "out", *options, model="lead", status=130)
        return [path.read_bytes() for path in SIDE_FILES]

    return interrupted


def test_after_kill_9_nothing_is_lost_or_repeated(forked, summarize, corpus):
    def kill():
        os.kill(os.getpid(), signal.SIGKILL)

    Path("out.jsonl").write_text("older")
    command = corpus, "--output", "out.jsonl", "--workers", 2
    assert forked(*command, before=lambda: stop_after_three_chunks(kill))[0] == -signal.SIGKILL
    assert Path("out.jsonl").read_text() == "older"

    _, err = summarize(*command, "--resume", status=1)
    assert "Resuming after 56 records" in err
    assert err.endswith("130 record(s): 128 summarized (0 with warnings), 2 failed\n")
    expected = summarize(corpus, "--format", "jsonl", status=1).out
    assert Path("out.jsonl").read_text(encoding="utf-8") == expected
    assert sorted(os.listdir()) == ["corpus.jsonl", "out.jsonl"]


def test_ctrl_c_ends_quietly(forked, corpus):
    def before():
        stop_after_three_chunks(lambda: os.killpg(0, signal.SIGINT))

    status, said = forked(corpus, "--output", "out", "--workers", 2, before=before)
    assert status == 130
    assert said.splitlines()[1:] == [
        f"56 records are in {Path.cwd()}/out.partial; --resume goes on"
    ]


def test_a_closed_pipe_ends_quietly(forked, corpus):
    def close_output():
        reader, writer = os.pipe()
        os.close(reader)
        sys.stdout = os.fdopen(writer, "w")

    assert forked(corpus, "--workers", 2, before=close_output) == (141, "")


def test_two_runs_cannot_write_one_file(forked, corpus):
    with partial_file(Path("out"), {}) as file:
        file.begin(b"first")
        status, said = forked(corpus, "--output", "out")
        file.finish(b"")
    assert status == 1
    assert "another run is writing out" in said
    assert Path("out").read_bytes() == b"first"


def test_files_cut_or_damaged_anywhere_resume_to_the_same_page(interrupted, summarize, corpus):
    expected = summarize(corpus, "--format", "html", model="lead", status=1).out
    data, journal = interrupted("--format", "html")
    middle = len(data) // 2
    for contents, kept in [
        ((data + b"<art", journal), 56),
        ((data, journal[:-1]), 24),
        ((data[:-1], journal), 24),
        ((data[:middle] + b"\0" + data[middle + 1 :], journal), 24),
        ((data[:10], journal), 0),
        ((data, journal[:10]), 0),
        ((b"", b""), 0),
    ]:
        for path, content in zip(SIDE_FILES, contents, strict=True):
            path.write_bytes(content)
        options = "--output", "out", "--format", "html", "--resume"
        _, err = summarize(corpus, *options, model="lead", status=1)
        assert Path("out").read_text(encoding="utf-8") == expected
        assert f"Resuming after {kept} " in err if kept else "Resuming" not in err


def test_resuming_refuses_another_run_and_keeps_the_files(interrupted, summarize, corpus):
    saved = interrupted()
    original = corpus.read_text()
    for what, options, model, text in [
        ("model", [], "nn_se", original),
        ("summary length", ["--words", 9], "lead", original),
        ("--format", ["--format", "jsonl"], "lead", original),
        ("--language", ["--language", "de"], "lead", original),
        ("input;", [], "lead", original + '{"text": "More."}'),
        (f"input ({corpus}, line 9 to", [], "lead", original.replace('"id": 12,', '"id": 21,')),
    ]:
        corpus.write_text(text)
        _, err = summarize(corpus, "--output", "out", "--resume", *options, model=model, status=1)
        assert f"had a different {what}" in err
        assert [path.read_bytes() for path in SIDE_FILES] == saved


def test_without_resume_a_run_starts_again(interrupted, summarize, corpus):
    interrupted("--format", "html")
    summarize(corpus, "--output", "out", model="lead", status=1)
    expected = summarize(corpus, model="lead", status=1).out
    assert Path("out").read_text(encoding="utf-8") == expected
