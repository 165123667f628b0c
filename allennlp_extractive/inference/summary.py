"""What a system makes of a document, and its form as a record out."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from allennlp_extractive.text.document import Document, collapse_space


@dataclass(frozen=True, slots=True)
class Keyword:
    """A word of the document that the system marked: `document.text[start:end]`."""

    text: str
    start: int
    end: int
    score: float


@dataclass(slots=True, kw_only=True)
class Summary:
    """A summary with the evidence for it.

    # Parameters

    document : `Document`
    lines : `list[str]`
        The summary's sentences, in reading order.
    selected : `list[int]`
        The document's sentences that the lines come from, ascending. Empty for word-level systems.
    scores : `Sequence[float]`, optional
        One for each sentence of the document.
    terms : `dict[str, Sequence[float]]`
        Named parts of the scores, each with one value a sentence.
    keywords : `list[Keyword]`, optional
    spans : `list[dict[str, Any]]`, optional
        The phrases kept, for a system that compresses sentences.
    warnings : `list[str]`
    """

    document: Document
    lines: list[str]
    selected: list[int] = field(default_factory=list)
    scores: Sequence[float] | None = None
    terms: dict[str, Sequence[float]] = field(default_factory=dict)
    keywords: list[Keyword] | None = None
    spans: list[dict[str, Any]] | None = None
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of_sentences(
        cls,
        document: Document,
        selected: Sequence[int],
        scores: Sequence[float],
        warnings: Sequence[str] = (),
    ) -> "Summary":
        """The summary made of these whole sentences, given in any order."""
        in_order = sorted(selected)
        return cls(
            document=document,
            lines=[collapse_space(document.text[slice(*document.spans[i])]) for i in in_order],
            selected=in_order,
            scores=scores,
            warnings=list(warnings),
        )

    @classmethod
    def of_empty(cls, document: Document) -> "Summary":
        """The result for a document with no visible text, which no model is given."""
        return cls.of_sentences(
            document, [], [0.0] * len(document.spans), ["the document is empty"]
        )

    def to_json(self) -> dict[str, Any]:
        """The record out. AllenNLP's `sanitize` looks for a method of this name."""
        text = self.document.text
        sentences: list[dict[str, Any]] = [
            {"text": text[start:end], "start": start, "end": end}
            for start, end in self.document.spans
        ]
        if self.scores is not None:
            for sentence, score in zip(sentences, self.scores, strict=True):
                sentence["score"] = float(score)
        for name, values in self.terms.items():
            for sentence, value in zip(sentences, values, strict=False):
                sentence.setdefault("terms", {})[name] = float(value)
        record: dict[str, Any] = {
            "id": self.document.id,
            "summary": "\n".join(self.lines),
            "selected": self.selected,
            "sentences": sentences,
        }
        if self.keywords is not None:
            record["keywords"] = [asdict(keyword) for keyword in self.keywords]
        if self.spans is not None:
            record["spans"] = self.spans
        if warnings := [*self.document.warnings, *self.warnings]:
            record["warnings"] = warnings
        return record
