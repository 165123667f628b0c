"""Make the result for a cluster point into its documents, and not into their joined text."""

from bisect import bisect_right
from dataclasses import replace
from typing import Any

from allennlp_extractive.inference.result import Result
from allennlp_extractive.reading.record_cluster import member_starts
from allennlp_extractive.text.document import Document


def cited(result: Result, cluster: Document) -> Result:
    starts = member_starts(cluster.members)

    def place(start: int, end: int) -> dict[str, Any]:
        index = bisect_right(starts, start) - 1
        offset = starts[index]
        return {"start": start - offset, "end": end - offset, "document": cluster.members[index].id}

    result.sentences = [replace(s, **place(s.start, s.end)) for s in result.sentences]
    if result.keywords:
        result.keywords = [replace(k, **place(k.start, k.end)) for k in result.keywords]
    if result.spans:
        result.spans = [span | place(span["start"], span["end"]) for span in result.spans]
    result.documents = [
        {"id": member.id} | ({"text": member.text} if member.is_extracted else {})
        for member in cluster.members
    ]
    return result
