"""The contract of a field builder."""

from collections.abc import Sequence

from allennlp.common import Registrable
from allennlp.data import Field

from allennlp_extractive.data.tokenized_document import TokenizedDocument, Wording


class FieldBuilder(Registrable):
    """Adds fields to an instance. The model gets each as a keyword argument of its name.

    A `TextField` among them is given the reader's token indexers.
    """

    def input_fields(self, tokenized: TokenizedDocument) -> dict[str, Field]:
        """Fields that predictions need too. They must not depend on references or labels."""
        return {}

    def target_fields(
        self, tokenized: TokenizedDocument, labels: Sequence[float] | None, wording: Wording
    ) -> dict[str, Field]:
        """Fields for the loss. Raise `Unusable` to have the document dropped and counted.

        `labels` has one for each sentence that was read, and `wording` tokenizes a reference's
        sentence with the document's own entity numbers.
        """
        return {}

    def take_counts(self) -> dict[str, int]:
        """What `target_fields` has counted since the last call, for the reader to log."""
        return {}
