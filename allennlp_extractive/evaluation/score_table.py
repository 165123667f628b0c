"""Lay out the results of several systems as one table, or as JSON."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from allennlp_extractive.evaluation.bootstrap import Estimate
from allennlp_extractive.evaluation.evaluation import SystemReport, by_measure

Rows = list[list[str]]

# A column's heading, its decimal places, and whether it shows intervals and tests.
_COLUMNS = {
    "rouge1": ("ROUGE-1", 2, True),
    "rouge2": ("ROUGE-2", 2, True),
    "rougeL": ("ROUGE-L", 2, True),
    "rougeL_whole": ("ROUGE-L (whole text)", 2, True),
    "words": ("Words", 1, False),
    "sentences": ("Sentences", 1, False),
    "keyword_coverage": ("Keyword coverage", 1, True),
    "sentences_with_keyword": ("With a keyword", 1, False),
    "sentence_distance": ("Distance", 3, False),
}
_FEWEST_TRUSTED = 30  # Below about this many documents, percentile intervals are too narrow.
_LATEX_SPELLINGS = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


def score_records(
    reports: Sequence[SystemReport], references: Mapping[str, float | None]
) -> dict[str, dict[str, Any]]:
    """Every figure, unrounded, under its system's name."""
    records = {}
    for report in reports:
        record: dict[str, Any] = {name: estimate.mean for name, estimate in report.means.items()}
        record |= by_measure(report.scores)
        record |= {
            "intervals": {name: estimate.interval for name, estimate in report.means.items()},
            "documents": len(report.scores),
            "errors": report.system.errors,
            "empty": report.system.empty,
            "references": dict(references),
            "signature": report.signature,
        }
        if report.baseline is not None:
            record["baseline"] = report.baseline
            record["differences"] = {
                name: {"mean": gain.mean, "interval": gain.interval, "p_value": gain.p_value}
                for name, gain in report.differences.items()
            }
        records[report.system.name] = record
    return records


def score_table(
    reports: Sequence[SystemReport], references: Mapping[str, float | None], *, style: str = "plain"
) -> str:
    """A row for each system, its gains over the first beneath it, and notes; in one of `STYLES`."""
    columns = reports[0].columns
    rows = [["System", *(_COLUMNS[name][0] for name in columns)]]
    for report in reports:
        rows.append([report.system.name, *(_mean(name, report.means[name]) for name in columns)])
        if gains := report.differences:
            rows.append(["  against the first", *(_gain(name, gains[name]) for name in columns)])
    rows.append(["References", *(_mean(name, Estimate(references.get(name))) for name in columns)])
    return STYLES[style](rows, _notes(reports))


def _mean(column: str, estimate: Estimate) -> str:
    _, places, in_detail = _COLUMNS[column]
    if estimate.mean is None:
        return "-"
    cell = f"{estimate.mean:.{places}f}"
    if in_detail and estimate.interval:
        cell += " ({:.{places}f}, {:.{places}f})".format(*estimate.interval, places=places)
    return cell


def _gain(column: str, estimate: Estimate) -> str:
    _, places, in_detail = _COLUMNS[column]
    if estimate.mean is None:
        return "-"
    cell = f"{estimate.mean:+.{places}f}"
    if in_detail and (p_value := estimate.p_value) is not None:
        cell += " (p<0.001)" if p_value < 0.001 else f" (p={p_value:.3f})"
    return cell


def _notes(reports: Sequence[SystemReport]) -> list[str]:
    first = reports[0]
    documents = len(first.scores)
    notes = [
        f"{first.measure.capitalize()} over {documents:,} document{'s' * (documents != 1)}, with "
        "95% bootstrap intervals. ROUGE-L is summary-level."
    ]
    if len(reports) > 1:
        notes.append("p is from a two-sided paired bootstrap.")
    if documents < _FEWEST_TRUSTED:
        notes.append("With so few documents, the bootstrap understates the uncertainty.")
    if "sentence_distance" in first.columns:
        notes.append("Distance is the mean cosine distance of a summary's sentences, by tf-idf.")
    for system in (report.system for report in reports):
        if system.errors or system.empty:
            notes.append(
                f"{system.name}: scored 0 for error records ({system.errors}) "
                f"and empty summaries ({system.empty})."
            )
    if all(report.signature == first.signature for report in reports):
        return [*notes, f"Signature: {first.signature}"]
    return notes + [f"Signature of {report.system.name}: {report.signature}" for report in reports]


def _laid_out(rows: Rows, layout: str) -> list[str]:
    """The lines of a table whose first row is its heading. Every cell stays as it is spelt."""
    from tabulate import tabulate

    heading, *body = rows
    table = tabulate(body, heading, layout, disable_numparse=True, preserve_whitespace=True)
    return table.splitlines()


def _plain(rows: Rows, notes: Sequence[str]) -> str:
    return "\n".join([*_laid_out(rows, "plain"), "", *notes])


def _markdown(rows: Rows, notes: Sequence[str]) -> str:
    def escape(text: str) -> str:
        return re.sub(r"[\\`*_\[\]]|<(?!\d)", r"\\\g<0>", text.strip())

    cells = [[escape(cell).replace("|", r"\|") for cell in row] for row in rows]
    return "\n".join([*_laid_out(cells, "github"), "", *(f"- {escape(note)}" for note in notes)])


def _latex(rows: Rows, notes: Sequence[str]) -> str:
    """A bare `tabular`, which needs no package, with the notes as comments."""
    spellings = str.maketrans(_LATEX_SPELLINGS)
    cells = [[re.sub("^  ", r"\\quad ", cell.translate(spellings)) for cell in row] for row in rows]
    # After a line's `\\`, a name that begins with `[` or `*` would be read as an option.
    cells = [[re.sub(r"^[\[*]", r"{\g<0>}", name), *figures] for name, *figures in cells]
    _, *lines = _laid_out(cells, "latex_raw")  # Its own first line would not centre the figures.
    table = [rf"\begin{{tabular}}{{l{'c' * (len(rows[0]) - 1)}}}", *map(str.strip, lines)]
    return "\n".join([*table, *(f"% {note}" for note in notes)])


STYLES: dict[str, Callable[[Rows, Sequence[str]], str]] = {
    "plain": _plain,
    "markdown": _markdown,
    "latex": _latex,
}
