"""The ILP system, which compresses the sentences that it picks."""

from itertools import chain, islice
from typing import Any, Optional

from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model

from allennlp_extractive.classical.ilp.integer_program import Infeasible, Unsolved
from allennlp_extractive.classical.ilp.phrase_selection import PhraseSelection, ScoredPhrases
from allennlp_extractive.classical.ilp.salience import PhraseSalienceScorer, mean_salience
from allennlp_extractive.data.tokenized_document import TokenizedDocument
from allennlp_extractive.inference.selectors import shortfall
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.models.classical_extractor import ClassicalExtractor
from allennlp_extractive.models.scorers.scorer import Scorer
from allennlp_extractive.selection.selector import Scores, ranked_candidates
from allennlp_extractive.text.document import Document, Span


@Model.register("phrase_extractor")
class PhraseExtractor(ClassicalExtractor):
    """Selects salient phrases under length, coverage and grammar constraints.

    After Woodsend & Lapata (2010), on dependency parses alone. A budget of sentences only is
    filled; with a word or byte limit, the number of sentences is a ceiling. If the top words cannot
    be covered they are given up, and if the program still fails, the `selector` picks whole
    sentences. Either gives a warning.

    # Parameters

    vocab : `Vocabulary`
    scorer : `Scorer`
        Of the type `phrase_salience`.
    phrase_selection : `PhraseSelection`, optional
    """

    scorer: PhraseSalienceScorer

    def __init__(
        self,
        vocab: Vocabulary,
        scorer: Lazy[Scorer],
        phrase_selection: Optional[PhraseSelection] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, scorer, **kwargs)
        if not isinstance(self.scorer, PhraseSalienceScorer):
            raise ConfigurationError("'phrase_extractor' needs a scorer of type 'phrase_salience'")
        self._selection = phrase_selection or PhraseSelection()

    def empty_summary(self, document: Document) -> Summary:
        summary = super().empty_summary(document)
        summary.spans = []
        return summary

    def summarize(self, tokenized: TokenizedDocument) -> Summary:
        document = tokenized.document
        scored = self.scorer.score_phrases(document)
        scores = list(map(mean_salience, scored))
        greedy = self.select(self.selector, tokenized, Scores(scores))
        best = islice(ranked_candidates(document, scores), self._selection.max_candidates)
        candidates = {i: scored[i] for i in sorted({*dict(best), *greedy.selected})}
        try:
            summary = self._compress(document, candidates, self._top_terms(scored, candidates))
        except Unsolved as reason:
            greedy.warnings.append(f"{reason}, so the choice is greedy, of whole sentences")
            greedy.spans = [_span(document, i, document.spans[i]) for i in greedy.selected]
            return greedy
        summary.scores = scores
        return summary

    def _top_terms(
        self, scored: list[ScoredPhrases], candidates: dict[int, ScoredPhrases]
    ) -> list[str]:
        """The document's terms with the highest tf-idf, of those that a candidate has."""
        weights = self.scorer.tf_idf(chain.from_iterable(t for s in scored for t in s.terms))
        within_reach = set().union(*(terms for s in candidates.values() for terms in s.terms))
        ranked = sorted(within_reach, key=lambda term: (-weights[term], term))
        return ranked[: self._selection.covered_terms]

    def _compress(
        self, document: Document, candidates: dict[int, ScoredPhrases], terms: list[str]
    ) -> Summary:
        budget = self.budget_for(document).in_bytes(document.text)
        limit = budget.sentence_limit(len(document.spans))
        must_fill = limit is not None and budget.max_words is None and budget.max_bytes is None
        most = min(limit or len(candidates), len(candidates))
        bounds = (most if must_fill else 1, most)
        summary = Summary(document=document, lines=[])
        try:
            kept = self._selection.choose(candidates, budget, sentences=bounds, covering=terms)
        except Infeasible:
            kept = self._selection.choose(candidates, budget, sentences=bounds)
            summary.warnings.append("the budget has no room to cover the words of highest tf-idf")

        summary.spans = []
        for index, phrases in kept.items():
            line, spans = candidates[index].sentence.compress(phrases)
            if not line:
                raise Unsolved("the integer program kept only punctuation of a sentence")
            if line not in summary.lines:
                summary.lines.append(line)
                summary.selected.append(index)
                summary.spans += [_span(document, index, span) for span in spans]
        given = len(summary.lines)
        if given < len(kept):
            repeats = len(kept) - given
            summary.warnings.append(
                f"{repeats} sentences were skipped as redundant once compressed"
            )
        elif limit is not None and must_fill and given < limit:
            summary.warnings.append(shortfall(given, limit, len(document.spans), 0, []))
        return summary


def _span(document: Document, sentence: int, span: Span) -> dict[str, Any]:
    start, end = span
    return {"text": document.text[start:end], "start": start, "end": end, "sentence": sentence}
