"""What a system makes of a document."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from allennlp_extractive.inference.citing import cited
from allennlp_extractive.inference.result import Keyword, Result, Sentence
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.parts import Kind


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
    model : `str`, optional
        Its name, if the system chose among several.
    """

    document: Document
    lines: list[str]
    selected: list[int] = field(default_factory=list)
    scores: Sequence[float] | None = None
    terms: dict[str, Sequence[float]] = field(default_factory=dict)
    keywords: list[Keyword] | None = None
    spans: list[dict[str, Any]] | None = None
    warnings: list[str] = field(default_factory=list)
    model: str | None = None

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
            lines=[document.line(index) for index in in_order],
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

    def result(self) -> Result:
        text = self.document.text
        sentences = [Sentence(text[start:end], start, end) for start, end in self.document.spans]
        if self.scores is not None:
            for sentence, score in zip(sentences, self.scores, strict=True):
                sentence.score = float(score)
        if self.terms:
            for sentence, *values in zip(sentences, *self.terms.values(), strict=False):
                sentence.terms = dict(zip(self.terms, map(float, values), strict=True))
        _say_where(sentences, self.document)
        result = Result(
            id=self.document.id,
            summary="\n".join(self.lines),
            selected=self.selected,
            text=text if self.document.is_extracted else None,
            sentences=sentences,
            keywords=self.keywords,
            spans=self.spans,
            warnings=[*self.document.warnings, *self.warnings],
        )
        return cited(result, self.document) if self.document.members else result

    def to_json(self) -> dict[str, Any]:
        """The output record. AllenNLP's `sanitize` looks for a method of this name."""
        return self.result().to_json()


def _say_where(sentences: list[Sentence], document: Document) -> None:
    has_parts, paragraph = bool(document.parts), Kind.PARAGRAPH
    for sentence, kind in zip(sentences, document.kinds, strict=True):
        if has_parts or kind is not paragraph:
            sentence.kind = kind.value
    if has_parts:
        for sentence, part in zip(sentences, document.sentence_parts, strict=True):
            if part is not None:
                sentence.document, sentence.page = part.document, part.page
                sentence.speaker, sentence.time = part.speaker, part.time
    for index, turn in document.turns.items():
        if (sentence := sentences[index]).speaker is None and sentence.time is None:
            sentence.kind = document.kinds[index].value
            sentence.speaker, sentence.time = turn.speaker, turn.time
