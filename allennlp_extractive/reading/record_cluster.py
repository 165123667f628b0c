"""A record's `documents`: several texts that get one summary."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.record_text import SplitText
from allennlp_extractive.text.document import Document, collapse_space
from allennlp_extractive.text.parts import Part

_BETWEEN = "\n\n"


def distinct_members(documents: Sequence[Document], warnings: list[str]) -> tuple[Document, ...]:
    """The documents that have text, less any copy of an earlier one, each with an id of its own."""
    kept: dict[str, Document] = {}
    for document in documents:
        warnings += [f"{document.origin}: {warning}" for warning in document.warnings]
        if document.is_empty:
            warnings.append(f"{document.origin} is empty")
        elif (first := kept.setdefault(collapse_space(document.text), document)) is not document:
            warnings.append(f"{document.origin} is a copy of {first.origin}, and was left out")
    uses = Counter(str(document.id) for document in kept.values())
    if shared := [name for name, count in uses.items() if count > 1]:
        warnings.append(f"several documents have the id {shared[0]!r}, so their places name them")
    return tuple(
        replace(one, id=one.id if uses[str(one.id)] == 1 else one.origin, warnings=())
        for one in kept.values()
    )


def member_starts(members: Sequence[Document]) -> list[int]:
    """Where each stands in the `joined` text."""
    return [0, *accumulate(len(member.text) + len(_BETWEEN) for member in members)][:-1]


def joined(members: Sequence[Document]) -> SplitText:
    """The members as one text, in which each part names its document."""
    if sum(len(member.text) for member in members) > limits.MAX_DOCUMENT:
        raise InputError(limits.too_large("the text of 'documents'", limits.MAX_DOCUMENT))
    spans, parts, markup = [], [], []
    for member, offset in zip(members, member_starts(members), strict=True):
        spans += [(start + offset, end + offset) for start, end in member.spans]
        markup += [(start + offset, end + offset) for start, end in member.markup]
        for part in member.parts or [Part((0, len(member.text)))]:
            span = (part.span[0] + offset, part.span[1] + offset)
            parts.append(replace(part, span=span, document=member.id))
    text = _BETWEEN.join(member.text for member in members)
    return SplitText(text, spans, tuple(parts), tuple(markup))
