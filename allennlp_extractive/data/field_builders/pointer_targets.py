"""What SWAP-NET's decoders should point to."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from allennlp.common.checks import ConfigurationError
from allennlp.data import Field
from allennlp.data.fields import TensorField

from allennlp_extractive.data.field_builders.field_builder import FieldBuilder
from allennlp_extractive.data.mentions import first_mentions
from allennlp_extractive.data.tokenized_document import TokenizedDocument, Wording
from allennlp_extractive.reading.tally import require_references
from allennlp_extractive.text.rake import rake_keywords

PADDING, WORD, SENTENCE = 0, 1, 2
END = 0
"""The sentence slot that stops the decoder. Sentence `k` has slot `k + 1`."""


@FieldBuilder.register("pointer_targets")
class PointerTargets(FieldBuilder):
    """Sentence by sentence: the positions of its keywords, then the sentence if it is labelled.

    The end slot comes last. Keywords are RAKE's, from the references; a name is one if any of its
    words is. The fields are:

    - `pointer_kinds`, `pointer_targets`, `(steps,)`: `WORD` and a token, or `SENTENCE` and a slot
    - `pointer_weights`, `(steps,)`: one over a word's count in the document, and 1 for a sentence
    - `first_mentions`, `(tokens,)`: where each token's word first stands, an input to the score

    # Parameters

    max_steps : `int`, optional (default = `50`)
        A longer sequence sheds the weakest keywords, later mentions first, and never a sentence.
    """

    def __init__(self, max_steps: int = 50) -> None:
        self._max_steps = max_steps

    def input_fields(self, tokenized: TokenizedDocument) -> dict[str, Field]:
        words = _words(tokenized)
        return {"first_mentions": TensorField(first_mentions(words, len(words)))}

    def target_fields(
        self, tokenized: TokenizedDocument, labels: Sequence[float] | None, wording: Wording
    ) -> dict[str, Field]:
        if labels is None:
            raise ConfigurationError("'pointer_targets' needs sentence labels: set a 'labeler'")
        words = _words(tokenized)
        ends = list(accumulate(tokenized.lengths))
        labelled = [k for k, label in enumerate(labels) if label >= 0.5]
        strengths = _keyword_strengths(tokenized, words)
        room = max(0, self._max_steps - len(labelled) - 1)
        kept = sorted(strengths, key=lambda i: (-strengths[i], i))[:room]

        counts = Counter(words)
        # A sentence stands just before the next one's first token.
        steps = [(float(i), WORD, i, 1 / counts[words[i]]) for i in kept]
        steps += [(ends[k] - 0.5, SENTENCE, k + 1, 1.0) for k in labelled]
        _, kinds, targets, weights = zip(*sorted(steps), (0.0, SENTENCE, END, 1.0), strict=True)
        return {
            "pointer_kinds": TensorField(np.array(kinds, dtype=np.int64)),
            "pointer_targets": TensorField(np.array(targets, dtype=np.int64)),
            "pointer_weights": TensorField(np.array(weights, dtype=np.float32)),
        }


def _words(tokenized: TokenizedDocument) -> list[str]:
    return [(token.text or "").lower() for token in tokenized.words.tokens]


def _keyword_strengths(tokenized: TokenizedDocument, words: list[str]) -> dict[int, float]:
    """The RAKE score at each position that holds a keyword."""
    references = require_references(tokenized.document)
    keywords = rake_keywords([sentence for reference in references for sentence in reference])
    strengths = {i: keywords[word] for i, word in enumerate(words) if word in keywords}
    for i, name in tokenized.words.names.items():
        if strength := max(keywords.get(part.lower(), 0.0) for part in name):
            strengths[i] = strength
    return strengths
