"""What every system has in common."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Optional

from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model

from allennlp_extractive.data.tokenized_document import TokenizedDocument
from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.selection.selector import Scores, Selector
from allennlp_extractive.text.budget import BUDGET_KEYS, Budget
from allennlp_extractive.text.document import Document
from allennlp_extractive.training.finite_weights import NotFiniteScores, describe_bad_weights
from allennlp_extractive.training.lead_comparison import LeadComparison
from allennlp_extractive.training.rouge_metric import SummaryRouge

_TRAIN_AGAIN = "its training diverged, so train it again with a lower 'trainer.optimizer.lr'"


class SummarizationModel(Model):
    """A model whose `forward`, outside training, returns `self.report(summaries)`.

    # Parameters

    vocab : `Vocabulary`
    budget : `dict`, optional (default = `{max_sentences: 3}`)
        Any of `max_sentences`, `max_words`, `max_bytes` and `ratio`. A record's own replaces it.
    rouge : `SummaryRouge`, optional
        The settings of the validation metric.
    """

    default_predictor = "extractive"

    reads_references = False
    """Only an oracle does. For any other system the predictor removes references and labels."""

    uses_query = False
    """If not, the summary of a record with a `query` has a warning."""

    def __init__(
        self,
        vocab: Vocabulary,
        budget: Optional[dict[str, Any]] = None,
        rouge: Optional[SummaryRouge] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        budget = {"max_sentences": 3} if budget is None else budget
        if unknown := sorted(budget.keys() - set(BUDGET_KEYS)):
            raise ConfigurationError(
                f"the model's budget has {unknown}; its keys are {BUDGET_KEYS}"
            )
        try:
            self.budget = Budget.from_record(budget)
        except InputError as error:
            raise ConfigurationError(f"in the model's budget, {error}") from None
        self._rouge = rouge or SummaryRouge()
        self._lead: LeadComparison | None = None

    def load_state_dict(self, *args: Any, **kwargs: Any) -> Any:
        """As torch's, but refuses the weights of a training that diverged."""
        keys = super().load_state_dict(*args, **kwargs)
        if problem := describe_bad_weights(self):
            raise ConfigurationError(f"{problem}; {_TRAIN_AGAIN}")
        return keys

    def compare_with_lead(self) -> None:
        """From now on, the metrics of a whole pass include Lead's on the same documents."""
        self._lead = LeadComparison(self._rouge)

    def check(self, document: Document) -> None:
        """Raise `InputError` for a document that this system cannot summarize."""

    def budget_for(self, document: Document) -> Budget:
        return document.budget or self.budget

    def empty_summary(self, document: Document) -> Summary:
        """The result for a document with no visible text, which `forward` is never given."""
        return Summary.of_empty(document)

    def select(self, selector: Selector, tokenized: TokenizedDocument, scores: Scores) -> Summary:
        """Run the selector, given scores for the sentences that were read."""
        document = tokenized.document
        _refuse_nan(document, scores.sentences, scores.sets.values())
        unread = len(document.spans) - len(scores.sentences)
        if unread:
            lowest = min(0.0, *scores.sentences)
            scores = replace(scores, sentences=[*scores.sentences, *[lowest] * unread])
        summary = selector.select(document, scores, self.budget_for(document))
        if unread:
            summary.warnings.append(f"the reader's limits left the last {unread} sentences unread")
        return summary

    def report(self, summaries: Sequence[Summary]) -> dict[str, Any]:
        """Score the summaries that have references, and return the outputs of `forward`."""
        for summary in summaries:
            document = summary.document
            scores = () if summary.scores is None else summary.scores
            _refuse_nan(document, scores, *summary.terms.values())
            if document.references:
                rouge = self._rouge(summary.lines, document.references)
                if self._lead is not None:
                    self._lead(summary, rouge, self.budget_for(document))
        return {"summaries": list(summaries)}

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        if self.training:
            return {}
        metrics = self._rouge.get_metric(reset)
        if reset and self._lead is not None:
            metrics.update(self._lead.finish_pass())
        return metrics


def _refuse_nan(document: Document, *scores: Iterable[float]) -> None:
    if any(any(map(math.isnan, values)) for values in scores):
        problem = f"the model's scores for document '{document.id}' are NaN"
        raise NotFiniteScores(f"{problem}; {_TRAIN_AGAIN}")
