from scripts.check_layers import violations


def test_imports_from_later_layers_are_found(tmp_path):
    package = tmp_path / "allennlp_extractive"
    (package / "text").mkdir(parents=True)
    (package / "text" / "a.py").write_text(
        "from allennlp_extractive.errors import X\n"
        "from allennlp_extractive import models\n"
        "def f():\n    from ..data import reader\n    import torch.nn\n"
    )

    found = [line.split("a.py:")[1].split(":")[0] for line in violations(package)]

    assert found == ["2", "4", "5"]
