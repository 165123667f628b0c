import json
import zipfile
from importlib.util import find_spec

import pytest

from allennlp_extractive import InputError, Pipeline
from allennlp_extractive.commands.main import main
from allennlp_extractive.exporting import export as exporting
from allennlp_extractive.inference.catalogue import MODELS
from allennlp_extractive.inference.exported.model_file import FORMAT, ModelFile
from tests import systems
from tests.compatibility import results

needs_exporter = pytest.mark.skipif(not find_spec("onnxscript"), reason="needs torch 2.8")

ODD_RECORDS = [
    {"text": "Rain."},
    {"text": "..."},
    {"sentences": ["One two.", "", "Ada Lovelace met Ada in 1843."], "max_words": 4},
    {"text": "雨が降った。風も吹いた。"},
    {"text": " ".join(f"Item {n} sold in Leeds." for n in range(3000)), "max_sentences": 7},
]


@pytest.mark.parametrize(
    "name",
    ["lead", *(pytest.param(n, marks=needs_exporter) for n in ("nn_se", "summarunner", "news"))],
)
def test_an_exported_model_gives_its_archive_s_results(archive_of, tmp_path, name):
    path = tmp_path / "model.zip"
    assert main(["export", str(archive_of(name)), "--output", str(path)]) == 0

    records = systems.records() + ODD_RECORDS[:-1]
    found, expected = (
        [r.to_json() | {"model": ""} for r in Pipeline(model).pipe([*records, ODD_RECORDS[-1]])]
        for model in (path, archive_of(name))
    )
    for long in (found[-1], expected[-1]):  # Its sentences tie, so only their scores must agree.
        assert len(long.pop("selected")) == len(long.pop("summary").splitlines())
    assert list(results.differences(found, expected)) == []
    with zipfile.ZipFile(path) as file:
        assert json.loads(file.read("settings.json"))["format"] == FORMAT
        assert [n for n in file.namelist() if not n.endswith(".onnx")] == ["settings.json"]


@pytest.mark.parametrize(
    ("name", "part"), [("swap_net", "its extractor, SwapNet"), ("oracle", "its scorer, Oracle")]
)
def test_any_other_is_refused_and_still_runs(archive_of, tmp_path, capsys, name, part):
    archive = archive_of(name)
    capsys.readouterr()
    assert main(["export", str(archive), "--output", str(tmp_path / "model.zip")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert part in line
    assert list(tmp_path.iterdir()) == []
    assert Pipeline(archive)(systems.records()[0]).selected


def test_a_model_that_differs_from_its_archive_is_not_written(archive_of, monkeypatch):
    other = ModelFile.from_bytes(MODELS["lexrank"].quickest.read_bytes())
    monkeypatch.setattr(exporting, "_model_file", lambda summarizer: other)
    with pytest.raises(InputError, match="other scores than the archive"):
        exporting.export(archive_of("lead"))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda file: file.to_bytes()[:5000], "is damaged"),
        (lambda file: ModelFile(file.settings | {"format": 99}, {}).to_bytes(), "upgrade"),
        (lambda file: ModelFile({}, file.graphs).to_bytes(), "settings are damaged"),
        (lambda f: ModelFile(f.settings, f.graphs | {"sets": b"?"}).to_bytes(), "its graph"),
    ],
)
def test_a_damaged_or_later_file_is_named(tmp_path, damage, message):
    file = ModelFile.from_bytes(MODELS["news-1"].quickest.read_bytes())
    (path := tmp_path / "model.zip").write_bytes(damage(file))
    with pytest.raises(InputError, match=f"model.zip: .*{message}"):
        Pipeline(path)
