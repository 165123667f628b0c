"""Read the answers that the pages saved, and put the systems' names back."""

import json
import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.evaluation.references import first_few
from allennlp_extractive.evaluation.study.key import Key, Task

logger = logging.getLogger(__name__)

_FIELDS = {"study": str, "page": str, "sitting": str, "saving": int, "ranks": list}
_ASK_AGAIN = "take the file out, or have the page answered again"


@dataclass(frozen=True)
class Ranking:
    """One person's order of one document's summaries, for one criterion. Lower is better."""

    document: int
    criterion: str
    ranks: Mapping[str, int]


def read_rankings(key: Key, files: Iterable[Path]) -> list[Ranking]:
    """Of the answers saved in one sitting, only the last count."""
    latest: dict[tuple[str, str], tuple[int, list[Ranking]]] = {}
    repeats = 0
    for file in files:
        try:
            answers = _parse(file.read_bytes())
            rankings = list(_rankings(key, answers))
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
        sitting = answers["page"], answers["sitting"]
        repeats += sitting in latest
        if sitting not in latest or latest[sitting][0] < answers["saving"]:
            latest[sitting] = answers["saving"], rankings
    if repeats:
        logger.warning(f"{repeats} file(s) are copies or were saved again, and are not counted")
    answered = Counter(page for page, _ in latest)
    if missing := [page for page in key.pages if page not in answered]:
        logger.warning(
            f"{len(missing)} of {len(key.pages)} pages have no answers ({first_few(missing)})"
        )
    if several := [page for page, count in answered.items() if count > 1]:
        logger.warning(
            f"{len(several)} page(s) were answered in several sittings ({first_few(several)}); "
            "each sitting counts as another person"
        )
    return [ranking for _, rankings in latest.values() for ranking in rankings]


def _parse(content: bytes) -> dict[str, Any]:
    try:
        answers = json.loads(content)
    except (ValueError, RecursionError):
        answers = None
    if not isinstance(answers, dict) or any(
        type(answers.get(name)) is not kind for name, kind in _FIELDS.items()
    ):
        raise InputError(f"this is not what one page saves, whole and unchanged; {_ASK_AGAIN}")
    return answers


def _rankings(key: Key, answers: dict[str, Any]) -> Iterator[Ranking]:
    if answers["study"] != key.study:
        raise InputError(
            f"these answers are for study {answers['study']!r}, and this is {key.study!r}; "
            "move the file to its own study's folder"
        )
    tasks = key.pages.get(answers["page"], [])
    if not tasks or len(tasks) != len(answers["ranks"]):
        raise InputError(
            f"the study has no page {answers['page']!r} with {len(answers['ranks'])} "
            f"document(s); {_ASK_AGAIN}"
        )
    for number, (task, given) in enumerate(zip(tasks, answers["ranks"], strict=True), start=1):
        for criterion in key.criteria:
            ranks: Any = given.get(criterion) if isinstance(given, dict) else None
            if not _ranks_each_summary(ranks, task):
                raise InputError(
                    f"document {number} has {ranks!r:.40} for {criterion}, and needs a rank from "
                    f"1 to {len(task.summaries)} for each summary; {_ASK_AGAIN}"
                )
            pairs = zip(task.summaries, ranks, strict=True)
            by_system = {system: rank for systems, rank in pairs for system in systems}
            yield Ranking(task.document, criterion, by_system)


def _ranks_each_summary(ranks: Any, task: Task) -> bool:
    count = len(task.summaries)
    if not isinstance(ranks, list) or len(ranks) != count:
        return False
    return all(type(rank) is int and 1 <= rank <= count for rank in ranks)
