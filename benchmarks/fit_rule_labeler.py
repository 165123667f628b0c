"""Fit the weights of the `rules` labeler, and measure how often it agrees with given labels.

    python benchmarks/fit_rule_labeler.py TRAINING [HELD_OUT...]

Each corpus needs references and a label for every sentence, as NeuralSum files have. The weights
are those of a logistic regression, and go into allennlp_extractive/data/labelers/rules.py. The
majority baseline gives every sentence the commoner label of TRAINING.
"""

import argparse

import numpy as np
from sklearn.linear_model import LogisticRegression

from allennlp_extractive.data.labelers.rules import RuleLabeler
from allennlp_extractive.reading.corpus import read_documents
from allennlp_extractive.reading.rule_labeler import WEIGHTS
from allennlp_extractive.text.document import Document


def given_labels(documents: list[Document]) -> np.ndarray:
    for document in documents:
        if document.labels is None:
            raise SystemExit(f"{document.origin} has no labels; give a corpus that has")
    return np.concatenate([document.labels for document in documents]) >= 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("training")
    parser.add_argument("held_out", nargs="*")
    args = parser.parse_args()
    corpora = {path: list(read_documents(path)) for path in (args.training, *args.held_out)}

    training = corpora[args.training]
    targets = given_labels(training)
    features = np.concatenate(list(map(RuleLabeler().features, training)))
    fitted = LogisticRegression().fit(features, targets)
    weights = dict(zip(WEIGHTS, fitted.coef_[0].round(2).tolist(), strict=True))
    threshold = round(-float(fitted.intercept_[0]), 2)
    print(f"WEIGHTS = {weights}\nTHRESHOLD = {threshold}")

    labeler, majority = RuleLabeler(weights, threshold), targets.mean() > 0.5
    for path, documents in corpora.items():
        given = given_labels(documents)
        ours = np.concatenate(list(map(labeler.label, documents))) == 1
        print(
            f"{path}: {len(documents)} documents, {len(given)} sentences; "
            f"agreement {np.mean(ours == given):.1%}, majority {np.mean(given == majority):.1%}; "
            f"positive: ours {ours.mean():.1%}, given {given.mean():.1%}"
        )


if __name__ == "__main__":
    main()
