"""The SGML of the Document Understanding Conferences, with the references of `perdocs` files."""

import glob
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.formats._duc_articles import articles
from allennlp_extractive.reading.formats._sgml import Piece, pieces, resolve
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.formats.parallel import NO_DOCUMENT
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source, open_source
from allennlp_extractive.text.document import collapse_space

_DOCUMENTS = re.compile(r"\s*(?:<[^<>]*>\s*){0,3}?<(?:DOC[\s>]|s\s+docid)", re.I)
_SUMMARIES = re.compile(r"\s*<SUM\s", re.I)
_PERDOCS = re.compile(r"(?:.*[._-])?perdocs(?:[._-].*)?", re.I)
_DOCSET = re.compile(r"(d\d{2,5})[a-z]{0,2}", re.I)


@dataclass
class _Summaries:
    docset: str
    line: int
    texts: list[str] = field(default_factory=list)


_ByDocument = dict[str, list[_Summaries]]
"""For each document, its summaries in each set."""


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
            for name, sets in _read_summaries(source).items():
                for found in sets:
                    given = {"text": "", "references": found.texts, "cluster": found.docset or None}
                    origin = f"{source.origin}, line {found.line}"
                    yield Record(given | {"id": name}, origin, name, warnings=(NO_DOCUMENT,))
            return
        folder = source.path.absolute().parent if source.path else None
        docset = _docset(folder.name) if folder else ""
        perdocs = [self._load(path) for path in _find_perdocs(folder, docset, source)]
        count = 0
        for count, article in enumerate(articles(source), 1):
            fields = article.fields()
            summaries = [found for file in perdocs for found in file.get(fields["id"], ())]
            # Some documents are in two sets, and were summarized for each.
            own_set = docset or _docset(source.plain_name.partition(".")[0])
            if own_set and any(found.docset == own_set for found in summaries):
                summaries = [found for found in summaries if found.docset in (own_set, "")]
            fields["references"] = list(dict.fromkeys(t for s in summaries for t in s.texts))
            if cluster := docset or next((s.docset for s in summaries if s.docset), ""):
                fields["cluster"] = cluster
            origin = f"{source.origin}, line {article.line}"
            yield Record(fields, origin, f"{source.name}:{count}", article.problem())
        if not count:
            raise InputError(
                "found no <DOC> block and no <s docid=...> sentence; is this DUC SGML?"
            )

    def _load(self, path: Path) -> _ByDocument:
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
def _load_summaries(path: Path, encoding: str | None, version: object) -> _ByDocument:
    try:
        with open_source(path, encoding=encoding) as source:
            return _read_summaries(source)
    except InputError as error:
        raise InputError(f"in its references, {path}, {error}") from None


def _read_summaries(source: Source) -> _ByDocument:
    summaries: _ByDocument = {}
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
            sets, docset = summaries.setdefault(name, []), _docset(docset) or docset
            if all(found.docset != docset for found in sets):
                sets.append(_Summaries(docset, opening.line))
            found = next(found for found in sets if found.docset == docset)
            found.texts.append(collapse_space(resolve("".join(parts))))
            opening = None
        else:
            parts.append(" " if piece.tag else piece.content)
    if opening is not None:
        raise InputError(f"the <SUM> at line {opening.line} is not closed; add </SUM>")
    return summaries
