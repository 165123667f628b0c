"""What the sentence splitter knows of each language. All words are in lower case, without stops."""

import re
from dataclasses import KW_ONLY, dataclass, field

from allennlp_extractive.errors import InputError
from allennlp_extractive.text.splitting.english import ENGLISH
from allennlp_extractive.text.splitting.other_languages import (
    ANY_LANGUAGE,
    DOTTED_ORDINALS,
    SAME_AS,
    SHORTEN_FREELY,
    TABLES,
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@dataclass(frozen=True, slots=True)
class Language:
    """
    # Parameters

    titles : `frozenset[str]`
        Abbreviations that never end a sentence.
    also_words : `frozenset[str]`
        Titles that are ordinary words or units unless capitalised: "Ms." but "30 ms."
    before_numbers : `frozenset[str]`
        Words that are abbreviations only before a number, such as "No." and "Fig.".
    references : `frozenset[str]`
        With a capital, these are abbreviations before a number, a letter or another abbreviation:
        "Sec. IV", "App. B", "Fed. R. Civ. P. 12".
    abbreviations : `frozenset[str]`
        Those that end a sentence only before one of the `openers`. Initials and dotted forms
        such as "U.S." are treated so in every language.
    regions : `frozenset[str]`
        Abbreviations only with a capital and after a comma: "Salem, Mass." but "went to Mass."
    list_ends : `frozenset[str]`
        Abbreviations such as "etc.", which end a sentence before any capital.
    openers : `frozenset[str]`
        Words that have a capital only at the start of a sentence.
    subjects : `frozenset[str]`
        Words that start a sentence after a stop even when they are typed without a capital.
    after_labels : `frozenset[str]`
        Words that follow a number that names a thing ("Obs. 4 shows"), not one that counts.
    unfinished : `frozenset[str]`
        Words after which a sentence must go on, even across a line break.
    speech_verbs : `frozenset[str]`
        These keep the speaker with the question in `"Why?" Lund asked.`
    stops : `frozenset[str]`
        Marks that end a sentence in this language alone.
    dotted_ordinals : `bool`
        Whether "3." can mean "third".
    shortens_freely : `bool`
        Whether writers abbreviate so many words that any short one may be an abbreviation.
    code : `str`
        The ISO 639-1 code.
    """

    titles: frozenset[str] = frozenset()
    also_words: frozenset[str] = frozenset()
    before_numbers: frozenset[str] = frozenset()
    abbreviations: frozenset[str] = frozenset()
    openers: frozenset[str] = frozenset()
    unfinished: frozenset[str] = frozenset()
    speech_verbs: frozenset[str] = frozenset()
    dotted_ordinals: bool = False
    _: KW_ONLY
    references: frozenset[str] = frozenset()
    regions: frozenset[str] = frozenset()
    list_ends: frozenset[str] = frozenset()
    subjects: frozenset[str] = frozenset()
    after_labels: frozenset[str] = frozenset()
    stops: frozenset[str] = frozenset()
    shortens_freely: bool = False
    code: str = ""
    known: frozenset[str] = field(init=False)
    """Every word that can be an abbreviation in lower case."""

    def __post_init__(self) -> None:
        known = frozenset().union(
            self.titles, self.before_numbers, self.abbreviations, self.list_ends
        )
        object.__setattr__(self, "known", known)


def _language(code: str, *tables: dict[str, str]) -> Language:
    lists: dict[str, frozenset[str]] = {}
    for table in tables:
        for name, words in table.items():
            lists[name] = _words(words).union(lists.get(name, ()))
    return Language(
        **lists,
        code=code,
        dotted_ordinals=code in DOTTED_ORDINALS,
        shortens_freely=code in SHORTEN_FREELY,
    )


LANGUAGES = {"en": _language("en", ENGLISH)} | {
    code: _language(code, ANY_LANGUAGE, TABLES.get(SAME_AS.get(code, code), {}))
    for code in sorted({*TABLES, *SAME_AS, *DOTTED_ORDINALS, *SHORTEN_FREELY})
}
_ANY_OTHER = _language("", ANY_LANGUAGE)

_ISO_639_1 = _words(
    """aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da
    de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz
    ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln
    lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi
    pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti
    tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu"""
)
_CODE = re.compile(r"([a-z]{2})(?:[-_][^\W_]+)*")


def language_code(value: object) -> str | None:
    """The ISO 639-1 code in a value such as `"pt-BR"`, or None if it is no such tag."""
    match = _CODE.fullmatch(value.strip().lower()) if isinstance(value, str) else None
    return match[1] if match and match[1] in _ISO_639_1 else None


def find_language(code: str) -> Language:
    """The tables for a code such as `de` or `en-GB`; a language without any gets common titles."""
    match = _CODE.fullmatch(str(code).lower())
    if not match:
        raise InputError(f"the language is {code!r}; give a two-letter code, such as en or de")
    return LANGUAGES.get(match[1], _ANY_OTHER)
