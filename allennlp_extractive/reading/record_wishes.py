"""What a record asks of its summary: a length, and key phrases."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.record_fields import Fields, show
from allennlp_extractive.reading.record_keys import meant_key, normal_key, unknown_key
from allennlp_extractive.text.budget import LENIENT_BUDGET_KEYS, LIMIT_KEYS, Budget


def read_budget(fields: Fields, tokenizer: Callable[[str], int] | None) -> Budget:
    budget = Budget.from_record(fields.values)
    for key in fields.given:
        ours = normal_key(key)
        if ours.startswith("max") and (meant := meant_key(ours, LIMIT_KEYS)) not in (ours, None):
            fields.warnings.append(unknown_key(key, meant))
    for key in LENIENT_BUDGET_KEYS:
        if (value := fields.values.get(key, "")) != "":
            try:
                budget = replace(budget, tokenizer=tokenizer, **{key: _number(value)})
            except InputError as error:
                fields.warnings.append(f"a limit was not used: {error}")
    return budget


def read_keyword_count(fields: Fields) -> int:
    """Many corpora list an author's own `keywords`. Only a number asks for ours."""
    value = _number(fields.values.get("keywords"))
    if type(value) not in (int, float):
        return 0
    if value < 0 or value % 1:
        fields.warnings.append(f"'keywords' holds {show(value)}; give a whole number, such as 5")
        return 0
    return int(value)


def _number(value: Any) -> Any:
    """A table's cells are strings."""
    return (
        int(value)
        if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20
        else value
    )
