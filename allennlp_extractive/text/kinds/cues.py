"""The stock phrases of captions, bylines and boilerplate."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from allennlp_extractive.text.parts import Kind

_HEAD = 160
"""Characters of a sentence that are searched for a cue."""

_SITE = "(?:twitter|facebook|instagram|linkedin|youtube|pinterest|whatsapp|tiktok|reddit)"
_COLON = " ?:"

# The words that may open a sentence, and the pattern that must follow them; all in lower case.
_OPENINGS = {
    Kind.HEADING: {"appendix annex": _COLON},
    Kind.CAPTION: {
        "figure fig table chart exhibit plate listing abbildung abb tabelle tableau figura tabla "
        "рис рисунок таблица 图 圖 表 図": (
            r"\.? ?[a-z]?\d{1,3}(?:[.-]\d{1,3})?[a-z]?(?: ?[:：|]|\.(?:\s+(?![(\d])|$)| [-–—] )"
        ),
        "photo photos photograph image picture illustration graphic caption foto bild фото": (
            "(?: credits?| source)?(?: ?:| (?:by|courtesy|via) )"
        ),
        "image media hide": " (?:caption|copyright)",
        "file": " [-–—] ",
        "in": r" this .{0,40}\bphoto\b",
    },
    Kind.BYLINE: {
        "published updated posted": r"(?: ?:|(?: on| at)? (?:\w+\.?,? )?\d[^,]{0,20},?.{0,20}$)",
        "last": r" (?:updated|modified)(?::|.{0,40}$)",
        "author authors email tel phone fax doi issn isbn keywords tags from to cc date sent "
        "subject correspondence": _COLON,
        "reporting writing editing": " by [^.]*$",
        "additional": " reporting by ",
    },
    Kind.BOILERPLATE: {
        "read see watch": "(?: (?:more|also|next|this))?" + _COLON,
        "related": r"(?: \w+)?" + _COLON,
        "more opinion video source sources quelle": _COLON,
        "lesen lire à lee читайте": " (?:sie auch|(?:lire )?aussi|también|также)" + _COLON,
        "read": r" (?:more|the full)\b",
        "continue story": r" (?:reading|continue[sd] below)\b",
        "advertisement sponsored": r"(?: content)?\W*$",
        "skip back": r" to (?:(?:main )?content|top)\W*$",
        "click tap": r" here\b",
        "scroll video": "(?: scroll)? down for ",
        "sent": " from my ",
        "follow like join find": rf" (?:us on\b|@|.{{0,50}} on {_SITE}\b)",
        "share": f" (?:this (?:article|story|page|post)|(?:this )?on {_SITE})",
        "sign subscribe": r"(?: up)? (?:here|now|today|(?:to|for) .{0,50}\b(?:newsletter|inbox))",
        "unsubscribe": r"\b",
        "to": r" unsubscribe(?:,| from\b| click| please| send| visit| reply| go\b|\W*$)",
        "you": " (?:(?:are receiving|received) this |can add location information to your )",
        "we": "(?: use cookies|(?:['’]ve| have) detected that javascript)",
        "by": r" (?:continuing|using) .{0,40}\b(?:web)?site\b.* you ",
        "please": " enable (?:javascript|cookies)",
        "your": " browser (?:does|is not)",
        "this": (
            r" (?:(?:web)?site uses cookies|material may not be published"
            r"|(?:e-?mail|message)\b.{0,60}\b(?:is|are|be|contains?) (?:\w+ ){0,2}"
            r"(?:confidential|privileged|intended (?:only|solely))"
            "|(?:article|story|post) (?:was )?(?:originally|first) (?:appeared|published))"
        ),
        "if": " you (?:are not the intended recipient|(?:have )?received this .{0,20}in error)",
        "the": " (?:opinions|views) expressed ",
        "copyright": r" (?:©|\(c\)|\d{4})",
        "page": r" \d+(?: of \d+)?\W*$",
        "dear hi hello": r"\b[^,.!?]{0,40}[,:]$",
        "yours best kind warm": " (?:sincerely|faithfully|regards|wishes),?$",
        "sincerely regards thanks cheers best": ",$",
        "http https www": r"[:.]\S+$",
    },
}


def _by_first_word() -> dict[str, dict[Kind, list[str]]]:
    found: dict[str, dict[Kind, list[str]]] = {}
    for kind, openings in _OPENINGS.items():
        for words, rest in openings.items():
            for word in words.split():
                found.setdefault(word, defaultdict(list))[kind].append(rest)
    return found


FIRST_WORDS = _by_first_word()

# These stand anywhere in a sentence. Each is listed under a piece that is quick to look for.
_PHRASES = {
    "©": (Kind.BOILERPLATE, "©"),
    "ights reserved": (Kind.BOILERPLATE, r"ll rights reserved\W*$"),
    "ights Reserved": (Kind.BOILERPLATE, r"ll Rights Reserved\W*$"),
    "Rechte vorbehalten": (Kind.BOILERPLATE, r"Alle Rechte vorbehalten\W*$"),
    "droits réservés": (Kind.BOILERPLATE, r"ous droits réservés\W*$"),
    "derechos reservados": (Kind.BOILERPLATE, r"los derechos reservados\W*$"),
    "contributed to this": (
        Kind.BYLINE,
        r"contributed to this (?:report|story|article)(?:\W*$| from )",
    ),
    "contributed reporting": (Kind.BYLINE, "contributed reporting"),
    "Getty Images": (Kind.CAPTION, r"[(/|:] ?Getty Images|Getty Images\)"),
    "AP Photo": (Kind.CAPTION, "AP Photo[/)]"),
}


@cache
def _pattern(word: str) -> re.Pattern[str]:
    choices = (f"(?P<{kind.value}>{'|'.join(rests)})" for kind, rests in FIRST_WORDS[word].items())
    return re.compile("|".join(choices))


def opening_cue(sentence: str, word: str) -> Kind | None:
    """The kind that the sentence's opening shows. `word` is its first, one of `FIRST_WORDS`."""
    head = sentence[:_HEAD].lower()
    match = _pattern(word).match(head, head.find(word) + len(word))
    return Kind(match.lastgroup) if match else None


def inner_cues(text: str) -> Iterator[tuple[Kind, re.Pattern[str]]]:
    """The patterns that a sentence of this text may match, each with the kind that it shows."""
    return ((kind, re.compile(rest)) for piece, (kind, rest) in _PHRASES.items() if piece in text)
