"""The SGML of the Document Understanding Conferences, with the references of `perdocs` files."""

import glob
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from allennlp_extractive.data import limits
from allennlp_extractive.data.formats._sgml import Piece, pieces, unwrap
from allennlp_extractive.data.formats.document_format import DocumentFormat
from allennlp_extractive.data.formats.parallel import NO_DOCUMENT
from allennlp_extractive.data.records import Record
from allennlp_extractive.data.sources import Source, open_source
from allennlp_extractive.errors import InputError

_DOCUMENTS = re.compile(r"\s*(?:<[^<>]*>\s*){0,3}?<(?:DOC[\s>]|s\s+docid)", re.I)
_SUMMARIES = re.compile(r"\s*<SUM\s", re.I)
_PERDOCS = re.compile(r"(?:.*[._-])?perdocs(?:[._-].*)?", re.I)
_DOCSET = re.compile(r"(d\d{2,5})[a-z]{0,2}", re.I)
# Two of the newspapers keep the opening paragraph outside TEXT.
_BODY = ("TEXT", "LP", "LEADPARA")


@dataclass
class _Summaries:
    docset: str
    line: int
    texts: list[str] = field(default_factory=list)


@DocumentFormat.register("duc")
class DucFormat(DocumentFormat):
    """`<DOC>` blocks, with paragraphs or with `<s>` sentences. The id is the `<DOCNO>`.

    The references come from each `perdocs` file that is in the data path, beside the document, or
    in a folder named after its document set. That set is the record's `cluster`.
    """

    suffixes = (".sgml", ".sgm")

    @classmethod
    def recognises(cls, source: Source) -> bool:
        return bool(
            _DOCUMENTS.match(source.head) or (source.path and _SUMMARIES.match(source.head))
        )

    def companions(self, path: Path) -> list[Path]:
        return [path] if _PERDOCS.fullmatch(path.name) else []

    def read(self, source: Source) -> Iterator[Record]:
        if _SUMMARIES.match(source.head):
            for name, found in _read_summaries(source).items():
                given = {"text": "", "references": found.texts, "cluster": found.docset or None}
                origin = f"{source.origin}, line {found.line}"
                yield Record(given | {"id": name}, origin, name, warnings=(NO_DOCUMENT,))
            return
        folder = source.path.absolute().parent if source.path else None
        docset = _docset(folder.name) if folder else ""
        perdocs = [self._load(path) for path in _find_perdocs(folder, docset, source)]
        count = 0
        for count, article in enumerate(_articles(source), 1):
            fields = article.fields()
            summaries = [file[fields["id"]] for file in perdocs if fields["id"] in file]
            fields["references"] = list(dict.fromkeys(t for s in summaries for t in s.texts))
            if cluster := docset or next((s.docset for s in summaries if s.docset), ""):
                fields["cluster"] = cluster
            origin = f"{source.origin}, line {article.line}"
            yield Record(fields, origin, f"{source.name}:{count}", article.problem())
        if not count:
            raise InputError(
                "found no <DOC> block and no <s docid=...> sentence; is this DUC SGML?"
            )

    def _load(self, path: Path) -> dict[str, _Summaries]:
        status = path.stat()
        return _load_summaries(path, self.encoding, (status.st_mtime_ns, status.st_size))


def _docset(name: str) -> str:
    """`d061` for `D061` and for `d061j`, where the letter is that of the person who chose it."""
    match = _DOCSET.fullmatch(name)
    return match[1].lower() if match else ""


def _find_perdocs(folder: Path | None, docset: str, source: Source) -> list[Path]:
    paths = list(source.companions)
    if folder is not None:
        paths += folder.glob("*perdocs*")
        for parent in folder.parents[:3] if docset else ():
            for depth in ("", "*/", "*/*/"):
                found = glob.glob(f"{depth}{docset}*/perdocs*", root_dir=parent)
                paths += [
                    p for name in found if _docset((p := parent / name).parent.name) == docset
                ]
    return sorted({p.resolve() for p in paths if _PERDOCS.fullmatch(p.name) and p.is_file()})


@lru_cache(maxsize=1024)
def _load_summaries(path: Path, encoding: str | None, version: object) -> dict[str, _Summaries]:
    try:
        with open_source(path, encoding=encoding) as source:
            return _read_summaries(source)
    except InputError as error:
        raise InputError(f"in its references, {path}, {error}") from None


def _read_summaries(source: Source) -> dict[str, _Summaries]:
    summaries: dict[str, _Summaries] = {}
    opening: Piece | None = None
    parts: list[str] = []
    length = 0
    for piece in pieces(source):
        if (length := length + len(piece.content)) > limits.MAX_RECORD:
            raise InputError(limits.too_large("the file", limits.MAX_RECORD))
        if piece.tag == "SUM" and opening is None:
            opening, parts = piece, []
        elif piece.tag == "SUM":
            break
        elif piece.tag == "/SUM" and opening is not None:
            name, docset = opening.attribute("DOCREF"), opening.attribute("DOCSET")
            if not name:
                raise InputError(f"the <SUM> at line {opening.line} has no DOCREF; add it")
            found = summaries.setdefault(name, _Summaries(_docset(docset) or docset, opening.line))
            found.texts.append(unwrap("".join(parts)))
            opening = None
        else:
            parts.append(" " if piece.tag else piece.content)
    if opening is not None:
        raise InputError(f"the <SUM> at line {opening.line} is not closed; add </SUM>")
    return summaries


class _Article:
    """Gathers the pieces of one document."""

    def __init__(self, line: int, *, name: str = "", has_block: bool) -> None:
        self.line, self.name, self.has_block = line, name, has_block
        self.closed = not has_block
        self._body: list[str] = []
        self._sentences: list[tuple[bool, list[str]]] = []
        self._has_body = self._in_body = self._in_name = self._in_sentence = False
        self._length = 0

    def add(self, piece: Piece) -> None:
        self._length += len(piece.content) + 1
        if self._length > limits.MAX_RECORD:
            return
        tag, opens = piece.tag.lstrip("/"), not piece.tag.startswith("/")
        if tag in _BODY:
            self._has_body, self._in_body = True, opens
            self._body.append("\n\n")
        elif tag == "P":
            self._body.append("\n\n")
        elif tag == "DOCNO":
            self._in_name = opens
        elif tag == "S":
            self._in_sentence = opens
            if opens:
                self.name = self.name or piece.attribute("DOCID")
                self._sentences.append((self._in_body, []))
        elif not tag and self._in_name:
            self.name += piece.content
        elif not tag and self._in_sentence:
            self._sentences[-1][1].append(piece.content)
        elif not tag and self._in_body:
            self._body.append(piece.content)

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
        # The headline and byline are marked as sentences too, outside the body.
        sentences = [parts for in_body, parts in self._sentences if in_body or not self._has_body]
        if sentences:
            return {"id": name, "sentences": [unwrap("".join(parts)) for parts in sentences]}
        blocks = re.split(r"\n[ \t]*\n", re.sub(r"\r\n?", "\n", "".join(self._body)))
        paragraphs = (unwrap(part) for block in blocks for part in _paragraphs(block))
        return {"id": name, "text": "\n\n".join(filter(None, paragraphs))}


def _paragraphs(block: str) -> list[str]:
    """Newswire starts a paragraph by indenting it, which says nothing if every line is indented."""
    block = block.strip()
    return re.split(r"\n(?=[ \t]{2})", block) if re.search(r"\n\S", block) else [block]


def _articles(source: Source) -> Iterator[_Article]:
    article: _Article | None = None
    for piece in pieces(source):
        name = piece.attribute("DOCID") if piece.tag == "S" else ""
        is_bare = name and (article is None or not (article.has_block or article.name == name))
        if piece.tag == "DOC" or is_bare:
            if article is not None:
                yield article
            article = _Article(piece.line, name=name, has_block=not is_bare)
        if article is not None and piece.tag == "/DOC":
            article.closed = True
            yield article
            article = None
        elif article is not None:
            article.add(piece)
        elif piece.tag in ("DOCNO", "TEXT"):
            raise InputError(f"line {piece.line} has <{piece.tag}> outside any <DOC>; add <DOC>")
    if article is not None:
        yield article
