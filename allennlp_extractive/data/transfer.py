"""Make an instance cheap to send from a loader's worker to the training process."""

from typing import Any

from allennlp.data import Token, Tokenizer
from allennlp.data.fields import TensorField

from allennlp_extractive.data.tokenizers import (
    RegexWordTokenizer,
    ScriptWordTokenizer,
    SpacyWordTokenizer,
    shared_token,
)


class _SentAsArray(TensorField):
    """A tensor would travel as shared memory, and hold a file open for as long as it lives."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return TensorField, (self.tensor.numpy(), self.padding_value)


class _SentAsWords(list[Token]):
    """Tokens would arrive as copies, no longer shared among documents."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared_tokens, ([token.text for token in self],)


def _shared_tokens(words: list[str]) -> list[Token]:
    return list(map(shared_token, words))


def prepare_for_transfer(fields: dict[str, Any], tokenizer: Tokenizer) -> None:
    for name, field in fields.items():
        if type(field) is TensorField:
            fields[name] = _SentAsArray(field.tensor, field.padding_value)
    if isinstance(tokenizer, (RegexWordTokenizer, ScriptWordTokenizer, SpacyWordTokenizer)):
        words = fields["metadata"].metadata.words
        fields["tokens"].tokens = words.tokens = _SentAsWords(words.tokens)
