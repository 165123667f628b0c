"""Hold a generated summary to its budget."""

from collections.abc import Sequence

from allennlp_extractive.text.budget import Budget


def cut_to_budget(lines: Sequence[str], budget: Budget) -> tuple[list[str], list[str]]:
    """The longest start of the lines, in whole words, that fits; and the warnings.

    The first word stays even if it does not fit. The search holds the number of sentences.
    """
    if budget.fits(lines):
        return list(lines), []
    kept: list[str] = []
    for line in lines:
        words = line.split()
        while words and not budget.fits([*kept, " ".join(words)]):
            words.pop()
        if words:
            kept.append(" ".join(words))
        if kept[-1:] != [line]:
            break
    if not kept:
        return lines[0].split()[:1], ["no word fits the budget, so the first one is given whole"]
    if kept[-1] in kept[:-1]:  # The cut has made it a repeat.
        kept.pop()
    return kept, ["the summary was cut to fit the word or byte budget"]
