"""The largest input that is read, and that a model is given. See docs/limits.md.

*War and Peace* has about 3 million characters, in well under a million tokens.
"""

import re
from collections.abc import Sequence
from itertools import islice

from allennlp_extractive.errors import InputError

MAX_DOCUMENT = 10_000_000
"""Characters in a document's text, or in a file that is one document."""

MAX_RECORD = 30_000_000
"""Characters in a record as it is stored: a line, a row, an array item or a `<DOC>` block."""

MAX_FILE = 250_000_000
"""Bytes in a file that is held in memory with its pictures: a PDF, a Word file or a web page."""

MAX_TAGS = 500_000
"""Opening tags in a web page. Finding the article takes memory for each, and time beyond that."""

MAX_TOKENS = 2_000_000
"""In a document. A model's memory follows its tokens, and a token may be a single character."""

MAX_SERVED_TOKENS = 1_000_000
"""The server's default, which is lower because whoever can reach it chooses the input."""

MAX_SENTENCES = 250_000
"""In a document; and its lines, since splitting spends memory on each."""

MAX_SENTENCE_TOKENS = 20_000
"""Scoring sets of sentences takes memory for each set and each n-gram of its sentences."""

# Thai, Lao, Myanmar, Khmer, kana and Han, in which a tokenizer or ROUGE counts each character.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\uff66-\uff9f\U00020000-\U0003ffff"
)
_TOKEN = re.compile(rf"[^\W_{_UNSPACED}]+|\S")
_LINE = re.compile(r"\S[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*")
_OPENING_TAG = re.compile("<[A-Za-z]")
_DIVIDE = "divide it into smaller documents"


def too_large(what: str, limit: int) -> str:
    return f"{what} is over the limit of {limit:,} characters; {_DIVIDE}"


def check_size(
    text: str,
    spans: Sequence[tuple[int, int]] | None = None,
    *,
    max_tokens: int | None = None,
    what: str = "the text",
) -> None:
    """Raise an `InputError` if a text is too large to work on. It takes no memory to tell.

    Give the `spans` of its sentences once they are known. Before that, its lines are counted.
    """
    max_tokens = max_tokens or MAX_TOKENS
    if _has_more(_TOKEN, max_tokens, text, 0, len(text)):
        raise InputError(
            f"{what} is over the limit of {max_tokens:,} tokens (words, punctuation marks, and "
            f"characters of scripts such as Chinese); {_DIVIDE}"
        )
    if spans is None:
        if _has_more(_LINE, MAX_SENTENCES, text, 0, len(text)):
            raise InputError(f"{what} is over the limit of {MAX_SENTENCES:,} lines; {_DIVIDE}")
        return
    if len(spans) > MAX_SENTENCES:
        raise InputError(f"{what} is over the limit of {MAX_SENTENCES:,} sentences; {_DIVIDE}")
    for number, (start, end) in enumerate(spans, start=1):
        if _has_more(_TOKEN, MAX_SENTENCE_TOKENS, text, start, end):
            raise InputError(
                f"sentence {number} of {what} is over the limit of {MAX_SENTENCE_TOKENS:,} tokens; "
                "divide it, or give the document as one string for the 'rules' splitter"
            )


def check_items(count: int, *, what: str) -> None:
    """A list's blank items cost memory too, though they are no lines."""
    if count > MAX_SENTENCES:
        raise InputError(f"{what} is over the limit of {MAX_SENTENCES:,} items; {_DIVIDE}")


def check_tags(markup: str) -> None:
    if _has_more(_OPENING_TAG, MAX_TAGS, markup, 0, len(markup)):
        raise InputError(
            f"the page is over the limit of {MAX_TAGS:,} tags; divide it, or save it as text"
        )


def _has_more(pattern: re.Pattern[str], limit: int, text: str, start: int, end: int) -> bool:
    return end - start > limit and any(islice(pattern.finditer(text, start, end), limit, None))
