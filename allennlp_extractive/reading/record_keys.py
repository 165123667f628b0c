"""The keys of a record, and which of them holds the document."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from allennlp_extractive.errors import InputError, quoted
from allennlp_extractive.text.budget import LIMIT_KEYS

TEXT_KEYS = ("sentences", "text", "article", "document", "doc", "src", "source")
SUMMARY_KEYS = ("summary", "highlights", "abstract", "tgt", "target")

BODY_KEYS = ("content", "contents", "body", "story", "full_text", "maintext", "transcript")
"""Not read unless they are named, but likelier to hold the document than a short alias is."""

_ALIASES = TEXT_KEYS[2:]
_NEVER_THE_TEXT = frozenset(
    (
        *(*SUMMARY_KEYS, "references", "related", "id", "entity_names", "warnings", "labels"),
        *("title", "headline", "query", "question", "summaries"),
    )
)
_ALIKE = 0.8  # 'max_sents' is like 'max_sentences', and 'max_score' like none.
_LIKE_MANY_WORDS = ("ratio",)
_KEYS_LISTED = 30
_LONGEST_NAME = 100  # Characters in the name of a publisher or a file.
_SHORTEST_ARTICLE = 200
_ADDRESS = re.compile(r"(?:[a-z][a-z0-9+]*://|www\.)\S+", re.I)
_NUMBER = re.compile(r"\d[\d.,]*")
_SENTENCE_END = re.compile(r"""[.!?…]["'”’)]*(?:\s|$)|[。！？।؟]""")


def normal_key(key: object) -> str:
    """A key or column name as we spell it: `" Max Words"` is `max_words`."""
    return "_".join(str(key).lower().split())


def meant_key(key: str, known: Iterable[str]) -> str | None:
    """The one of `known` of which this key may be a misspelling."""
    alike = [other for other in known if other[:2] == key[:2] and other not in _LIKE_MANY_WORDS]
    matches = alike and get_close_matches(key[:_LONGEST_NAME], alike, 1, _ALIKE)
    return matches[0] if matches else None


def unknown_key(key: str, meant: str | None) -> str:
    """The warning for it."""
    return f"{key!r:.40} is unknown, and was not used" + f"; did you mean '{meant}'?" * bool(meant)


def list_keys(keys: Iterable[object], *, null: Iterable[object] = ()) -> str:
    """The keys as a message lists them."""
    marked = set(null)
    names = [quoted(key) + " (null)" * (key in marked) for key in keys]
    more = len(names) - _KEYS_LISTED
    return ", ".join(names[:_KEYS_LISTED]) + f" and {more} more" * (more > 0) or "none"


def is_prose(value: Any) -> bool:
    """Whether a value reads as a document, and not as a name, an address, a count or an object."""
    if isinstance(value, (list, tuple)):
        return bool(value) and isinstance(value[0], (str, list, tuple))
    if not isinstance(value, str) or _ADDRESS.fullmatch(value := value.strip()):
        return False
    if len(value) > _LONGEST_NAME:
        return True
    return not _is_name(value) and _SENTENCE_END.search(value) is not None


def _is_name(value: str) -> bool:
    """Such as "Reuters", "Acme Inc." or "CNN"."""
    is_capitalized = value.istitle() or (value.isupper() and " " not in value)
    return is_capitalized and len(_SENTENCE_END.findall(value)) < 2


def choose_text(
    fields: Mapping[str, Any], given: Mapping[str, Any]
) -> tuple[str | None, list[str]]:
    """The key of the document, or None if it is null; and any warnings.

    `fields` has our spelling of the keys and no nulls, and `given` is the record as it came.
    """
    keys = [key for key in TEXT_KEYS if key in fields]
    if keys[1:] and keys[0] == "sentences" and _is_empty_or_a_count(fields["sentences"]):
        del keys[0]
    if not keys:
        raise _no_text(given)
    key, value = keys[0], fields[keys[0]]
    if key == "text" or (key == "sentences" and not _is_empty_or_a_count(value)):
        return key, []
    if is_prose(value):
        return key, _doubts(key, fields)
    if value in ("", [], ()):
        if _body_key(fields):
            raise _no_text(given, f"'{key}' is empty")
        return key, []

    # From here on, the key holds what may be only a publisher, a file's name or a count.
    earlier = TEXT_KEYS[: TEXT_KEYS.index(key)]
    nulls = {normal_key(name) for name in given}.difference(fields)
    if later := next((other for other in keys[1:] if is_prose(fields[other])), None):
        return later, []
    if key in _ALIASES[1:] and nulls.intersection(earlier[1:]):
        return None, []
    is_address = isinstance(value, str) and _ADDRESS.fullmatch(value.strip())
    is_count = key == "sentences" and isinstance(value, str)
    if is_address or is_count or nulls.intersection(BODY_KEYS) or _has_rival(key, fields):
        raise _no_text(given, f"'{key}' holds only {quoted(value)}")
    if key in _ALIASES[1:] and isinstance(value, str) and _is_name(value):
        return key, [f"'{key}' was read as the text, but may be only a name; see --text-column"]
    return key, []


def _is_empty_or_a_count(value: Any) -> bool:
    if isinstance(value, str):
        return not value or _NUMBER.fullmatch(value.strip()) is not None
    return not value or isinstance(value, (int, float))


def _body_key(fields: Mapping[str, Any]) -> str | None:
    return next((key for key in BODY_KEYS if is_prose(fields.get(key))), None)


def _has_rival(key: str, fields: Mapping[str, Any]) -> bool:
    for other, value in fields.items():
        if other == key or normal_key(other) in _NEVER_THE_TEXT:
            continue
        first = value[0] if isinstance(value, (list, tuple)) and value else value
        if isinstance(first, Mapping):
            if any(normal_key(inner) in (*TEXT_KEYS, *BODY_KEYS) for inner in first):
                return True
        elif other in BODY_KEYS or (isinstance(first, str) and is_prose(first)):
            return True
    return False


def _doubts(key: str, fields: Mapping[str, Any]) -> list[str]:
    """An alias with a sentence or two may be a teaser or a credit, beside the real text."""
    if not isinstance(text := fields[key], str):
        return []
    for other, value in fields.items():
        if other == key or normal_key(other) in _NEVER_THE_TEXT:
            continue
        rival = _strings_in(value)
        is_beside_short = len(text) <= _SHORTEST_ARTICLE and is_prose(rival)
        is_longer = len(rival) > (1 if other in BODY_KEYS and is_beside_short else 2) * len(text)
        if is_longer and (other in BODY_KEYS or is_beside_short):
            return [
                f"the short '{key}' was read as the text; "
                f"if it is in {quoted(other)}, use --text-column"
            ]
    return []


def _strings_in(value: Any) -> str:
    """Its text, be that a string, a list of strings, or a record's."""
    if isinstance(value, Mapping):
        value = next((value[key] for key in (*TEXT_KEYS, *BODY_KEYS) if key in value), "")
    items = value if isinstance(value, (list, tuple)) else [value]
    return " ".join(item for item in items if isinstance(item, str))


def _no_text(given: Mapping[str, Any], cause: str = "") -> InputError:
    given = {k: v for k, v in given.items() if k not in LIMIT_KEYS}  # A flag may have added them.
    found = list_keys(given, null=(key for key, value in given.items() if value is None))
    return InputError(
        f"no text among the keys ({found}){cause and f', since {cause}'}; put the document under "
        "'text' or its sentences under 'sentences', or name its key with --text-column"
    )
