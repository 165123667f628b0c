"""Show why sentences were chosen, as HTML that loads nothing from elsewhere."""

import base64
import hashlib
import html
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.records import LABEL_KEYS, Record, to_document, without_keys
from allennlp_extractive.reports.labels import anchor, direction, place
from allennlp_extractive.text.splitters import Splitter

if TYPE_CHECKING:
    from jinja2 import Environment, Template

_DARKEST = 9
"""The style sheet has a class for each shade from 0 to this."""

_TALLEST_FRAME = 600

PAGE_END = "</main>\n</body>\n</html>\n"

IndexEntry = tuple[str, str | int]
"""A document's anchor and its id."""


@dataclass(frozen=True)
class _Piece:
    """A run of a sentence that is marked in one way."""

    text: str
    keyword_score: float | None
    is_kept: bool


def page_start(
    *, with_form: bool = False, models: Sequence[str] = (), in_frame: bool = False
) -> str:
    """What comes before the documents. The server's page has a form, and the script for it."""
    style, script = _asset("heat_map.css"), _asset("form.js")
    base = "about:" if in_frame else "'none'"  # Else a frame's links lead to the page around it.
    # Should a document's text ever pass for markup, the browser would still run none of it.
    policy = f"default-src 'none'; base-uri {base}; img-src data:; style-src {_hash(style)}"
    if with_form:
        policy += f"; script-src {_hash(script)}; connect-src 'self'; form-action 'none'"
    return _template("page_start.html").render(
        policy=policy,
        style=style,
        script=script,
        with_form=with_form,
        models=models,
        in_frame=in_frame,
    )


def heat_map(record: Record, result: Mapping[str, Any], splitter: Splitter) -> str:
    """The `<article>` for an input record and its output. The splitter is for the references."""
    if "error" in result:
        return _article(result, anchor(record))
    return _article(result, anchor(record), *_references(record, splitter))


def index_entry(record: Record) -> IndexEntry:
    return anchor(record), record.id


def index(entries: Sequence[IndexEntry], *, is_whole_page: bool = False) -> str:
    """What comes after the documents, if there are several: a link to each."""
    if len(entries) < 2:
        return ""
    return _template("index.html").render(entries=entries, is_whole_page=is_whole_page) + "\n"


def notebook_frame(result: Mapping[str, Any]) -> str:
    """An output record as a frame, whose style and a notebook's cannot touch each other."""
    page = page_start(in_frame=True) + _article(result, "d") + PAGE_END
    height = min(_TALLEST_FRAME, 200 + 50 * len(result.get("sentences", ())))
    return (
        f'<iframe title="Heat map" sandbox="" width="100%" height="{height}" '
        f'style="border: 0" srcdoc="{html.escape(page)}"></iframe>'
    )


def _article(
    result: Mapping[str, Any],
    anchor: str,
    references: Sequence[Sequence[str]] = (),
    warnings: Sequence[str] = (),
) -> str:
    if "error" in result:
        return _template("error.html").render(result, anchor=anchor)
    scores = [s["score"] for s in result["sentences"] if math.isfinite(s.get("score", math.nan))]
    scale = (min(scores), max(scores)) if scores else None
    rows = list(_rows(result, scale or (0.0, 0.0)))
    lines, chosen = result["summary"].splitlines(), [rows[i] for i in result["selected"]]
    linked = chosen if len(chosen) == len(lines) else []  # A word-level system chooses none.
    return _template("document.html").render(
        id=result["id"],
        anchor=anchor,
        rows=rows,
        scale=scale,
        shades=range(_DARKEST + 1),
        chosen=len(chosen),
        linked={row["number"] for row in linked},
        has_keywords=bool(result.get("keywords")),
        has_phrases=bool(result.get("spans")),
        has_terms=any(row["terms"] for row in rows),
        summary=list(zip_longest(lines, linked)),
        references=references,
        warnings=[*result.get("warnings", []), *warnings],
    )


def _rows(result: Mapping[str, Any], scale: tuple[float, float]) -> Iterator[dict[str, Any]]:
    sentences, selected = result["sentences"], set(result["selected"])
    keywords = _by_sentence(result.get("keywords", []), sentences)
    phrases = _by_sentence(result.get("spans", []), sentences)
    places = list(map(place, sentences))
    for index, sentence in enumerate(sentences):
        yield {
            "number": index + 1,
            "place": places[index],
            "label": "" if index and places[index] == places[index - 1] else places[index],
            "direction": direction(sentence["text"]),
            "pieces": list(_pieces(sentence, keywords[index], phrases[index])),
            "score": sentence.get("score"),
            "shade": _shade(sentence.get("score", math.nan), *scale),
            "terms": sentence.get("terms", {}),
            "is_chosen": index in selected,
        }


def _references(record: Record, splitter: Splitter) -> tuple[Sequence[Sequence[str]], list[str]]:
    """The references, or a warning. The prediction did not need them, so they may be malformed."""
    try:
        return to_document(without_keys(record, LABEL_KEYS), splitter).references, []
    except InputError as error:
        return (), [f"the reference is not shown: {error}"]


def _shade(score: float, lowest: float, highest: float) -> int:
    if highest <= lowest or not math.isfinite(score):
        return 0
    return round(_DARKEST * (score - lowest) / (highest - lowest))


def _by_sentence(marks: Sequence[Any], sentences: Sequence[Any]) -> list[list[Any]]:
    """For each sentence, the marks that start in it."""
    waiting: dict[Any, list[Any]] = defaultdict(list)  # In a cluster, each document has its own.
    for mark in sorted(marks, key=lambda mark: -mark["start"]):
        waiting[mark.get("document")].append(mark)
    groups: list[list[Any]] = [[] for _ in sentences]
    for group, sentence in zip(groups, sentences, strict=True):
        own = waiting.get(sentence.get("document"), waiting[None])
        while own and own[-1]["start"] < sentence["end"]:
            group.append(own.pop())
    return groups


def _pieces(sentence: Any, keywords: Sequence[Any], phrases: Sequence[Any]) -> Iterator[_Piece]:
    first, last = sentence["start"], sentence["end"]
    edges = {mark[edge] for mark in (*keywords, *phrases) for edge in ("start", "end")}
    cuts = [first, *sorted(edge for edge in edges if first < edge < last), last]
    for start, end in pairwise(cuts):
        scores = [word["score"] for word in keywords if word["start"] <= start < word["end"]]
        yield _Piece(
            sentence["text"][start - first : end - first],
            max(scores, default=None),
            any(phrase["start"] <= start < phrase["end"] for phrase in phrases),
        )


@cache
def _environment() -> "Environment":
    import jinja2  # It takes a tenth of the time of a whole `summarize`.

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("allennlp_extractive.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["direction"] = direction
    return environment


@cache
def _template(name: str) -> "Template":
    return _environment().get_template(name)


def _asset(name: str) -> str:
    return (Path(__file__).parent / "templates" / name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
