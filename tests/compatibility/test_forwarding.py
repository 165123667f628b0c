import pickle
from importlib import import_module

import pytest

from allennlp_extractive._forwarding.table import MOVED, PARTLY_MOVED, RENAMED
from allennlp_extractive.inference import summary


def test_an_old_path_is_the_module_itself():
    assert import_module("allennlp_extractive.selection.summary") is summary
    assert summary.__spec__.name == summary.__name__ == "allennlp_extractive.inference.summary"


def test_a_pickle_that_names_an_old_path_loads():
    assert pickle.loads(b"callennlp_extractive.selection.summary\nKeyword\n.") is summary.Keyword


@pytest.mark.parametrize("old", RENAMED)
def test_an_old_name_is_the_renamed_class_itself(old):
    module = import_module(f"allennlp_extractive.{old}")
    for was, now in RENAMED[old].items():
        found = getattr(module, was)
        assert found is getattr(import_module(found.__module__), now)


def test_what_never_existed_still_does_not():
    with pytest.raises(ImportError, match="cannot import name 'nothing'"):
        from allennlp_extractive.selection.top_k import nothing  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        import_module("allennlp_extractive.selection.nothing")


def test_the_table_leads_to_todays_modules():
    for new in {new for table in (MOVED, PARTLY_MOVED) for row in table.values() for new in row}:
        assert new not in MOVED
        import_module(f"allennlp_extractive.{new}")
