"""Find the articles in DUC's SGML, and the story in each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.formats._sgml import Piece, pieces, resolve
from allennlp_extractive.reading.sources import Source
from allennlp_extractive.text.document import collapse_space

# Two of the newspapers keep the opening paragraph outside TEXT.
_BODY = ("TEXT", "LP", "LEADPARA")
# Any other tag stands around what is not the story, such as a headline.
_WITHIN_BODY = (
    "P",
    "S",
    "F",
    "H3",
    "H4",
    "H5",
    "TI",
    "TABLE",
    "TABLEROW",
    "TABLECELL",
    "ANNOTATION",
)

# The San Jose Mercury ends a paragraph with a semicolon and a run of spaces. In a copy that has
# lost those runs, only the full stop before the semicolon shows it.
_SPACED_SEMICOLON = re.compile(r";(?=[ \t]{2})")
_AFTER_STOP = r"""(?:(?<=[.!?])|(?<=[.!?]["')])|(?<=[.!?]["']["'])) ?;"""
_SEMICOLON_AT_LINE_END = re.compile(_AFTER_STOP + r"(?= ?$)", re.M)
_SEMICOLON_AFTER_STOP = re.compile(_AFTER_STOP + r"(?!\s?[a-z])")


@dataclass
class _Sentence:
    in_body: bool
    parts: list[str] = field(default_factory=list)


class Article:
    """Gathers the pieces of one document."""

    def __init__(self, line: int, *, name: str = "", has_block: bool) -> None:
        self.line, self.name, self.has_block = line, name, has_block
        self.closed = not has_block
        self.in_body = False
        self._body: list[str] = []
        self._sentences: list[_Sentence] = []
        # What has come since the last tag of the structure, if that did not open the body.
        self._loose_text: list[str] = []
        self._loose_sentences: list[_Sentence] = []
        self._has_body = self._in_name = self._in_sentence = False
        self._length = 0

    def add(self, piece: Piece) -> None:
        self._length += len(piece.content) + 1
        if self._length > limits.MAX_RECORD:
            return
        tag, opens = piece.tag.lstrip("/"), not piece.tag.startswith("/")
        text = self._body if self.in_body else self._loose_text
        if tag in _BODY:
            if not opens:  # Copies that were cut from larger files have lost the opening tag.
                self._body += self._loose_text
                for sentence in self._loose_sentences:
                    sentence.in_body = True
            self._has_body, self.in_body = True, opens
            self._body.append("\n\n")
        elif tag == "P":
            text.append("\n\n")
        elif tag == "DOCNO":
            self._in_name = opens
        elif tag == "S":
            self._in_sentence = opens
            if opens:
                self.name = self.name or piece.attribute("DOCID")
                self._sentences.append(_Sentence(self.in_body))
                self._loose_sentences.append(self._sentences[-1])
        elif not tag and self._in_name:
            self.name += piece.content
        elif not tag and self._in_sentence:
            self._sentences[-1].parts.append(piece.content)
        elif not tag:
            text.append(piece.content)
        ends_a_field = tag.isalnum() and not opens and tag not in _WITHIN_BODY
        if tag in _BODY or (ends_a_field and not self._in_sentence):
            self._loose_text, self._loose_sentences = [], []

    def problem(self) -> str | None:
        if self._length > limits.MAX_RECORD:
            return limits.too_large("the <DOC>", limits.MAX_RECORD)
        if not self.closed:
            return "the <DOC> is not closed; add </DOC>, or copy the file again if it is cut short"
        if not self._has_body and not self._sentences:
            return "the <DOC> has no <TEXT>; put the article between <TEXT> and </TEXT>"
        return None

    def fields(self) -> dict[str, Any]:
        name = self.name.strip()
        repair = _mercury_paragraphs if name.upper().startswith("SJMN") else str
        # The headline and byline are marked as sentences too, outside the body.
        story = [sentence for sentence in self._sentences if sentence.in_body]
        if not story and not (self._has_body and self.has_block):
            story = self._sentences
        if story:
            given = ["".join(sentence.parts) for sentence in story]
            # A "sentence" that was only a code or a separator is none.
            pairs = ((raw, collapse_space(repair(resolve(raw)))) for raw in given)
            return {
                "id": name,
                "sentences": [text for raw, text in pairs if text or not raw.strip()],
            }
        body = repair(resolve(re.sub(r"\r\n?", "\n", "".join(self._body))))
        blocks = re.split(r"\n[ \t]*\n", body)
        paragraphs = (collapse_space(part) for block in blocks for part in _paragraphs(block))
        return {"id": name, "text": "\n\n".join(filter(None, paragraphs))}


def _mercury_paragraphs(text: str) -> str:
    """The text with a blank line for each semicolon that separates paragraphs."""
    text = text.strip().removeprefix(";")
    if _SPACED_SEMICOLON.search(text):
        return _SEMICOLON_AT_LINE_END.sub("\n\n", _SPACED_SEMICOLON.sub("\n\n", text))
    return _SEMICOLON_AFTER_STOP.sub("\n\n", text)


def _paragraphs(block: str) -> list[str]:
    """Newswire starts a paragraph by indenting it, which says nothing if every line is indented."""
    block = block.strip()
    return re.split(r"\n(?=[ \t]{2})", block) if re.search(r"\n\S", block) else [block]


def articles(source: Source) -> Iterator[Article]:
    """Each `<DOC>` block, and outside those, each run of sentences with one `docid`."""
    article: Article | None = None
    opening: Piece | None = None  # A <TEXT> outside any <DOC>, which bare sentences may follow.
    for piece in pieces(source):
        name = piece.attribute("DOCID") if piece.tag == "S" else ""
        is_bare = name and (article is None or not (article.has_block or article.name == name))
        if opening and not is_bare and piece.tag != "P" and (piece.tag or piece.content.strip()):
            raise _outside(opening)
        if piece.tag == "DOC" or is_bare:
            in_body = bool(is_bare and (opening or (article and article.in_body)))
            if article is not None:
                yield article
            article, opening = Article(piece.line, name=name, has_block=not is_bare), None
            article.in_body = in_body
        if article is not None and piece.tag == "/DOC":
            article.closed = True
            yield article
            article = None
        elif article is not None:
            article.add(piece)
        elif piece.tag == "TEXT":
            opening = piece
        elif piece.tag == "DOCNO":
            raise _outside(piece)
    if opening:
        raise _outside(opening)
    if article is not None:
        yield article


def _outside(piece: Piece) -> InputError:
    return InputError(f"line {piece.line} has <{piece.tag}> outside any <DOC>; add <DOC>")
