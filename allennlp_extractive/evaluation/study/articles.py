"""Sample the documents of a study, each with every system's summary of it."""

import logging
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from allennlp_extractive.errors import InputError
from allennlp_extractive.evaluation.pairing import pair
from allennlp_extractive.evaluation.predictions import System
from allennlp_extractive.evaluation.references import gold_of
from allennlp_extractive.reading.records import Record, to_document
from allennlp_extractive.text.document import collapse_space
from allennlp_extractive.text.splitters import Splitter

logger = logging.getLogger(__name__)

REFERENCE = "Reference"


@dataclass(frozen=True)
class Article:
    """A document to read, and the sentences of each summary of it, by the system's name."""

    id: str | int
    text: str
    summaries: Mapping[str, tuple[str, ...]]


def sample_articles(
    records: Sequence[Record],
    systems: Sequence[tuple[str, System]],
    *,
    splitter: Splitter,
    count: int,
    seed: int,
    with_reference: bool = True,
    by_position: bool = False,
) -> list[Article]:
    """Draw `count` of the records, with the summaries of the named systems.

    A document on which a system failed may be drawn too: to skip it would favour that system.
    """
    _check_names([name for name, _ in systems] + [REFERENCE] * with_reference)
    corpus = [gold_of(record, splitter) for record in records]
    paired = {name: pair(system, corpus, by_position=by_position) for name, system in systems}
    if len(records) < count:
        logger.warning(f"there are only {len(records)} documents, so the study has them all")
    articles = []
    for index in sorted(random.Random(seed).sample(range(len(records)), min(count, len(records)))):
        document = to_document(records[index], splitter)
        if document.is_empty:
            raise InputError(f"{document.origin}: there is no text to show; give the whole corpus")
        lines = {name: system.predictions[index].lines for name, system in paired.items()}
        if with_reference:
            if not document.references:
                raise InputError(
                    f"{document.origin}: there is no reference; name its key with "
                    "--summary-column, or rank the systems alone with --no-reference"
                )
            lines[REFERENCE] = document.references[0]
        summaries = {name: tuple(map(collapse_space, some)) for name, some in lines.items()}
        articles.append(Article(document.id, document.text, summaries))
    for name in paired:
        if empty := sum(not article.summaries[name] for article in articles):
            logger.warning(
                f"{name}: {empty} of its {len(articles)} summaries are empty or errors, "
                "and are shown as empty"
            )
    return articles


def _check_names(names: Sequence[str]) -> None:
    if len(names) < 2:
        raise InputError("there is only one summary to rank; give another file of predictions")
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise InputError(f"{count} systems are called {name!r}; give each its own with --names")
