"""Count tokens as a language model does, with the `tokenizers` library."""

import os
from typing import Any

from allennlp_extractive.errors import InputError, import_extra

_FILE = "tokenizer.json"


class TokenCounter:
    """The tokens of a text, without the special ones that a model puts around its whole input.

    # Parameters

    source : `str | PathLike`
        A `tokenizer.json`, a folder that has one, or the name of a model on the Hugging Face hub.
    """

    def __init__(self, source: str | os.PathLike[str]) -> None:
        self.source = os.fspath(source)
        self._tokenizer = _load(self.source)
        # A file may ask for both, which would give every long text the same count.
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()

    def __call__(self, text: str) -> int:
        return len(self._tokenizer.encode(text, add_special_tokens=False))

    def __repr__(self) -> str:
        return f"TokenCounter({self.source!r})"


def _load(source: str) -> Any:
    Tokenizer = import_extra("tokenizers", extra="tokens", purpose="Counting tokens").Tokenizer
    path = os.path.join(source, _FILE) if os.path.isdir(source) else source
    is_file = os.path.exists(source) or source.endswith(".json")
    try:
        return Tokenizer.from_file(path) if is_file else Tokenizer.from_pretrained(source)
    except Exception as error:  # The library raises nothing narrower.
        cause = " ".join(str(error).split())
        raise InputError(
            f"the tokenizer {source!r} cannot be loaded ({cause:.150}); give a {_FILE}, or the "
            "name of a Hugging Face model that has one"
        ) from None
