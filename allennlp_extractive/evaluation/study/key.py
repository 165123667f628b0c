"""Who sees what: the study's pages, and the systems behind each summary on them."""

import hashlib
import json
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from allennlp_extractive.errors import InputError
from allennlp_extractive.evaluation.study.articles import Article

FORMAT = 1

TOGETHER = ("informativeness and fluency",)
"""The criteria of the paper, which asks for one ranking."""

SEPARATE = ("informativeness", "fluency")


@dataclass(frozen=True)
class Task:
    """One document on a page.

    # Parameters

    document : `int`
        Its place among the study's documents, whose ids need not differ.
    summaries : `list[list[str]]`
        For each summary, in the page's order, the systems that wrote it.
    """

    document: int
    summaries: list[list[str]]


@dataclass(frozen=True)
class Key:
    """What the raters must not see. Only `study` is on the pages, to tell studies apart."""

    study: str
    systems: list[str]
    criteria: list[str]
    documents: list[str | int]
    pages: dict[str, list[Task]]

    @classmethod
    def draw(
        cls,
        articles: Sequence[Article],
        *,
        criteria: Sequence[str],
        rounds: int,
        per_page: int,
        seed: int,
    ) -> "Key":
        """Each round has each article once. Every task has its own order of summaries."""
        chance = random.Random(seed)
        pages = {}
        for round_number in range(1, rounds + 1):
            order = chance.sample(range(len(articles)), len(articles))
            for number, start in enumerate(range(0, len(order), per_page), start=1):
                pages[f"{round_number}-{number:02}"] = [
                    Task(index, _shuffled_summaries(articles[index], chance))
                    for index in order[start : start + per_page]
                ]
        ids = [article.id for article in articles]
        key = cls("", list(articles[0].summaries), list(criteria), ids, pages)
        content = json.dumps([asdict(key), *map(asdict, articles)])
        return replace(key, study=hashlib.sha256(content.encode()).hexdigest()[:8])

    def dumps(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1) + "\n"

    @classmethod
    def read(cls, path: Path) -> "Key":
        try:
            fields = json.loads(path.read_bytes())
            if fields.pop("format") != FORMAT:
                raise InputError(f"{path} is from a later version; upgrade allennlp-extractive")
            pages = fields.pop("pages").items()
            return cls(**fields, pages={name: [Task(**t) for t in tasks] for name, tasks in pages})
        except InputError:
            raise
        except (FileNotFoundError, NotADirectoryError):
            raise InputError(f"there is no {path}; give a folder that `study pages` made") from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise InputError(
                f"{path} is damaged; restore it, or run the same `study pages` into a new folder"
            ) from None


def _shuffled_summaries(article: Article, chance: random.Random) -> list[list[str]]:
    """A summary that several systems wrote is shown once, so that they tie."""
    writers: dict[str, list[str]] = defaultdict(list)
    for system, lines in article.summaries.items():
        writers[" ".join(lines)].append(system)
    return chance.sample(list(writers.values()), len(writers))
