"""Cut test stories as the released code of SWAP-NET's authors does. It reads the references.

That code builds a story's gold targets at test time too, and stops reading before the sentence
whose keywords would take them past 47. This is for measuring what that adds, and nothing else.
"""

import re
from functools import partial

from allennlp.common import Params
from allennlp.common.plugins import import_plugins
from allennlp.data import DatasetReader

from allennlp_extractive.data.field_builders.pointer_targets import WORD

MOST_TARGETS = 47  # Their 50 decoder steps, less three for marks.
_READER = {
    "type": "extractive",
    "entity_recognizer": "capitals",
    "field_builders": [{"type": "pointer_targets", "max_steps": 10**6}],
    "limits": {"max_sentences": 50, "max_tokens": 800},
}


def sentences_read(keywords, labels):
    """From each sentence's count of keywords and its label. The first is always read."""
    targets = 0
    for index, (count, label) in enumerate(zip(keywords, labels, strict=True)):
        if targets + count > MOST_TARGETS:
            return max(index, 1)
        targets += count + label
    return len(keywords)


def cut_records(path):
    import_plugins()
    for instance in DatasetReader.from_params(Params(_READER).duplicate()).read(path):
        lengths, labels = instance["sentence_lengths"].tensor, instance["labels"].tensor
        places = instance["pointer_targets"].tensor[instance["pointer_kinds"].tensor == WORD]
        sentences = (places.unsqueeze(1) >= lengths.cumsum(0)).sum(1)
        count = sentences_read(sentences.bincount(minlength=len(lengths)).tolist(), labels.tolist())
        document = instance["metadata"].metadata.document
        yield {
            "id": document.id,
            "sentences": document.sentences[:count],
            "references": document.references,
        }


def with_digits_as_zero(record):
    """A prediction or a cut story, in the form in which their code scores it."""
    zeroed = partial(re.sub, r"\d", "0")
    if "references" not in record:
        return {"id": record["id"], "summary": zeroed(record["summary"])}
    return record | {"references": [[*map(zeroed, lines)] for lines in record["references"]]}
