"""The one form that every input is read into."""

import unicodedata
from dataclasses import dataclass, field
from itertools import chain

from allennlp_extractive.text.budget import Budget
from allennlp_extractive.text.kinds import sentence_kinds
from allennlp_extractive.text.markup import without_markup
from allennlp_extractive.text.parts import Kind, Part, parts_of
from allennlp_extractive.text.turns import Turn, turns

Span = tuple[int, int]
"""Start and end (exclusive) in a text, in code points."""

Reference = tuple[str, ...]
"""A reference summary: its sentences."""


def collapse_space(text: str) -> str:
    """The text on one line, with single spaces: the form that a sentence has in a summary."""
    return " ".join(text.split())


def is_blank(text: str) -> bool:
    """Whether the text holds only white space, control and zero-width characters."""
    if text[:1].isalnum():  # The usual case needs no generator.
        return False
    return all(c.isspace() or unicodedata.category(c) in ("Cc", "Cf") for c in text)


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """A text, its sentences, and whatever else its record gave.

    # Parameters

    id : `str | int`
    text : `str`
        For input that came as sentences, those joined by line breaks.
    spans : `tuple[Span, ...]`
        One for each sentence, in order. A sentence that was given as such may be blank.
    markup : `tuple[Span, ...]`
        Marks within sentences, such as the address of a Markdown link, which a summary omits.
    parts : `tuple[Part, ...]`
        Its paragraphs, headings and so on, in order. Empty where they are not known.
    title : `str`
    keywords : `int`
        How many key phrases were asked for.
    query : `str`
        A question that the summary is to answer.
    members : `tuple[Document, ...]`
        For a cluster, the documents that were joined. Its sentences are theirs, in order.
    is_extracted : `bool`
        A format made the text, as from a PDF, so the output has to hold it for the offsets.
    references : `tuple[Reference, ...]`
    labels : `tuple[float, ...]`, optional
        One for each sentence, from 0 to 1.
    related : `tuple[str, ...]`
        The texts of other documents on the same subject.
    entity_names : `tuple[str, ...]`
        The named entities, where the source lists them.
    budget : `Budget`
        The record's own, which replaces the model's unless it is empty.
    language : `str`, optional
        A two-letter code: the record's own, or one other than English that the splitter was given.
    corpus : `str`
        The name of its corpus, in a mix of several.
    origin : `str`
        The place to name in a message, such as `"train.jsonl, line 7"`.
    warnings : `tuple[str, ...]`
        What was changed or cut while reading.
    """

    id: str | int
    text: str
    spans: tuple[Span, ...]
    markup: tuple[Span, ...] = ()
    parts: tuple[Part, ...] = ()
    title: str = ""
    keywords: int = 0
    query: str = ""
    members: tuple["Document", ...] = ()
    is_extracted: bool = False
    references: tuple[Reference, ...] = ()
    labels: tuple[float, ...] | None = None
    related: tuple[str, ...] = ()
    entity_names: tuple[str, ...] = ()
    budget: Budget = Budget()  # noqa: RUF009 (frozen)
    language: str | None = None
    corpus: str = ""
    origin: str = ""
    warnings: tuple[str, ...] = ()
    _kinds: tuple[Kind, ...] = field(default=(), init=False, repr=False, compare=False)

    @property
    def sentences(self) -> list[str]:
        """The text of each sentence, sliced anew at every call."""
        return [self.text[start:end] for start, end in self.spans]

    @property
    def sentence_parts(self) -> list[Part | None]:
        """The part in which each sentence starts, or None; found anew at every call."""
        return parts_of(self.spans, self.parts)

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """Each sentence's kind: its part's, or an inferred one. Found once, at the first call."""
        if not self._kinds:
            own = (sentence_kinds(d.text, d.spans, d.parts) for d in self.members or [self])
            object.__setattr__(self, "_kinds", tuple(chain.from_iterable(own)))
        return self._kinds

    @property
    def turns(self) -> dict[int, Turn]:
        """By sentence, if the text is a transcript with its speakers' names; found anew."""
        if not self.members:
            return turns(self.text, self.spans)
        found, first = {}, 0
        for member in self.members:
            for index, turn in member.turns.items():
                label = None if turn.label is None else first + turn.label
                found[first + index] = turn._replace(label=label)
            first += len(member.spans)
        return found

    @property
    def read_sentences(self) -> list[str]:
        """As `sentences`, but blank for all but prose and headings, unless there is no prose."""
        kinds = self.kinds
        if not any(kind.is_prose for kind in set(kinds)):
            return self.sentences
        unread = {kind for kind in Kind if not kind.is_prose} - {Kind.HEADING}
        pairs = zip(self.sentences, kinds, strict=True)
        return ["" if kind in unread else sentence for sentence, kind in pairs]

    @property
    def is_empty(self) -> bool:
        return is_blank(self.text)

    def line(self, index: int) -> str:
        """A sentence as a summary shows it: on one line, and without markup."""
        start, end = span = self.spans[index]
        shown = without_markup(self.text, span, self.markup) if self.markup else ""
        return collapse_space(shown or self.text[start:end])
