from allennlp.common import Params

from allennlp_extractive.commands.main import main


def test_the_configs_find_the_fixtures_beside_them(tmp_path):
    assert main(["init", str(tmp_path / "new")]) == 0

    config = Params.from_file(str(tmp_path / "new/training_config/cpu/nn_se.jsonnet"))
    assert config["train_data_path"] == str(tmp_path / "new/fixtures/train.jsonl")
    assert (tmp_path / "new/fixtures/train.jsonl").exists()


def test_an_edited_file_is_never_overwritten(tmp_path, capsys):
    assert main(["init", str(tmp_path)]) == main(["init", str(tmp_path)]) == 0
    edited = tmp_path / "training_config/lead.jsonnet"
    edited.write_text("mine")

    assert main(["init", str(tmp_path)]) == 1
    assert "lead.jsonnet exists and differs" in capsys.readouterr().err
    assert edited.read_text() == "mine"
