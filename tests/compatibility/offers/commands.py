"""The subcommands, and what each of their flags and positional arguments takes."""

import argparse
import re

from tests.compatibility.offers.signatures import plain

_WIDER_COUNTS = {None: ("?",), "+": ("*",)}
_WIDER_POSITIONAL_COUNTS = {None: ("?", "+", "*"), "+": ("*",), "?": ("*",)}


def subcommands(parser=None):
    """Yield each name and parser. One that has steps is given as those: `study pages`."""
    from allennlp_extractive.commands.main import add_verbs

    if parser is None:
        add_verbs(parser := argparse.ArgumentParser())
    for choice in (a for a in parser._actions if isinstance(a, argparse._SubParsersAction)):
        for name, subparser in choice.choices.items():
            steps = [(f"{name} {step}", inner) for step, inner in subcommands(subparser)]
            yield from steps or [(name, subparser)]


def _subcommand_of(name):
    return re.split(" -| argument ", name)[0]


def describe():
    entries = {}
    for subcommand, subparser in subcommands():
        entries[subcommand] = {}
        positionals = [action for action in subparser._actions if not action.option_strings]
        for action in subparser._actions:
            for name in action.option_strings or [f"argument {positionals.index(action) + 1}"]:
                entries[f"{subcommand} {name}"] = _describe_argument(action, subparser)
    return entries


def _describe_argument(action, parser):
    groups = (group._group_actions for group in parser._mutually_exclusive_groups)
    rivals = (other for group in groups if action in group for other in group)
    return {
        "values": action.nargs,
        # Python's versions disagree on whether an argument that takes zero or more is required.
        "required": action.required and action.nargs != "*",
        "default": plain(action.default),
        "sets": plain(action.const),
        "choices": None if action.choices is None else list(action.choices),
        "excludes": [flag for a in rivals if a is not action for flag in a.option_strings],
    }


def breaks(recorded):
    today = describe()
    for name, old in recorded.items():
        if name not in today:
            yield f"{name}: has gone"
        elif old:
            yield from (f"{name}: {p}" for p in _breaks(name, old, today[name], recorded))
    for name, new in today.items():
        if name not in recorded and _subcommand_of(name) in recorded and new["required"]:
            yield f"{name}: is new and required"


def _breaks(name, old, new, recorded):
    wider = _WIDER_COUNTS if " -" in name else _WIDER_POSITIONAL_COUNTS
    if new["values"] not in (old["values"], *wider.get(old["values"], ())):
        yield f"took {old['values']!r} values and now takes {new['values']!r}"
    if new["required"] and not old["required"]:
        yield "is now required"
    if new["default"] != old["default"] and not old["required"]:
        yield f"the default was {old['default']!r} and is now {new['default']!r}"
    if old["values"] == 0 and new["sets"] != old["sets"]:
        yield f"set {old['sets']!r} and now sets {new['sets']!r}"
    if new["choices"] is not None:
        if old["choices"] is None:
            yield f"took any value and now takes only {new['choices']}"
        elif lost := [choice for choice in old["choices"] if choice not in new["choices"]]:
            yield f"no longer takes {lost}"
    for flag in new["excludes"]:
        if flag not in old["excludes"] and f"{_subcommand_of(name)} {flag}" in recorded:
            yield f"can no longer be given with {flag}"
