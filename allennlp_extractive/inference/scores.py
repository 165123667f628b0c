"""What a model thinks of a document's sentences, and which of them may be picked."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from allennlp_extractive.inference.coverage import ReferenceForecast
from allennlp_extractive.text.document import Document, is_blank
from allennlp_extractive.text.relevance import Relevance


@dataclass(frozen=True, slots=True)
class Scores:
    """What a model thinks of a document; higher is better.

    # Parameters

    sentences : `Sequence[float]`
        One for each sentence.
    sets : `Mapping[tuple[int, ...], float]`
        For some sets of sentences, if the model scores sets.
    topics : `Mapping[int, Collection[int]]`
        The topics that a sentence covers, by its index, if the model finds topics.
    forecast : `ReferenceForecast`, optional
    relevance : `Relevance`, optional
        To the document's question, if the model uses one.
    """

    sentences: Sequence[float]
    sets: Mapping[tuple[int, ...], float] = field(default_factory=dict)
    topics: Mapping[int, Collection[int]] = field(default_factory=dict)
    forecast: ReferenceForecast | None = None
    relevance: Relevance | None = None


def ranked_candidates(document: Document, scores: Sequence[float]) -> Iterator[tuple[int, str]]:
    """Yield the index and summary line of each sentence that may be picked, best first.

    Ties go to the earlier sentence. Of several with the same text, only the best is a candidate.
    Where the document has parts, only their prose is, if there is any.
    """
    indices: Sequence[int] = range(len(scores))
    if document.parts:
        parts = document.sentence_parts
        indices = [i for i in indices if not (part := parts[i]) or part.kind.is_prose] or indices
    seen = set()
    for index in sorted(indices, key=scores.__getitem__, reverse=True):
        line = document.line(index)
        if line not in seen and not is_blank(line):
            seen.add(line)
            yield index, line
