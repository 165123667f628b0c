import json

import pytest

from allennlp_extractive.commands.main import main


@pytest.fixture
def summarize(archive_of, capsys, tmp_path, monkeypatch):
    """Run the command in a scratch folder; give its standard output and error."""
    monkeypatch.chdir(tmp_path)

    def summarize(*arguments, model="nn_se", status=0):
        archive = archive_of(model)
        capsys.readouterr()
        assert main(["summarize", "--model", str(archive), *map(str, arguments)]) == status
        return capsys.readouterr()

    return summarize


@pytest.fixture
def corpus(tmp_path):
    """Five chunks of short records, numbered from 0. Those of 3 and 70 are bad."""
    text = "The café sold {} rolls. Costs rose. Staff {}were told. Talks start on Monday."
    records = [{"id": n, "text": text.format(n, "and guests " * (n % 7))} for n in range(130)]
    records[3]["text"] = records[70]["text"] = 5
    path = tmp_path / "corpus.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path
