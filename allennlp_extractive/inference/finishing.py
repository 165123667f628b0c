"""What is done to the summary of any system, whether or not it knows of the request."""

from allennlp_extractive.inference.result import Keyword
from allennlp_extractive.inference.summary import Summary

_IGNORES_QUERY = "this model cannot use a question, so 'query' was ignored; use the model general"


def finish(summary: Summary, *, uses_query: bool) -> None:
    document = summary.document
    if document.query and not uses_query:
        summary.warnings.append(_IGNORES_QUERY)
    if document.budget.max_characters or document.budget.max_tokens:
        _hold_to_budget(summary)
    if document.keywords:
        _add_key_phrases(summary)


def _hold_to_budget(summary: Summary) -> None:
    """Drop the lowest-scoring lines until the summary fits, measured as it is joined."""
    budget, lines, selected = summary.document.budget, summary.lines, summary.selected
    while len(lines) > 1 and not budget.fits(lines):
        worst = len(lines) - 1
        if summary.scores is not None and len(selected) == len(lines):
            scores = [summary.scores[index] for index in selected]
            worst = min(reversed(range(len(lines))), key=scores.__getitem__)
        if len(selected) == len(lines):
            dropped = selected.pop(worst)
            if summary.spans is not None:
                summary.spans = [span for span in summary.spans if span["sentence"] != dropped]
        del lines[worst]
    if lines and not budget.fits(lines) and not any("fits" in text for text in summary.warnings):
        summary.warnings.append("the summary is one sentence, which does not fit the budget")


def _add_key_phrases(summary: Summary) -> None:
    from allennlp_extractive.text.key_phrases import key_phrases  # Its pattern is slow to compile.

    document = summary.document
    found = key_phrases(document, document.keywords)
    summary.keywords = [Keyword(document.text[slice(*span)], *span, score) for span, score in found]
    if len(found) < document.keywords:
        summary.warnings.append(
            f"the document has only {len(found)} of the {document.keywords} key phrases asked for"
        )
