"""Account for every record of a corpus: kept, or dropped for a stated reason."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from allennlp_extractive.errors import InputError
from allennlp_extractive.text.document import Document, Reference


class Unusable(InputError):
    """A well-formed document with nothing to learn from. It is dropped, and counted by message."""


def require_references(document: Document) -> tuple[Reference, ...]:
    if not document.references:
        raise Unusable("no reference (give one under 'summary')")
    return document.references


def require_usable(document: Document) -> None:
    """Refuse a document that no system can be trained or evaluated on."""
    if document.is_empty:
        raise Unusable("empty text")
    if document.labels is None:
        require_references(document)


@dataclass
class Tally:
    """Counts of what happened to a corpus's records, with the first place for each event."""

    kept: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    noted: Counter[str] = field(default_factory=Counter)
    _first: dict[str, str] = field(default_factory=dict)

    def keep(self, document: Document, labels: Sequence[float] | None) -> None:
        self.kept += 1
        if labels is not None and not any(labels):
            self.note("no positive label", document.origin)
        if not document.references:
            self.note("no reference, so no ROUGE", document.origin)
        if document.warnings:
            self._first.setdefault("a warning", f"{document.origin}: {document.warnings[0]}")
            self.noted["a warning"] += 1

    def drop(self, reason: str, origin: str) -> None:
        self.dropped[reason] += 1
        self._first.setdefault(reason, origin)

    def note(self, remark: str, origin: str) -> None:
        """Count something about a record that is kept."""
        self.noted[remark] += 1
        self._first.setdefault(remark, origin)

    def require_some(self, path: str) -> None:
        if not self.kept:
            raise InputError(f"{path} has no usable document: {self}")

    def __str__(self) -> str:
        dropped = self.dropped.total()
        parts = [f"read {self.kept + dropped}, kept {self.kept}, dropped {dropped}"]
        for verb, counts in (("dropped for", self.dropped), ("kept with", self.noted)):
            parts += [f"{n} {verb} {why}, first at {self._first[why]}" for why, n in counts.items()]
        return "; ".join(parts)
