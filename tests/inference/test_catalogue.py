import shutil

import pytest

import allennlp_extractive
from allennlp_extractive import InputError, Pipeline, bridge
from allennlp_extractive.commands.main import main
from allennlp_extractive.inference.catalogue import MODELS, NAMES
from tests import systems
from tests.compatibility import results


@pytest.mark.parametrize("name", [name for name, model in MODELS.items() if model.is_exported])
def test_a_name_s_exported_model_agrees_with_its_archive(name):
    records = systems.records()
    expected = allennlp_extractive.load(name).predict_batch_json(records)
    found = [result.to_json() for result in Pipeline(name).pipe(records)]
    assert list(results.differences(found, expected)) == []


def test_models_lists_the_names_and_prints_an_archive_s_path(capsys):
    assert main(["models"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == list(NAMES)
    assert main(["models", "lead"]) == 0
    archive = capsys.readouterr().out.removesuffix("\n")
    assert allennlp_extractive.load(archive).predict("A cat. A dog.")["selected"] == [0, 1]
    assert main(["models", "leed"]) == 1
    assert "choose from auto, general" in capsys.readouterr().err


def test_an_existing_path_wins_over_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(MODELS["lead"].quickest, "news")
    assert [s.score for s in Pipeline("news")("A cat. A dog.").sentences] == [1, 0.5]
    (tmp_path / "lexrank").mkdir()
    with pytest.raises(InputError, match="hides the model of that name"):
        Pipeline("lexrank")
    with pytest.raises(InputError, match=r"'nwes' does not exist.*news-1"):
        Pipeline("nwes")


def test_two_versions_of_the_two_distributions_are_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(bridge, "__file__", str(tmp_path / "allennlp_extractive" / "bridge.py"))
    (tmp_path / "allennlp_extractive-0.2.0.dist-info").mkdir()
    (light := tmp_path / "allennlp_extractive_lite-0.2.0.dist-info").mkdir()
    bridge.require_one_version.cache_clear()
    assert main(["models"]) == 0
    light.rename(tmp_path / "allennlp_extractive_lite-0.3.0.dist-info")
    bridge.require_one_version.cache_clear()
    with pytest.raises(SystemExit):
        main(["models"])
    assert "pip uninstall allennlp-extractive allennlp-extractive-lite" in capsys.readouterr().err
