"""Lead's ROUGE on the documents that a model is validated on, at the same budget."""

import math
from collections import defaultdict
from collections.abc import Mapping

from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.selection.selector import Scores
from allennlp_extractive.selection.top_k import TopK
from allennlp_extractive.text.budget import Budget
from allennlp_extractive.training.rouge_metric import NAMES, SummaryRouge, gathered, pooled

_TERMS = 4 + len(NAMES)  # Documents, same summaries, gains, squared gains, and Lead's scores.


class LeadComparison:
    """Validation metrics, so that they follow the best epoch through checkpoints and processes.

    A document's *gain* is the mean of ROUGE-1 and ROUGE-2, the model's less Lead's.
    """

    def __init__(self, rouge: SummaryRouge) -> None:
        self._rouge = rouge
        self._selector = TopK(max_skips=0)  # As in lead.jsonnet.
        self._sums = [0.0] * _TERMS
        self._by_corpus: dict[tuple[str, str], float] = defaultdict(float)

    def __call__(self, summary: Summary, scores: Mapping[str, float], budget: Budget) -> None:
        """`scores` are the summary's. With no budget, Lead takes as many sentences as it has."""
        document = summary.document
        order = Scores(range(0, -len(document.spans), -1))
        budget = budget or Budget(max_sentences=max(1, len(summary.lines)))
        lines = self._selector.select(document, order, budget).lines
        is_same = lines == summary.lines
        lead = scores if is_same else self._rouge.score(lines, document.references)
        gain = sum(scores[name] - lead[name] for name in ("rouge1", "rouge2")) / 2
        terms = [1, is_same, gain, gain**2, *(lead[name] for name in NAMES)]
        self._sums = [total + term for total, term in zip(self._sums, terms, strict=True)]
        if corpus := document.corpus:
            self._by_corpus[corpus, "documents"] += 1
            for name in NAMES:
                self._by_corpus[corpus, name] += scores[name]
                self._by_corpus[corpus, f"lead_{name}"] += lead[name]

    def finish_pass(self) -> dict[str, float]:
        """Return the metrics of all processes, and start again."""
        count, same, gains, squares, *lead = pooled(self._sums)
        self._sums = [0.0] * _TERMS
        corpora = self._finish_corpora()
        if not count:
            return {}
        variance = max(0.0, squares - gains**2 / count) / max(1, count - 1)
        return {
            **{f"lead_{name}": total / count for name, total in zip(NAMES, lead, strict=True)},
            "same_as_lead": same / count,
            "gain_standard_error": math.sqrt(variance / count),
            "documents": count,
            **corpora,
        }

    def _finish_corpora(self) -> dict[str, float]:
        """For a mix, such as `rouge1/papers`, `lead_rouge1/papers` and `documents/papers`."""
        sums: dict[tuple[str, str], float] = defaultdict(float)
        for part in gathered(self._by_corpus):
            for key, total in part.items():
                sums[key] += total
        self._by_corpus = defaultdict(float)
        return {
            f"{name}/{corpus}": total / (1 if name == "documents" else sums[corpus, "documents"])
            for (corpus, name), total in sums.items()
        }
