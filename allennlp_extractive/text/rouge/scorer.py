"""Score one summary against its references."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from allennlp_extractive import __version__
from allennlp_extractive.errors import InputError, quoted
from allennlp_extractive.text.rouge import overlap, tokens
from allennlp_extractive.text.rouge.overlap import CountedText, Overlap, Score
from allennlp_extractive.text.rouge.protocols import PROTOCOLS

_METRICS = {
    "rouge1": overlap.unigram_overlap,
    "rouge2": overlap.bigram_overlap,
    "rougeL": overlap.summary_lcs_overlap,
}


@dataclass(frozen=True)
class _Dialect:
    words: Callable[[str], list[str]]
    stem: Callable[[str], str]
    combine: Callable[[Sequence[Overlap]], Score]
    metrics: Mapping[str, Callable[[CountedText, CountedText], Overlap]]


DIALECTS = {
    "perl": _Dialect(tokens.ascii_words, tokens.stem, overlap.pooled_score, _METRICS),
    "rouge-score": _Dialect(
        tokens.rouge_score_words,
        tokens.rouge_score_stem,
        overlap.best_score,
        {**_METRICS, "rougeL_whole": overlap.whole_lcs_overlap},
    ),
    "unicode": _Dialect(tokens.unicode_words, tokens.stem, overlap.pooled_score, _METRICS),
}


class RougeScorer:
    """ROUGE-1, ROUGE-2 and summary-level ROUGE-L (Lin 2004).

    # Parameters

    protocol : `str`, optional (default = `"full"`)
        Or `"75-bytes"`, `"275-bytes"`, `"100-words"`, which cut summary and references.
    dialect : `str`, optional (default = `"perl"`)
        `"perl"` equals ROUGE-1.5.5. `"unicode"` is the same on ASCII, and also counts the words
        of other scripts. `"rouge-score"` equals that library: our `rougeL` is its `rougeLsum`,
        and its `rougeL` is a fourth score, `rougeL_whole`.
    stem : `bool`, optional (default = `True`)
        The script's `-m`, and rouge-score's `use_stemmer`.
    """

    def __init__(self, *, protocol: str = "full", dialect: str = "perl", stem: bool = True) -> None:
        for name, value, known in (
            ("protocol", protocol, PROTOCOLS),
            ("dialect", dialect, DIALECTS),
        ):
            if value not in known:
                raise InputError(f"{value!r} is not a ROUGE {name}; use {', '.join(known)}")
        if dialect == "rouge-score" and PROTOCOLS[protocol].is_limited:
            raise InputError(
                f"rouge-score has no length limits, so no scores under the protocol {protocol}; "
                "use the dialect perl, or the protocol full"
            )
        self.protocol = PROTOCOLS[protocol]
        self._dialect = DIALECTS[dialect]
        self._stem = stem
        self.metrics = tuple(self._dialect.metrics)
        self.signature = (
            f"protocol:{protocol}|dialect:{dialect}|stem:{'yes' if stem else 'no'}"
            f"|version:{__version__}"
        )

    def score(
        self, summary: Sequence[str], references: Sequence[Sequence[str]]
    ) -> dict[str, Score]:
        """Score a summary, given as its sentences, against references given the same way."""
        if not references:
            raise InputError("ROUGE needs a reference summary, and none was given")
        counted = self._count(summary)
        counted_references = [self._count(reference) for reference in references]
        return {
            name: self._dialect.combine([measure(counted, other) for other in counted_references])
            for name, measure in self._dialect.metrics.items()
        }

    def drops_most_of(self, text: str) -> bool:
        """Whether this dialect ignores more than half of the text's letters and digits."""
        if text.isascii():
            return False
        return 2 * sum(map(len, self._dialect.words(text))) < sum(map(str.isalnum, text))

    def _count(self, sentences: Sequence[str]) -> CountedText:
        if isinstance(sentences, str):
            # It would pass for a sequence of one-character sentences, and score nonsense.
            raise InputError(
                f"{quoted(sentences)} is a string; give the summary as a list of sentences, "
                "and the references as a list of such lists"
            )
        cut = self._tokenize(self.protocol.cut(sentences))
        if self.protocol.max_bytes is None:
            return CountedText(cut)
        return CountedText(cut, self._tokenize(self.protocol.cut_for_lcs(sentences)))

    def _tokenize(self, sentences: Sequence[str]) -> list[list[str]]:
        split = map(self._dialect.words, sentences)
        return [list(map(self._dialect.stem, words)) if self._stem else words for words in split]
