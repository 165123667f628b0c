"""A document as a model sees it: one flat list of tokens, and the length of each sentence."""

from dataclasses import dataclass, field
from typing import Optional

from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError
from allennlp.data.tokenizers import Token, Tokenizer

from allennlp_extractive.data.entity_recognizers import EntityRecognizer
from allennlp_extractive.data.mentions import TokenList
from allennlp_extractive.data.tokenizers import shared_token
from allennlp_extractive.text.document import Document, Span
from allennlp_extractive.text.entities import EntityNumbering
from allennlp_extractive.text.placeholders import placeholders
from allennlp_extractive.text.relevance import Relevance, relevance
from allennlp_extractive.text.words import BLANK


@dataclass(frozen=True)
class Truncation(FromParams):
    """How much of a document to train on. Predictions always read all of it.

    # Parameters

    max_sentences : `int`, optional
    max_sentence_tokens : `int`, optional
    max_tokens : `int`, optional
        Whole sentences are read until there are this many tokens.
    """

    max_sentences: Optional[int] = None
    max_sentence_tokens: Optional[int] = None
    max_tokens: Optional[int] = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None and value < 1:
                raise ConfigurationError(f"the limit '{name}' is {value}; give 1 or more, or null")


@dataclass(slots=True)
class Words:
    """A run of tokens, some of which may stand for names.

    # Parameters

    tokens : `list[Token]`
    names : `dict[int, tuple[str, ...]]`
        The words that each placeholder replaced, by its position.
    """

    tokens: list[Token] = field(default_factory=list)
    names: dict[int, tuple[str, ...]] = field(default_factory=dict)

    def parts(self, position: int) -> tuple[str, ...]:
        """The real words at a position: one, or those of a name."""
        return self.names.get(position) or (self.tokens[position].text or "",)

    def extend(self, other: "Words", limit: int | None = None) -> int:
        """Append up to `limit` of the other's tokens, and return how many."""
        tokens, offset = other.tokens[:limit], len(self.tokens)
        self.tokens += tokens
        if other.names:
            self.names.update((offset + i, n) for i, n in other.names.items() if i < len(tokens))
        return len(tokens)


class Wording:
    """Tokenizes the sentences of one document and of its references, with the same entities."""

    def __init__(
        self, document: Document, tokenizer: Tokenizer, recognizer: EntityRecognizer | None = None
    ) -> None:
        self._tokenizer = tokenizer
        names = recognizer.names(document) if recognizer else []
        words = ([token.text or "" for token in tokenizer.tokenize(name)] for name in names)
        self._numbering = EntityNumbering(words) if names else None

    def __call__(self, sentence: str) -> Words:
        tokens = self._tokenizer.tokenize(sentence)
        if self._numbering is None:
            return Words(tokens)
        texts = [token.text or "" for token in tokens]
        result, done = Words(), 0
        for name, placeholder in placeholders(texts, self._numbering):
            result.tokens += tokens[done : name.start]
            result.names[len(result.tokens)] = tuple(texts[name])
            result.tokens.append(shared_token(placeholder))
            done = name.stop
        result.tokens += tokens[done:]
        return result


@dataclass(slots=True)
class TokenizedDocument:
    """The metadata of an instance.

    # Parameters

    document : `Document`
    words : `Words`
    lengths : `list[int]`
        Tokens in each sentence that was read, never 0: a blank sentence has a placeholder.
    is_cut : `bool`
        Whether the limits left anything out.
    """

    document: Document
    words: Words
    lengths: list[int]
    is_cut: bool = False
    _relevance: Relevance | None = None

    @property
    def relevance(self) -> Relevance:
        """To the document's question. It is kept, since the features and the search need it."""
        if self._relevance is None:
            self._relevance = relevance(self.document)
        return self._relevance

    @classmethod
    def build(
        cls,
        document: Document,
        wording: Wording,
        limits: Truncation | None = None,
        prose_only: bool = False,
    ) -> "TokenizedDocument":
        limits = limits or Truncation()
        self = cls(document, Words(TokenList()), [])
        sentences = document.read_sentences if prose_only else document.sentences
        for sentence in sentences[: limits.max_sentences]:
            if limits.max_tokens is not None and len(self.words.tokens) >= limits.max_tokens:
                break
            words = wording(sentence)
            if not words.tokens:
                words = Words([shared_token(BLANK)])
            self.lengths.append(self.words.extend(words, limits.max_sentence_tokens))
            self.is_cut |= self.lengths[-1] < len(words.tokens)
        self.is_cut |= len(self.lengths) < len(document.spans)
        return self

    def token_spans(self) -> list[Span]:
        """Where each token stands in the text; an empty span if the tokenizer changed the word."""
        text = self.document.text
        spans: list[Span] = []
        for (cursor, sentence_end), length in zip(self.document.spans, self.lengths, strict=False):
            for position in range(len(spans), len(spans) + length):
                starts = []
                for part in self.words.parts(position):
                    if (found := text.find(part, cursor, sentence_end)) >= 0:
                        starts.append(found)
                        cursor = found + len(part)
                spans.append((starts[0] if starts else cursor, cursor))
        return spans

    def to_json(self) -> dict[str, str | int]:
        """What `allennlp evaluate --predictions-output-file` shows of the metadata."""
        return {"id": self.document.id}
