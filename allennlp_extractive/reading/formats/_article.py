"""Find the article in a web page, and tell its prose from its captions, bylines and notes."""

import logging
import re
import warnings
from typing import Any

from allennlp_extractive.errors import InputError, import_extra
from allennlp_extractive.reading.formats._blocks import SENTENCE_END, Block, clean, mark_references
from allennlp_extractive.reading.formats._tree_blocks import tree_blocks
from allennlp_extractive.text.parts import Kind

# trafilatura returns text without its classes, so the page is asked what each text was.
_CLASSES = (
    (Kind.CAPTION, re.compile(r"caption|(?:photo|image)[-_]?credit|bildunterschrift", re.I)),
    (Kind.BYLINE, re.compile(r"byline|dateline|author|timestamp|(?<![a-z])(?:date|datum)\b", re.I)),
    (Kind.REFERENCE, re.compile(r"\b(?:references|bibliography|citation|reflist)\b", re.I)),
    (Kind.FOOTNOTE, re.compile(r"\b(?:foot|end)notes?\b", re.I)),
    (
        Kind.BOILERPLATE,
        re.compile(
            r"hatnote|ambox|pull-?quote|newsletter|cookie|consent|copyright|disclaimer|\btoc\b"
            r"|\bnav(?:header|footer)\b|subscri(?:be|ption)|(?<![a-z])(?:advert|promo)",
            re.I,
        ),
    ),
)
_TAGS = {"figcaption": Kind.CAPTION, "caption": Kind.CAPTION, "address": Kind.BYLINE}
_BLOCK_TAGS = ("p", "li", "dd", "dt", "div", "blockquote")
_INLINE_CODE = ("code", "tt", "kbd", "samp", "var")
_NOTE_MARK = re.compile(r"\[[^\[\]]{1,30}\]|[\d*†‡,– ]{1,12}")
_ANCHOR_MARKS = ("#", "¶", "§", "🔗", "↩", "↑", "^")
_HIDDEN = re.compile(r"display\s*:\s*none|\b(?:sr-only|visually-?hidden|mw-editsection)\b", re.I)
_MOST_OF_A_PAGE = 0.5
"""A class on more of the text than this, as in `<div class="author-ada">`, names no part."""

_LABEL = 80
"""The most characters in a line without a full stop that is taken for a label."""

_NO_ARTICLE = (
    "the web page has no article text; if a script writes it, open the page in a browser and "
    "save it complete, or print it to PDF"
)


def find_article(markup: str, *, purpose: str) -> tuple[str, list[Block]]:
    """The page's title, and the blocks of its article."""
    if not markup.strip():
        return "", []
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")  # For downloads, of which we make none.
        trafilatura = import_extra("trafilatura", extra="html", purpose=purpose)
    from lxml import etree, html

    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)  # It logs what we raise.
    parser = html.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    try:
        page = html.document_fromstring(markup.encode("utf-8", "replace"), parser)
        titles = page.xpath("//meta[@property='og:title']/@content") or page.xpath("//title/text()")
        _tidy(page)
        kinds = _marked_texts(page)
        found = trafilatura.bare_extraction(page, include_comments=False)
        blocks = [block for block in tree_blocks(found.body) if block.text] if found else []
    except etree.ParserError:
        raise InputError(_NO_ARTICLE) from None
    except RecursionError:
        raise InputError("the web page's tags are nested too deeply; save it as text") from None
    if not blocks or (len(blocks) == 1 and "javascript" in blocks[0].text[:100].lower()):
        raise InputError(_NO_ARTICLE)
    for block in blocks:
        if block.kind.is_prose:
            block.kind = kinds.get(_key(block.text), block.kind)
    blocks = list(mark_references(blocks))
    _mark_edges(blocks, Kind.BYLINE)
    _mark_edges(blocks[::-1], Kind.BOILERPLATE)
    return str(titles[0]) if titles else "", blocks


def _mark_edges(blocks: list[Block], kind: Kind) -> None:
    """Labels such as "941 comments" come before the first sentence, or after the last."""
    prose = [block for block in blocks if block.kind.is_prose]
    says = (len(b.text) > _LABEL or re.search(r"[.!?:。！？।؟]\W*$", b.text) for b in prose)
    for block in prose[: next((index for index, is_said in enumerate(says) if is_said), 0)]:
        if block.kind is Kind.PARAGRAPH or kind is Kind.BYLINE:  # An article may end with a list.
            block.kind = kind


def _tidy(page: Any) -> None:
    """Remove what a reader does not read as words of a sentence."""
    for element in page.xpath("//style | //template | //rt | //script[not(contains(@type,'ld+'))]"):
        element.drop_tree()
    size = len(page.text_content())
    for element in page.xpath("//body//*[@hidden or @style or @class]"):
        marks = f"{element.get('style')} {element.get('class')}"
        is_hidden = element.get("hidden") is not None or _HIDDEN.search(marks)
        # Some pages hide the whole article until a script has run.
        if is_hidden and len(element.text_content()) < _MOST_OF_A_PAGE * size:
            element.drop_tree()
    for element in page.xpath("//sup[.//a or ancestor::a] | //a[starts-with(@href, '#')]"):
        text = element.text_content().strip()
        if text in _ANCHOR_MARKS or (element.tag == "sup" and _NOTE_MARK.fullmatch(text)):
            element.drop_tree()
    for name in ("id", "class"):  # Both we and trafilatura would take these for an author's.
        for element in page.xpath(f"//*[contains(@{name}, 'uthori')]"):
            element.set(name, re.sub(r"[Aa]uthori[stz]", "", element.get(name)))
    for element in list(page.iter(*_INLINE_CODE)):
        element.drop_tag()


def _marked_texts(page: Any) -> dict[str, Kind]:
    """The kind of each text that the page marks as no prose, by its tag, its class or its links."""
    kinds: dict[str, Kind] = {}
    size = len(page.text_content())
    for element in page.xpath("//body//*"):
        own_id = "" if _is_named_by_heading(element) else element.get("id", "")
        names = f"{element.get('class', '')} {own_id}"
        by_class = (kind for kind, pattern in _CLASSES if pattern.search(names))
        kind = _TAGS.get(element.tag) or next(by_class, None)
        if kind and len(element.text_content()) < _MOST_OF_A_PAGE * size:
            for inner in (element, *element.iter(*_BLOCK_TAGS)):
                kinds[_key(inner.text_content())] = kind
        elif element.tag in ("p", "li", "dt") and _is_only_links(element):
            kinds.setdefault(_key(element.text_content()), Kind.BOILERPLATE)
    return kinds


def _is_named_by_heading(element: Any) -> bool:
    """As `<section id="subscriptions">` is, whose id says what it is about and not what it is."""
    name = re.sub(r"[\W_]", "", element.get("id", "").lower())
    heading = next(element.iter("h1", "h2", "h3", "h4"), None) if name else None
    return heading is not None and name == re.sub(r"[\W_]", "", heading.text_content().lower())


def _is_only_links(element: Any) -> bool:
    """As "Read more: another story" is, or an entry in a table of contents."""
    text = clean(element.text_content())
    linked = sum(len(clean(link.text_content())) for link in element.iterfind(".//a[@href]"))
    return linked > len(text) / 2 and not SENTENCE_END.search(text)


def _key(text: str) -> str:
    return clean(text).replace(" ", "")
