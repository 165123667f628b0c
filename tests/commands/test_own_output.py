import json
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from allennlp_extractive.commands.main import main
from allennlp_extractive.commands.own_output import own_output

RECORD = json.dumps({"text": "It fell. We ran.", "summary": "It fell."}) + "\n"


@pytest.fixture(params=["summarize", "prepare"])
def command(request, archive_of, tmp_path, monkeypatch):
    model = str(archive_of("lead"))
    monkeypatch.chdir(tmp_path)
    Path("news").mkdir()
    Path("news/a.jsonl").write_text(RECORD * 300)
    if request.param == "prepare":
        return ["prepare", "--output", "-"]
    return ["summarize", "--model", model, "--format", "jsonl"]


@pytest.mark.parametrize("given", ["news", "news/*", "news/a.jsonl,news/out.jsonl"])
def test_redirected_output_and_messages_are_not_read(command, given):
    with (
        open("news/out.jsonl", "w") as out,
        open("news/log.txt", "w") as log,
        redirect_stdout(out),
        redirect_stderr(log),
    ):
        assert main([*command, given]) == 0
    assert Path("news/out.jsonl").read_text().count("\n") == 300


def test_a_file_that_is_added_to_is_left_out_with_a_warning(command, caplog):
    Path("news/out.jsonl").write_text(RECORD)
    with open("news/out.jsonl", "a") as out, redirect_stdout(out):
        assert main([*command, "news"]) == 0
    assert Path("news/out.jsonl").read_text().count("\n") == 301
    assert "out.jsonl is not read" in caplog.text


@pytest.mark.parametrize("given", ["news/a.jsonl", "news", "-"])
def test_adding_to_the_only_input_is_refused(command, given, capsys, monkeypatch):
    with open("news/a.jsonl") as source, open("news/a.jsonl", "a") as out, redirect_stdout(out):
        monkeypatch.setattr("sys.stdin", source)
        assert main([*command, given]) == 1
    assert "is also the output" in capsys.readouterr().err
    assert Path("news/a.jsonl").read_text() == RECORD * 300


def test_the_empty_file_that_tee_has_opened_is_left_out(tmp_path):
    files = [tmp_path / "empty.txt", tmp_path / "out.jsonl"]
    for file in files:
        file.touch()
    assert own_output(str(tmp_path), files, None) == {files[1].resolve()}
