"""A study of three made-up systems. Every answer in these tests is synthetic."""

import json
from pathlib import Path

import pytest

from allennlp_extractive.commands.main import main

DOCUMENTS = 6
SUMMARIES = {"zebra": "Best of {}.", "quokka": "Fair of {}.", "ocelot": "Poor of {}."}


class Study:
    """Runs the command in a scratch folder, which has a corpus and a file for each system."""

    def __init__(self, capsys):
        self._capsys = capsys
        self.write("corpus", text="Story {} begins.\nIt ends.", summary="Gold of {}.")
        for name, summary in SUMMARIES.items():
            self.write(name, summary=summary)

    def write(self, name, **patterns):
        records = (
            {"id": f"doc-{n}", **{key: text.format(n) for key, text in patterns.items()}}
            for n in range(DOCUMENTS)
        )
        Path(f"{name}.jsonl").write_text("".join(json.dumps(r) + "\n" for r in records))

    def run(self, *arguments, status=0):
        assert main(["study", *map(str, arguments)]) == status
        return self._capsys.readouterr()

    def make(self, *options, systems=tuple(SUMMARIES), folder="study", status=0):
        files = [f"{name}.jsonl" for name in systems]
        paths = ("--references", "corpus.jsonl", "--output", folder)
        return self.run("pages", *files, *paths, *options, status=status)

    def pages(self, folder="study"):
        paths = sorted(Path(folder, "pages").iterdir())
        return {path.stem.removeprefix("page-"): path.read_text("utf-8") for path in paths}

    def results(self):
        return json.loads(self.run("results", "study", "--format", "json").out)


@pytest.fixture
def study(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Study(capsys)
