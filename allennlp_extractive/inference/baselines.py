"""The systems that have no weights."""

from collections.abc import Callable, Sequence

from allennlp_extractive.inference.scores import Scores
from allennlp_extractive.inference.selectors import Selector
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.inference.system import System
from allennlp_extractive.text.budget import Budget
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.lexrank import lexrank
from allennlp_extractive.text.splitters import Splitter


def lead(sentences: Sequence[str]) -> list[float]:
    """The earlier the better: 1, 1/2, 1/3 and so on."""
    return [1 / (index + 1) for index in range(len(sentences))]


BASELINES: dict[str, Callable[[Sequence[str]], list[float]]] = {"lead": lead, "lexrank": lexrank}


class Baseline(System):
    """One of the `BASELINES` and a selector."""

    def __init__(self, name: str, splitter: Splitter, selector: Selector, budget: Budget) -> None:
        self.splitter = splitter
        self._score, self._selector, self._budget = BASELINES[name], selector, budget

    def summarize(self, documents: Sequence[Document]) -> list[Summary]:
        return [
            self._selector.select(
                document, Scores(self._score(document.sentences)), document.budget or self._budget
            )
            for document in documents
        ]
