"""The conventions of well-known corpora, which say the same as our keys in another way."""

import re
from collections.abc import Mapping
from typing import Any

from allennlp_extractive.reading.record_keys import SUMMARY_KEYS, TEXT_KEYS, normal_key
from allennlp_extractive.text.document import Span

MULTI_NEWS_MARK = re.compile(r"NEWLINE_CHAR|story_separator_special_tag|(?<!\S)\|{5}(?!\S)")
"""What Multi-News (Fabbri et al. 2019) puts for a line break, and between two articles."""

_MULTI_NEWS_SIGNS = ("|||||", "story_separator_special_tag", "NEWLINE_CHAR")
_SENTENCE_TAG = re.compile(r"</?[sSt]>")
_INNER_SENTENCE_END = re.compile(r"[a-z]{3}[.!?] [A-Z]")


def with_our_keys(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """A record of PubMed or arXiv (Cohan et al. 2018), or of SummaRuNNer's data, as one of ours."""
    added: dict[str, Any] = {}
    if "article_text" in fields:
        if all(key not in fields for key in TEXT_KEYS):
            added["text"] = fields["article_text"]
            if fields.get("id") is None and "article_id" in fields:
                added["id"] = fields["article_id"]
        summary = fields.get("abstract_text")
    elif all(isinstance(fields.get(key), str) for key in ("doc", "labels")):
        if not re.fullmatch(r"\d(?:\r?\n\d)*", fields["labels"].strip()):
            return fields
        added["doc"], labels = _lines(fields["doc"]), _lines(fields["labels"].strip())
        if len(labels) == 1 and "summaries" not in fields:
            return fields  # A class in some other task.
        added["labels"] = list(map(int, labels))
        summary = fields.get("summaries")
        summary = _lines(summary) if isinstance(summary, str) else None
    else:
        return fields
    if summary is not None and all(key not in fields for key in SUMMARY_KEYS):
        added["summary"] = summary
    return {**fields, **added}


def stored_by_columns(fields: Mapping[str, Any]) -> str | None:
    """The problem, if this is a whole table and its texts would pass for one text's sentences."""
    held = {normal_key(k): v for k, v in fields.items() if isinstance(v, (list, tuple, dict)) and v}
    key = next((key for key in (*TEXT_KEYS[1:], *SUMMARY_KEYS) if key in held), None)
    if key is None or "sentences" in held:
        return None
    texts = held[key]
    if isinstance(texts, dict):
        is_table = key in TEXT_KEYS and len(held) == len(fields) and next(iter(texts)) == "0"
    else:
        alike = [
            other for other in held if _is_list(held[other]) and len(held[other]) == len(texts)
        ]
        is_table = "id" in alike or (
            len(alike) == len(fields) and len(texts) > 1 and not {"title", "url"}.isdisjoint(alike)
        )
    if not is_table:
        return None
    return (
        f"this is a table stored by columns, with {len(texts)} value(s) under each key; give one "
        "object for each document, as pandas writes with orient='records'"
    )


def may_be_columns(fields: Mapping[str, Any]) -> bool:
    """Whether this is texts and as many summaries, which only an `id` would show to be a table."""
    columns = list(fields.values())
    if len(columns) < 2 or not all(
        _is_list(one) and len(one) == len(columns[0]) for one in columns
    ):
        return False
    texts = next((fields[key] for key in TEXT_KEYS[1:] if key in fields), ())
    return len(texts) > 1 and all(
        isinstance(text, str) and _INNER_SENTENCE_END.search(text) for text in texts
    )


def separators(text: str) -> list[Span]:
    """Where a Multi-News text has its marks. A lone `NEWLINE_CHAR` may be a word of the text."""
    if not any(sign in text for sign in _MULTI_NEWS_SIGNS):
        return []
    marks = list(MULTI_NEWS_MARK.finditer(text))
    if len(marks) == 1 and marks[0][0] == "NEWLINE_CHAR":
        return []
    return [mark.span() for mark in marks]


def without_sentence_tags(line: str) -> list[str]:
    """The sentences of `<S> One. </S> <S> Two. </S>`. Any other line is returned whole."""
    bare = line.strip()
    if not (_SENTENCE_TAG.match(bare) and _SENTENCE_TAG.fullmatch(bare[-4:])):
        return [line]
    return [part.strip() for part in _SENTENCE_TAG.split(bare) if part.strip()]


def _is_list(value: Any) -> bool:
    return isinstance(value, (list, tuple))


def _lines(text: str) -> list[str]:
    return re.split(r"\r?\n", text.rstrip("\r\n"))
