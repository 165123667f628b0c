"""Lay out a study's results as tables, or as JSON."""

from itertools import combinations
from typing import Any

from allennlp_extractive.evaluation.score_table import STYLES
from allennlp_extractive.evaluation.study.analysis import Analysis, Anova


def study_record(analysis: Analysis) -> dict[str, Any]:
    """Every figure, unrounded."""
    rows = zip(analysis.systems, analysis.shares, analysis.mean_ranks, strict=True)
    return {
        "rankings": analysis.rankings,
        "documents": analysis.documents,
        "systems": {
            name: {"shares": shares.tolist(), "mean_rank": float(mean)}
            for name, shares, mean in rows
        },
        "one_way": _test_record(analysis, analysis.one_way),
        "by_document": _test_record(analysis, analysis.by_document),
    }


def _test_record(analysis: Analysis, anova: Anova | None) -> dict[str, Any] | None:
    if anova is None:
        return None
    return {
        "f": anova.f,
        "degrees_of_freedom": anova.degrees_of_freedom,
        "p_value": anova.p_value,
        "tukey": [
            {"systems": [analysis.systems[place] for place in pair], "p_value": p_value}
            for pair, p_value in anova.tukey.items()
        ],
    }


def study_tables(criterion: str, analysis: Analysis, *, style: str = "plain") -> str:
    """The paper's Table 2, then the pairs; in one of `STYLES`."""
    return f"{STYLES[style](*_ranks(criterion, analysis))}\n\n{STYLES[style](*_pairs(analysis))}"


def _ranks(criterion: str, analysis: Analysis) -> tuple[list[list[str]], list[str]]:
    rows = [["System", *(_ordinal(n + 1) for n in range(len(analysis.systems))), "Mean rank"]]
    for name, shares, mean in zip(
        analysis.systems, analysis.shares, analysis.mean_ranks, strict=True
    ):
        rows.append([name, *(f"{share:.2f}" for share in shares), f"{mean:.2f}"])
    return rows, [
        f"Share of each rank for {criterion}, in {analysis.rankings} ranking(s) of "
        f"{analysis.documents} document(s). Lower is better, and tied systems share their places.",
        f"One-way ANOVA: {_describe(analysis.one_way)}",
        f"ANOVA by document: {_describe(analysis.by_document)}",
    ]


def _pairs(analysis: Analysis) -> tuple[list[list[str]], list[str]]:
    names, means = analysis.systems, analysis.mean_ranks
    rows = [["System", "Against", "Ranks ahead", "p, one-way", "p, by document"]]
    for better, worse in combinations(sorted(range(len(names)), key=means.__getitem__), 2):
        pair = min(better, worse), max(better, worse)
        tests = (analysis.one_way, analysis.by_document)
        p_values = (_p(test.tukey[pair]) if test else "-" for test in tests)
        rows.append([names[better], names[worse], f"{means[worse] - means[better]:.2f}", *p_values])
    return rows, [
        "p is from Tukey's HSD. The one-way test takes a document's ratings as independent, and so "
        "finds too many differences: rely on the test by document."
    ]


def _describe(anova: Anova | None) -> str:
    if anova is None:
        return "none, since the rankings are too few or all the same."
    between, within = anova.degrees_of_freedom
    p = _p(anova.p_value)
    return f"F({between}, {within}) = {anova.f:.2f}, p{'=' * p[0].isdigit()}{p}."


def _p(value: float) -> str:
    return "<0.001" if value < 0.001 else f"{value:.3f}"


def _ordinal(number: int) -> str:
    last = 0 if 10 < number % 100 < 14 else number % 10
    return f"{number}{({1: 'st', 2: 'nd', 3: 'rd'}).get(last, 'th')}"
