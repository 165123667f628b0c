"""Labels from the greedy oracle."""

from typing import Optional

from allennlp_extractive.data.labelers.labeler import Labeler
from allennlp_extractive.reading.tally import require_references
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.oracle import greedy_oracle


@Labeler.register("greedy_rouge")
class GreedyRougeLabeler(Labeler):
    """Adds the sentence that most raises ROUGE-1 + ROUGE-2 F1, until none does.

    After Nallapati et al. 2017. ROUGE is in its Unicode mode, so any script gets labels.

    # Parameters

    max_sentences : `int`, optional
        The most sentences to label 1.
    """

    def __init__(self, max_sentences: Optional[int] = None) -> None:
        self._max_sentences = max_sentences

    def label(self, document: Document) -> list[float]:
        references = require_references(document)
        picks = greedy_oracle(document.sentences, references, max_sentences=self._max_sentences)
        picked = set(picks)
        return [float(index in picked) for index in range(len(document.spans))]
