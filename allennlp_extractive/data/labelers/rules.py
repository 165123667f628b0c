"""Labels from simple rules, with any entity recognizer."""

from typing import Optional

from allennlp.common.checks import ConfigurationError

from allennlp_extractive.data.entity_recognizers import CapitalsRecognizer, EntityRecognizer
from allennlp_extractive.data.labelers.labeler import Labeler
from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import rule_labeler
from allennlp_extractive.text.document import Document


@Labeler.register("rules")
class RuleLabeler(rule_labeler.RuleLabeler, Labeler):
    """`reading.rule_labeler.RuleLabeler`, which explains the rules.

    # Parameters

    weights : `dict[str, float]`, optional
    threshold : `float`, optional
    entity_recognizer : `EntityRecognizer`, optional (default = `capitals`)
    """

    def __init__(
        self,
        weights: Optional[dict[str, float]] = None,
        threshold: float = rule_labeler.THRESHOLD,
        entity_recognizer: Optional[EntityRecognizer] = None,
    ) -> None:
        try:
            super().__init__(weights, threshold)
        except InputError as error:
            raise ConfigurationError(str(error)) from None
        self._entity_recognizer = entity_recognizer or CapitalsRecognizer()

    def _names(self, document: Document) -> list[str]:
        return self._entity_recognizer.names(document)
