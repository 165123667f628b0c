"""What a request asks for beside its records, in its query string or its form's fields."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.record_keys import meant_key, normal_key, unknown_key
from allennlp_extractive.reading.records import Record, with_budget
from allennlp_extractive.server.bodies import Refusal
from allennlp_extractive.text.budget import LIMIT_KEYS, Budget

FORMATS = {"json": "application/json", "html": "text/html"}
RECORD_KEYS = ("language", "query", "keywords")
"""Beside the budget's, the options that stand in for a record's own keys."""

_OF_THE_REQUEST = ("format", "model", "filename", "merge")
_TRUTH = {"true": True, "1": True, "on": True, "false": False, "0": False}
_OPTIONS = (*_OF_THE_REQUEST, *LIMIT_KEYS, *RECORD_KEYS)


@dataclass(frozen=True)
class Options:
    """
    # Parameters

    format : `str`
    model : `str`
        One of the names that the server was started with, and never a path.
    merge : `bool`
        Whether all the records get one summary.
    budget : `Budget`
    fields : `Mapping[str, object]`
        For the records that have none of their own.
    warnings : `tuple[str, ...]`
    """

    format: str
    model: str
    merge: bool
    budget: Budget
    fields: Mapping[str, object]
    warnings: tuple[str, ...]

    @classmethod
    def read(cls, given: Mapping[str, str], models: Collection[str]) -> "Options":
        """The first of `models` is the default. An empty value is none, as in a form."""
        given = {key: value for key, value in given.items() if value.strip()}
        form, model = given.get("format", "json"), given.get("model", next(iter(models)))
        merge = given.get("merge", "false").lower()
        chosen = (("format", form, FORMATS), ("model", model, models), ("merge", merge, _TRUTH))
        for key, value, choices in chosen:
            if value not in choices:
                raise Refusal(422, f"'{key}' is {value!r:.40}; give {' or '.join(choices)}")
        limits: dict[str, Any] = {key: _number(given[key]) for key in LIMIT_KEYS if key in given}
        try:
            budget = Budget(**limits, tokenizer=len)  # A stand-in: the model has the real one.
        except InputError as error:
            raise Refusal(422, str(error)) from None
        if not given.get("keywords", "0").strip().isdecimal():
            raise Refusal(422, f"'keywords' is {given['keywords']!r:.40}; give a whole number")
        warnings = [
            unknown_key(key, meant_key(key, _OPTIONS)) for key in given if key not in _OPTIONS
        ]
        fields = {key: given[key] for key in RECORD_KEYS if key in given}
        return cls(form, model, _TRUTH[merge], budget, fields, tuple(warnings))

    def applied_to(self, record: Record) -> Record:
        own = {normal_key(key) for key, value in record.fields.items() if value is not None}
        added = {key: value for key, value in self.fields.items() if key not in own}
        warnings = (*record.warnings, *self.warnings, *_misplaced(record))
        if self.budget and not own.isdisjoint(LIMIT_KEYS):
            warnings += ("the record has a limit of its own, which comes before the request's",)
        record = replace(record, fields={**record.fields, **added}, warnings=warnings)
        return replace(with_budget(record, self.budget), tokenizer=None)


def _number(text: str) -> float | str:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return text


def _misplaced(record: Record) -> list[str]:
    """Warnings for keys that look like options. Any other may be the client's own."""
    warnings = []
    for key, value in ((normal_key(key), value) for key, value in record.fields.items()):
        if key in ("model", "merge"):
            warnings.append(f"'{key}' was not used in a record; put it in the address, as ?{key}=")
        elif key == "question":
            warnings.append(unknown_key(key, "query"))
        elif f"max_{key}" in LIMIT_KEYS and type(value) is int:
            warnings.append(unknown_key(key, f"max_{key}"))
        elif key.startswith("max"):
            continue  # Reading the record warns of these.
        elif key not in _OPTIONS and (meant := meant_key(key, (*LIMIT_KEYS, *RECORD_KEYS))):
            warnings.append(unknown_key(key, meant))
    return warnings
