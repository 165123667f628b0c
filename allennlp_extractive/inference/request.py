"""What a caller asks of every record that does not ask otherwise."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from numbers import Integral
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.record_fields import Fields
from allennlp_extractive.reading.record_wishes import read_keyword_count
from allennlp_extractive.reading.records import Record, with_budget
from allennlp_extractive.text.budget import Budget
from allennlp_extractive.text.token_counter import TokenCounter

Tokenizer = str | os.PathLike[str] | TokenCounter | None


@lru_cache(maxsize=4)
def _loaded(source: str, changed: float) -> TokenCounter:
    return TokenCounter(source)


def token_counter(tokenizer: Tokenizer) -> TokenCounter | None:
    """A tokenizer stays loaded, unless its file changes."""
    if tokenizer is None or isinstance(tokenizer, TokenCounter):
        return tokenizer
    if not isinstance(tokenizer, (str, os.PathLike)):
        raise InputError(
            f"'tokenizer' is a {type(tokenizer).__name__}; give the path of a tokenizer.json, or "
            "the name of a Hugging Face model"
        )
    source = os.fspath(tokenizer)
    return _loaded(source, os.path.getmtime(source) if os.path.exists(source) else 0)


@dataclass(frozen=True)
class Request:
    """
    # Parameters

    budget : `Budget`
    query : `str`, optional
    keywords : `int`, optional
    """

    budget: Budget = field(default_factory=Budget)
    query: str | None = None
    keywords: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.query, str | None):
            raise InputError(f"'query' is {self.query!r:.40}; give the question as a string")
        count: Any = self.keywords
        if count is not None and (
            type(count) is bool or not isinstance(count, Integral) or count < 0
        ):
            raise InputError(f"'keywords' is {count!r:.40}; give a whole number, such as 5")

    def updated(
        self, limits: Sequence[Any], tokenizer: Tokenizer, query: str | None, keywords: int | None
    ) -> "Request":
        """With what is given in place of its own. Any of the `limits` replaces them all."""
        counter = token_counter(tokenizer) or self.budget.tokenizer
        arguments: list[Any] = [*limits, counter]
        return Request(
            Budget(*arguments) or replace(self.budget, tokenizer=counter),
            self.query if query is None else query,
            self.keywords if keywords is None else keywords,
        )

    def applied_to(self, record: Record) -> Record:
        record = with_budget(record, self.budget)
        if not (self.query or self.keywords):
            return record
        own, added = Fields(record.fields), dict[str, Any]()
        if self.query and not (isinstance(query := own.values.get("query"), str) and query.strip()):
            added["query"] = self.query
        if self.keywords and not read_keyword_count(own):
            added["keywords"] = int(self.keywords)
        return replace(record, fields={**record.fields, **added})
