"""How often each of the study's ANOVAs finds an effect in synthetic rankings of equal systems.

Each summary has a quality, drawn from one normal distribution whatever its system. A rater sees
that with noise of their own. The sizes are the paper's.
"""

import numpy as np

from allennlp_extractive.evaluation.study.analysis import analyse
from allennlp_extractive.evaluation.study.answers import Ranking

SYSTEMS, DOCUMENTS, RATERS, STUDIES = "ABCDEF", 20, 5, 500


def false_alarms(agreement, chance):
    """`agreement` is the share of a judgment's variance that comes from the summary."""
    quality = chance.normal(size=(DOCUMENTS, 1, len(SYSTEMS))) * agreement**0.5
    seen = quality + chance.normal(size=(DOCUMENTS, RATERS, len(SYSTEMS))) * (1 - agreement) ** 0.5
    rankings = [
        Ranking(document, "", dict(zip(SYSTEMS, ranks, strict=True)))
        for document, raters in enumerate(seen.argsort().argsort() + 1)
        for ranks in raters
    ]
    analysis = analyse(rankings, SYSTEMS)
    return analysis.one_way.p_value < 0.05, analysis.by_document.p_value < 0.05


if __name__ == "__main__":
    chance = np.random.default_rng(0)
    for agreement in (0, 0.5):
        one_way, by_document = np.mean([false_alarms(agreement, chance) for _ in range(STUDIES)], 0)
        print(f"agreement {agreement}: one-way {one_way:.1%}, by document {by_document:.1%}")
