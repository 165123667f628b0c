import sys

import pytest

import allennlp_extractive
from allennlp_extractive.commands.main import main
from tests import systems

CORPUS = str(systems.FIXTURES / "train.jsonl")


def test_the_vectors_start_a_model_whose_archive_loads_without_them(tmp_path):
    vectors = tmp_path / "vectors.txt"
    assert main(["embed", CORPUS, "--output", str(vectors), "--dim", "16", "--epochs", "1"]) == 0
    rows = dict(line.split(" ", 1) for line in vectors.read_text().splitlines())
    settings = systems.config("nn_se")
    embedder = settings["model"]["embedder"]["token_embedders"]["tokens"]
    embedder.update(pretrained_file=str(vectors), trainable=False)

    archive = systems.train(settings, tmp_path / "run")
    vectors.unlink()

    model = allennlp_extractive.load(archive)._model
    vector = model.encoder.word_tables["tokens"].weight[model.vocab.get_token_index("the")]
    assert vector.tolist() == pytest.approx([float(value) for value in rows["the"].split()])


def test_too_little_text_is_refused_and_leaves_no_file(tmp_path, capsys):
    assert main(["embed", CORPUS, "--output", str(tmp_path / "v"), "--min-count", "9999"]) == 1
    assert "lower --min-count" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_without_gensim_it_gives_the_install_command(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    assert main(["embed", CORPUS, "--output", str(tmp_path / "v")]) == 1
    assert "[embed]" in capsys.readouterr().err
