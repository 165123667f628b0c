"""What the pipeline returns for one input, and its form as an output record."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any

_DETAILS = ("kind", "document", "page", "speaker", "time")


@dataclass(slots=True)
class Sentence:
    """A sentence of the document: `text` is that of the document from `start` to `end`.

    # Parameters

    text : `str`
    start, end : `int`
        In code points.
    score : `float`, optional
        Higher is better. A word-level system gives none.
    terms : `dict[str, float]`, optional
        Named parts of the score, if the model has them.
    kind : `str`, optional
        Such as `heading` or `caption`. A paragraph of plain text has none.
    document, page, speaker, time : optional
        Where it starts, if that is known. Pages count from 1, and a time is in seconds.
    """

    text: str
    start: int
    end: int
    score: float | None = None
    terms: dict[str, float] | None = None
    kind: str | None = None
    document: str | int | None = None
    page: int | None = None
    speaker: str | None = None
    time: float | None = None

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {"text": self.text, "start": self.start, "end": self.end}
        if self.score is not None:
            record["score"] = self.score
        if self.terms:
            record["terms"] = dict(self.terms)
        if self.kind is not None:  # The rest are known only where this is.
            details = ((key, getattr(self, key)) for key in _DETAILS)
            record.update(detail for detail in details if detail[1] is not None)
        return record


@dataclass(frozen=True, slots=True)
class Keyword:
    """A word or a key phrase of the document: `document.text[start:end]`."""

    text: str
    start: int
    end: int
    score: float
    document: str | int | None = None

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value is not None}


@dataclass(slots=True, kw_only=True)
class Result:
    """A summary with the evidence for it, or the reason why there is none. It prints as either.

    # Parameters

    id : `str | int`
    model : `str`, optional
        The name or the path of the model that was used.
    summary : `str`
        One sentence a line, in the document's order.
    selected : `list[int]`
        The places of those among `sentences`. Empty for a word-level system.
    text : `str`, optional
        What a format extracted, as from a PDF, since the offsets point into that.
    sentences : `list[Sentence]`
        All of the document's.
    documents : `list[dict[str, Any]]`, optional
        For a cluster, the `id` of each that was read, and its `text` if a format extracted it.
        A sentence's offsets then point into its own `document`.
    keywords : `list[Keyword]`, optional
    spans : `list[dict[str, Any]]`, optional
        The phrases kept, for a system that compresses sentences.
    warnings : `list[str]`
        Anything cut, skipped or unmet.
    error : `str`, optional
        The place, the cause and the fix, if the input could not be summarized.
    extra : `dict[str, Any]`
        The record's other keys, which only a user's own predictor adds.
    """

    id: str | int
    model: str | None = None
    summary: str = ""
    selected: list[int] = field(default_factory=list)
    text: str | None = field(default=None, repr=False)
    sentences: list[Sentence] = field(default_factory=list, repr=False)
    documents: list[dict[str, Any]] | None = field(default=None, repr=False)
    keywords: list[Keyword] | None = field(default=None, repr=False)
    spans: list[dict[str, Any]] | None = field(default=None, repr=False)
    warnings: list[str] = field(default_factory=list)
    error: str | None = None
    extra: dict[str, Any] = field(default_factory=dict, repr=False)

    def __str__(self) -> str:
        return self.summary if self.error is None else f"error: {self.error}"

    def _repr_html_(self) -> str:
        """A notebook shows the heat map."""
        from allennlp_extractive.reports.heat_map import notebook_frame

        return notebook_frame(self.to_json())

    def to_json(self) -> dict[str, Any]:
        """The output record, as `summarize --format jsonl` and `allennlp predict` write it."""
        if self.error is not None:
            return {"id": self.id, "error": self.error, **self.extra}
        record: dict[str, Any] = {
            "id": self.id,
            **({} if self.model is None else {"model": self.model}),
            "summary": self.summary,
            "selected": self.selected,
            "sentences": [sentence.to_json() for sentence in self.sentences],
        }
        if self.text is not None:
            record["text"] = self.text
        if self.documents is not None:
            record["documents"] = self.documents
        if self.keywords is not None:
            record["keywords"] = [keyword.to_json() for keyword in self.keywords]
        if self.spans is not None:
            record["spans"] = self.spans
        if self.warnings:
            record["warnings"] = self.warnings
        return record | self.extra

    @classmethod
    def from_json(cls, record: Mapping[str, Any]) -> "Result":
        """Read an output record back."""
        own = _known(cls, record)
        own.pop("extra", None)
        extra = {key: value for key, value in record.items() if key not in own}
        for key, kind in (("sentences", Sentence), ("keywords", Keyword)):
            if key in own:
                own[key] = [kind(**_known(kind, item)) for item in own[key]]
                if any(item.keys() - _known(kind, item).keys() for item in record[key]):
                    extra[key] = record[key]
        return cls(**own, extra=extra)


def _known(kind: type, record: Mapping[str, Any]) -> dict[str, Any]:
    return {item.name: record[item.name] for item in fields(kind) if item.name in record}
