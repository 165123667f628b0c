from allennlp.common import Params
from allennlp.common.util import import_module_and_submodules

import allennlp_extractive
from tests import systems

EXAMPLE = systems.ROOT / "tests" / "example_plugin"


def test_a_third_party_extractor_and_selector_work_from_jsonnet(tmp_path):
    import_module_and_submodules("tests.example_plugin")
    settings = Params.from_file(str(EXAMPLE / "example.jsonnet")).as_dict(quiet=True)

    summarizer = allennlp_extractive.load(systems.train(settings, tmp_path))

    record = summarizer.predict(["Uma said no.", "Ben said yes.", "They voted."], max_sentences=1)
    assert record["summary"] == "They voted."


def test_the_manual_shows_the_code_that_is_tested():
    page = (systems.ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    for name in ("__init__.py", "example.jsonnet"):
        assert (EXAMPLE / name).read_text(encoding="utf-8") in page
