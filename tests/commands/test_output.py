from contextlib import suppress
from pathlib import Path

import pytest

from allennlp_extractive.commands.main import main
from allennlp_extractive.commands.output import open_output


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.source").write_text("It fell. We ran.\n")
    Path("a.target").write_text("It fell.\n")


@pytest.mark.parametrize(
    ("given", "output"), [("a.source", "a.target"), ("a.target", "a.source"), ("-", "a.source")]
)
def test_an_input_is_never_replaced_though_unnamed(capsys, monkeypatch, given, output):
    before = Path(output).read_text()
    with open(output) as redirected:
        monkeypatch.setattr("sys.stdin", redirected)
        assert main(["prepare", given, "--labeler", "none", "--output", output]) == 1
    assert "also an input" in capsys.readouterr().err
    assert Path(output).read_text() == before


def test_a_failure_leaves_the_earlier_file_and_nothing_else():
    with suppress(KeyboardInterrupt), open_output("a.target") as stream:
        stream.write("Half")
        raise KeyboardInterrupt
    assert sorted(path.name for path in Path().iterdir()) == ["a.source", "a.target"]
    assert Path("a.target").read_text() == "It fell.\n"


def test_a_file_that_is_replaced_keeps_its_permissions():
    Path("a.target").chmod(0o600)
    with open_output("a.target") as stream:
        stream.write("New")
    assert Path("a.target").stat().st_mode & 0o777 == 0o600
