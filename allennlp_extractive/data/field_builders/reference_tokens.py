"""The reference as words to predict."""

from collections.abc import Sequence

from allennlp.data import Field
from allennlp.data.fields import TextField

from allennlp_extractive.data.field_builders.field_builder import FieldBuilder
from allennlp_extractive.data.tokenized_document import TokenizedDocument, Wording
from allennlp_extractive.reading.tally import require_references


@FieldBuilder.register("reference_tokens")
class ReferenceTokens(FieldBuilder):
    """Adds `reference_tokens`, a `TextField` of the first reference.

    # Parameters

    max_tokens : `int`, optional (default = `100`)
    """

    def __init__(self, max_tokens: int = 100) -> None:
        self._max_tokens = max_tokens

    def target_fields(
        self, tokenized: TokenizedDocument, labels: Sequence[float] | None, wording: Wording
    ) -> dict[str, Field]:
        reference = require_references(tokenized.document)[0]
        tokens = [token for sentence in reference for token in wording(sentence).tokens]
        return {"reference_tokens": TextField(tokens[: self._max_tokens])}
