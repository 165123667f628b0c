"""The contract of a scorer."""

from collections.abc import Iterable, Sequence

from allennlp.common import Registrable
from torch import nn

from allennlp_extractive.data.tokenized_document import TokenizedDocument
from allennlp_extractive.selection.selector import Scores
from allennlp_extractive.text.document import Document

LabelledDocument = tuple[TokenizedDocument, Sequence[float] | None]


class Scorer(nn.Module, Registrable):
    """Scores the sentences of a document. The model passes `vocab` if the constructor names it.

    Keep whatever `fit` learns in buffers: only the state dict reaches the archive.
    """

    reads_references = False

    def fit(self, corpus: Iterable[LabelledDocument]) -> None:
        """Learn from the training set, which can be walked once."""

    def check(self, document: Document) -> None:
        """Raise `InputError` for a document that cannot be scored."""

    def score(self, tokenized: TokenizedDocument) -> Sequence[float]:
        """One score for each of `tokenized.lengths`; higher is better."""
        raise NotImplementedError

    def assess(self, tokenized: TokenizedDocument) -> Scores:
        """All that the selector is told. Override this to give it more than `score`."""
        return Scores(self.score(tokenized))
