"""The largest input that is read. *War and Peace* has about 3 million characters."""

MAX_DOCUMENT = 10_000_000
"""Characters in a document's text, or in a file that is one document."""

MAX_RECORD = 30_000_000
"""Characters in a record as it is stored: a line, a row, an array item or a `<DOC>` block."""


def too_large(what: str, limit: int) -> str:
    return f"{what} is over the limit of {limit:,} characters; divide it into smaller documents"
