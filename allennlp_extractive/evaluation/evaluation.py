"""Score systems document by document, then sum them up and compare them."""

import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from allennlp_extractive.evaluation.bootstrap import Bootstrap, Estimate
from allennlp_extractive.evaluation.keyword_statistics import KeywordStatistics, reference_keywords
from allennlp_extractive.evaluation.predictions import System
from allennlp_extractive.evaluation.references import Gold, first_few
from allennlp_extractive.text.budget import count_words
from allennlp_extractive.text.rouge.overlap import Score
from allennlp_extractive.text.rouge.scorer import RougeScorer

logger = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class SystemReport:
    """One system's results. ROUGE is in percent, and `measure` names its headline field."""

    system: System
    signature: str
    measure: str
    scores: list[dict[str, Score]]
    columns: tuple[str, ...]
    values: np.ndarray  # (documents, columns)
    means: dict[str, Estimate]
    baseline: str | None
    differences: dict[str, Estimate]

    def document_records(self) -> Iterator[dict[str, Any]]:
        """One record for each document, in the order of the references."""
        for prediction, scores, row in zip(
            self.system.predictions, self.scores, self.values.tolist(), strict=True
        ):
            values = (None if math.isnan(value) else value for value in row)
            yield {
                "file": self.system.name,
                "id": prediction.id,
                **dict(zip(self.columns, values, strict=True)),
                **by_measure([scores]),
                **({} if prediction.error is None else {"error": prediction.error}),
                "signature": self.signature,
            }


def by_measure(scores: Sequence[dict[str, Score]]) -> dict[str, dict[str, float]]:
    """The mean precision, recall and F1 of every metric, in percent."""
    return {
        measure: {
            metric: math.fsum(100 * getattr(one[metric], measure) for one in scores) / len(scores)
            for metric in scores[0]
        }
        for measure in Score._fields
    }


class Evaluation:
    """A corpus's references, and the settings under which every system is scored against them.

    # Parameters

    corpus : `Sequence[Gold]`
    scorer : `RougeScorer`
    bootstrap : `Bootstrap`
    splitter_name : `str`
        For the signature, since ROUGE-L depends on where sentences end.
    measure : `str`, optional
        The field of `Score` to report. The default is the protocol's own.
    keywords : `bool`, optional (default = `False`)
        Whether to add the `KeywordStatistics`.
    """

    def __init__(
        self,
        corpus: Sequence[Gold],
        *,
        scorer: RougeScorer,
        bootstrap: Bootstrap,
        splitter_name: str,
        measure: str | None = None,
        keywords: bool = False,
    ) -> None:
        self._corpus = corpus
        self._scorer = scorer
        self._bootstrap = bootstrap
        self._splitter_name = splitter_name
        self._measure = measure or scorer.protocol.measure
        sentences = [[line for lines in gold.references for line in lines] for gold in corpus]
        self._warn_of_dropped_text("the references", sentences)
        self._statistics = None
        if keywords:
            self._statistics = KeywordStatistics(line for lines in sentences for line in lines)
        self._keywords = [
            reference_keywords(gold.references if keywords else ()) for gold in corpus
        ]

    def report(self, system: System, *, baseline: SystemReport | None = None) -> SystemReport:
        """Score a system whose predictions are paired with the corpus, one for one."""
        summaries = [prediction.lines for prediction in system.predictions]
        self._warn_of_dropped_text(system.name, summaries)
        scores, rows = [], []
        for summary, gold, keywords in zip(summaries, self._corpus, self._keywords, strict=True):
            scores.append(self._scorer.score(summary, gold.references))
            rouge = {name: 100 * getattr(one, self._measure) for name, one in scores[-1].items()}
            rows.append(rouge | self._describe(summary, keywords))

        columns = tuple(rows[0])
        values = np.array([list(row.values()) for row in rows])
        differences = {}
        if baseline is not None:
            gains = self._bootstrap.differences(values, baseline.values)
            differences = dict(zip(columns, gains, strict=True))
        settings = [self._scorer.signature, f"measure:{self._measure}", system.signature]
        settings += [f"splitter:{self._splitter_name}"]
        settings += [self._statistics.signature] if self._statistics else []
        return SystemReport(
            system=system,
            signature="|".join([*settings, self._bootstrap.signature]),
            measure=self._measure,
            scores=scores,
            columns=columns,
            values=values,
            means=dict(zip(columns, self._bootstrap.means(values), strict=True)),
            baseline=baseline.system.name if baseline else None,
            differences=differences,
        )

    def describe_references(self) -> dict[str, float | None]:
        """The mean length and keyword statistics of the references themselves."""
        known: dict[str, list[float]] = {}
        for gold, keywords in zip(self._corpus, self._keywords, strict=True):
            for reference in gold.references:
                for name, value in self._describe(reference, keywords).items():
                    known.setdefault(name, []).extend(() if math.isnan(value) else (value,))
        return {name: float(np.mean(values)) if values else None for name, values in known.items()}

    def _describe(self, summary: Sequence[str], keywords: set[str]) -> dict[str, float]:
        length = {"words": float(sum(map(count_words, summary))), "sentences": float(len(summary))}
        return length | (self._statistics.measure(summary, keywords) if self._statistics else {})

    def _warn_of_dropped_text(self, name: str, texts: Sequence[Sequence[str]]) -> None:
        ids = [
            gold.id
            for gold, lines in zip(self._corpus, texts, strict=True)
            if self._scorer.drops_most_of(" ".join(lines))
        ]
        if ids:
            logger.warning(
                f"{name}: this dialect counts only ASCII words, and ignores most of the text for "
                f"{len(ids)} of {len(texts)} documents ({first_few(ids)}); use --dialect unicode"
            )
