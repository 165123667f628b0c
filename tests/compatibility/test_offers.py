"""The checks of a release's record tell an addition from a break."""

import sys
import types

import pytest

from tests.compatibility.offers import commands, configs, python, registered, signatures


def signature(parameters):
    return signatures.of_function(eval(f"lambda {parameters}: None"))


RELEASED = signature("text, count=3, *, stem=True")


@pytest.mark.parametrize(
    "today",
    [
        "text, count=3, *, stem=True",
        "text='', count=3, stem=True",
        "text, count=3, query=None, *, title=None, stem=True, **options",
    ],
)
def test_a_wider_signature_passes(today):
    assert list(signatures.breaks(RELEASED, signature(today))) == []


@pytest.mark.parametrize(
    ("today", "problem"),
    [
        ("document, count=3, *, stem=True", "'text' has gone"),
        ("text, /, count=3, *, stem=True", "'text' has gone"),
        ("text, count=3, **options", "'stem' has gone"),
        ("text, query=None, count=3, *, stem=True", "'count' is no longer at position 1"),
        ("text, *, count=3, stem=True", "'count' is no longer at position 1"),
        ("text, count=4, *, stem=True", "the default of 'count' was 3 and is now 4"),
        ("text, count=3, *, stem", "the default of 'stem' was True and is now required"),
        ("text, count=3, *, stem=True, query", "the new 'query' has no default"),
    ],
)
def test_a_narrower_signature_fails(today, problem):
    assert problem in signatures.breaks(RELEASED, signature(today))


MOVED = """
class Core:
    def __init__(self, size=1, *, unit="words"): ...
    def split(self, text): ...
class Splitter(Core, ValueError):
    def __init__(self, size=1, **kwargs): ...
"""
ENTRIES = {
    "old_path:Splitter": {
        "constructor": [["size", "either", 1], ["unit", "keyword", "words"]],
        "bases": ["builtins:ValueError"],
        "fields": [],
        "abstract": [],
    },
    "old_path:Splitter.split": {"parameters": [["self", "either"], ["text", "either"]]},
}


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("", "", None),
        ("class Splitter", "class Cutter", "has no attribute 'Splitter'"),
        ("def split", "def cut", "has no attribute 'split'"),
        ("Core, ValueError", "Core", "is no longer a subclass of builtins:ValueError"),
        ('"words"', '"bytes"', "the default of 'unit' was 'words'"),
        (", **kwargs", "", "'unit' has gone"),
    ],
)
def test_a_class_may_move_behind_its_old_path_but_not_change(monkeypatch, old, new, problem):
    moved = types.ModuleType("allennlp_extractive.new_path")
    exec(MOVED.replace(old, new), vars(moved))
    alias = types.ModuleType("old_path")
    alias.__getattr__ = lambda name: getattr(moved, name)
    monkeypatch.setitem(sys.modules, "old_path", alias)

    breaks = list(python.breaks(ENTRIES))

    assert (problem in breaks[0]) if problem else (breaks == [])


def test_a_lost_module_name_or_hidden_field_is_reported():
    selector = "allennlp_extractive.selection.selector:Selector"

    assert "No module named" in next(python.breaks({"allennlp_extractive.lost": {}}))
    assert "is not registered" in next(registered.breaks({f"{selector} lost": []}))
    assert "'k' has gone" in next(registered.breaks({f"{selector} top_k": [["k", "keyword", 3]]}))
    assert "'depth' has no effect" in next(configs.breaks({"lead.jsonnet": ["depth"]}))
    assert "lost.jsonnet" in next(configs.breaks({"lost.jsonnet": []}))


@pytest.mark.parametrize(
    ("flag", "was", "problem"),
    [
        ("score --protocol", {"default": "75-bytes"}, "the default was '75-bytes'"),
        ("score --protocol", {"choices": ["full", "9-bytes"]}, "no longer takes ['9-bytes']"),
        ("score --protocol", {"values": "+"}, "took '+' values"),
        ("score --references", {"required": False}, "is now required"),
        ("summarize --words", {"excludes": []}, "can no longer be given with"),
    ],
)
def test_a_changed_flag_is_reported(flag, was, problem):
    recorded = commands.describe()
    recorded[flag] |= was

    assert problem in next(commands.breaks(recorded))
