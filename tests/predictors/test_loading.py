import io
import shutil
import tarfile

import pytest

import allennlp_extractive
from allennlp_extractive.errors import InputError


@pytest.mark.parametrize(
    ("name", "kind", "message"),
    [
        ("../outside", tarfile.REGTYPE, "outside the destination"),
        ("a/../../outside", tarfile.REGTYPE, "outside the destination"),
        ("{tmp}/outside", tarfile.REGTYPE, "it has no config.json"),  # Made relative.
        ("config.json", tarfile.SYMTYPE, "is a link"),
        ("config.json", tarfile.LNKTYPE, "is a link"),
        ("notes.txt", tarfile.REGTYPE, "it has no config.json"),
    ],
)
def test_an_unsafe_or_foreign_archive_is_refused(tmp_path, monkeypatch, name, kind, message):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    member = tarfile.TarInfo(name.format(tmp=tmp_path))
    member.type, member.linkname = kind, "notes.txt"
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as tar:
        tar.addfile(member, io.BytesIO())

    with pytest.raises(InputError, match=message):
        allennlp_extractive.load(tmp_path / "model.tar.gz")
    assert [path.name for path in tmp_path.iterdir()] == ["model.tar.gz"]


@pytest.mark.parametrize("length", [0, 5, 400])
def test_a_file_that_is_no_archive_is_named_as_such(tmp_path, archive_of, length):
    (tmp_path / "cut.tar.gz").write_bytes(archive_of("nn_se").read_bytes()[:length])
    with pytest.raises(InputError, match=r"cut\.tar\.gz is not a model archive"):
        allennlp_extractive.load(tmp_path / "cut.tar.gz")


def test_a_wrong_checksum_is_noticed(tmp_path, archive_of):
    data = bytearray(archive_of("lead").read_bytes())
    data[-8] ^= 1
    (tmp_path / "model.tar.gz").write_bytes(data)
    with pytest.raises(InputError, match="is damaged"):
        allennlp_extractive.load(tmp_path / "model.tar.gz")


@pytest.mark.parametrize("weights", [b"", b"version 1"])
def test_damaged_weights_are_our_error(tmp_path, archive_of, weights):
    run = shutil.copytree(archive_of("lead").parent, tmp_path / "run")
    (run / "weights.th").write_bytes(weights)
    with pytest.raises(InputError, match="cannot be loaded"):
        allennlp_extractive.load(run)


def test_the_folder_of_a_run_loads_too(archive_of):
    assert allennlp_extractive.load(archive_of("lead").parent).predict("Yes.")["summary"] == "Yes."
