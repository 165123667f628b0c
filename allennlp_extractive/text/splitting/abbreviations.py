"""Tell a full stop from the stop of an abbreviation, an initial, an ordinal or a label."""

import re
from typing import NamedTuple

from allennlp_extractive.text.splitting.languages import Language
from allennlp_extractive.text.splitting.marks import OPENING_MARKS, WINDOW

LONGEST_ABBREVIATION = 5
"""Letters. A longer word that is on no list is taken to be whole."""
LONGEST_LABEL = 24
"""Characters, as in "• Subchapter XVIII"."""

_ROMAN = r"(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_NUMBER = rf"(?:\d{{1,3}}(?:[.-]\d{{1,3}})*|{_ROMAN})"
_SPELLED = "ONE|TWO|THREE|FOUR|FIVE|SIX|SEVEN|EIGHT|NINE|TEN"
_LIST_LABEL = re.compile(rf"[\W_]*(?:{_NUMBER}|(?<=``)\d{{3,6}}[A-Z]?|[A-Za-z]|[ivx]{{2,4}})\)?")
_HEADING_LABEL = re.compile(
    rf"[\W_]*([^\W\d_]+)\.?\s+(?:{_NUMBER}[A-Za-z]?|\d{{4}}|[A-H]|{_SPELLED})"
)
_ORDINAL = re.compile(rf"\d{{1,3}}|(?:\d\d?\.)+\d\d?|{_ROMAN}")
_ROMAN_OR_LETTER = re.compile(rf"{_ROMAN}|[A-Z]\d*")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]|[^\W\d_]")
_NO_VOWEL = re.compile(r"[b-df-hj-np-tv-xzбвгджзклмнпрстфхцчшщ]{2,}")
_WORD_PARTS = re.compile(r"[-–—/)(]|(?<![^\W\d_]{5})['’](?=\w\w)")
_AFTER_NUMBER = re.compile(r"\d{1,3}(?:\.\d+)*[a-zA-Z]?(?:[,;:)(](?!\d)|\.$|\s+([^\W\d_]+))")
_CITATION_GOES_ON = re.compile(
    r"\s+(?:[§¶]|vs?\.?\s|\d(?:d|th)\s\d|& [A-Z]"
    r"|(?:[A-Z][a-z]{1,4}\. (?:& )?){0,3}Code (?:Ann\. )?§)"
)
_DATELINE = re.compile(r"\s*(?:\([^()]{1,40}\)\s*)?(?:[—–]|--?\s)|\s*\([A-Z]{2,5}\)")
_PLACE = re.compile(r"\W*[A-Z][^\s,]*(?: [A-Z][^\s,]*){0,3}, [A-Z][A-Za-z.]{1,5}")
# Words that many languages share for things named by a letter: "vitamine C", "grupo B".
_NAMED_BY_LETTER = re.compile(
    r"(?:[vw]itami|витамин|h?[eé]patit|гепатит|[vw]ariant|вариант|op[ctzç][iã]|[ck]at[eé]gor"
    r"|gr[ou]+e?p|групп|plan|план|t[iy]p|тип|s[eé]ri|[ck]las|класс|blo[ck]|zon|ray|ragg|an+ex)"
    r"\w{0,3} [A-EKXАВС]"
)
# In the scripts from Devanagari to Malayalam, an initial or a title is one syllable: "डॉ", "പി".
_INDIC_SYLLABLE = re.compile(
    r"(?=[\u0900-\u0d7f])(?:[^\W\d][\u094d\u09cd\u0acd\u0d4d])?[^\W\d]\W{1,2}"
)
_INDIC_VERBS = re.compile("है|हैं|हूं|हूँ|हो|हों|था|थे|थी|थीं|क[ीा]ं?|[दल][ीेो]ं?|छे|છે|છું|છો|ਹੈ|ਸੀ|ਹਾਂ|না")
_UNITS = frozenset("mglhs")
_NAME_PARTICLES = frozenset({"de", "da", "van", "le", "la", "lo", "el", "al", "do"})


class Following(NamedTuple):
    """The word after a stop."""

    word: str
    start: int
    after: str
    """The character after it."""
    marks: str
    """The quotes, brackets and dashes before it."""
    is_small: bool
    opens: bool
    """Whether it has a capital that only the start of a sentence explains."""


def is_label(line: str, start: int, stop: int, language: Language) -> bool:
    """Whether the sentence so far only numbers an item or a heading: "• 1", "SEC. 2"."""
    if stop - start > LONGEST_LABEL:
        return False
    if _LIST_LABEL.fullmatch(line, start, stop):
        return True
    heading = _HEADING_LABEL.fullmatch(line, start, stop)
    if not heading or not heading[1][0].isupper() or heading[1].lower() in language.openers:
        return False
    in_capitals = heading[1].isupper() and line[stop : stop + LONGEST_LABEL].isupper()
    return start == 0 or in_capitals or heading[1].lower() in language.references


def is_plain_word(word: str, language: Language) -> bool:
    """A quick test that most words pass, and no abbreviation, initial or numeral."""
    if not word.isalpha() or not word[1:].islower() or (key := word.lower()) in language.known:
        return False
    if key == word:
        return bool(key.strip("ivx"))
    return not may_be_abbreviation(word, language)


def may_be_abbreviation(word: str, language: Language) -> bool:
    """Whether a list or its shape marks the word as one, whatever follows it."""
    key = _key(word)
    return (
        key in language.known
        or (word.istitle() and (key in language.references or key in language.regions))
        or _is_initials(key)
        or _NO_VOWEL.fullmatch(key) is not None
    )


def abbreviation_ends(
    line: str, start: int, stop: int, word: str, following: Following, language: Language
) -> bool | None:
    """Whether the stop after an abbreviation ends the sentence too, or None for a whole word."""
    key = _key(word)
    written = word[-len(key) :]
    earlier = line[max(start, stop - WINDOW) : stop].split()[-2:-1]
    previous = earlier[0].lower().lstrip(OPENING_MARKS) if earlier else ""
    if previous.endswith(".") and previous + key in language.known:  # "z. B."
        key = previous + key

    if key in language.titles and word != "V":
        is_word = key in language.also_words and not written.istitle()
        return is_word and (following.opens or _is_unit(previous, following))
    if _CITATION_GOES_ON.match(line, stop + 1) and written.istitle():
        return False
    if _numbers_something(line, key, written, previous, following, language):
        return False
    if _DATELINE.match(line, stop + 1) and _PLACE.fullmatch(line, start, min(stop, start + WINDOW)):
        return False
    if _INDIC_SYLLABLE.fullmatch(word.rpartition(".")[2]):
        return _INDIC_VERBS.fullmatch(word) is not None
    if language.dotted_ordinals and (
        _ORDINAL.fullmatch(written) or (key.isdigit() and following.is_small)
    ):
        return following.opens
    if _is_initials(key) and key not in language.list_ends:
        if len(key) > 1:
            return following.opens or _starts_quotation(following)
        return _letter_ends(line, written, previous, following)
    if (
        key in language.abbreviations
        or (written.istitle() and key in language.regions and previous.endswith(","))
        or (written.istitle() and _NO_VOWEL.fullmatch(key) and not previous[-1:].isdigit())
    ):
        return following.opens or _starts_quotation(following)
    if key in language.list_ends:
        return following.word[:1].isupper()
    return None


def _key(word: str) -> str:
    """The word as the lists have it. It can follow a dash or an elision: "ex-Gov", "l'art"."""
    key = word.replace("İ", "I").lower()
    return key if key.isalpha() else _WORD_PARTS.split(key)[-1]


def _is_initials(key: str) -> bool:
    return key != key.upper() and _DOTTED.fullmatch(key) is not None


def _starts_quotation(following: Following) -> bool:
    return following.marks[:1] in ('"', "“") and following.word.istitle()


def _is_unit(previous: str, following: Following) -> bool:
    return previous[-1:].isdigit() and _is_whole_capital(following)


def _is_whole_capital(following: Following) -> bool:
    return following.word.istitle() and following.after != "."


def _letter_ends(line: str, letter: str, previous: str, following: Following) -> bool:
    """Whether a single letter is a unit or a name ("vitamin C") at the end, and no initial."""
    if letter in _UNITS and _is_unit(previous, following):
        return True
    if _NAMED_BY_LETTER.fullmatch(f"{previous} {letter}") and _is_whole_capital(following):
        return True
    if letter.isupper() and following.word.lower() in _NAME_PARTICLES:  # "J. Le Goff"
        position = following.start + len(following.word) + 1
        return following.opens and not line[position : position + 1].isupper()
    return following.opens


def _numbers_something(
    line: str, key: str, written: str, previous: str, following: Following, language: Language
) -> bool:
    """Whether the word is short for a thing that what follows numbers: "Fig. 2", "Vol. IV"."""
    is_reference = key in language.references and written[:1].isupper()
    after_volume = previous.isdigit() and len(key) < LONGEST_ABBREVIATION  # "99 Harv. L. Rev."
    if following.word[:1].isdigit():
        if is_reference or key in language.before_numbers:
            return True
        if not key.isalpha() or len(key) > LONGEST_ABBREVIATION or not written.istitle():
            return False
        after = _AFTER_NUMBER.match(line, following.start, following.start + WINDOW)
        if not after or following.marks:
            return False
        return not after[1] or after[1] in language.after_labels or after[1].endswith("ed")
    if following.word in ("A", "I") and following.after in (" ", "'", "’"):  # Also words.
        next_word = line[following.start + 1 : following.start + WINDOW].split()[:1]
        names = language.after_labels | {"of"}
        return is_reference and written.istitle() and not names.isdisjoint(next_word)
    if _ROMAN_OR_LETTER.fullmatch(following.word):
        is_numeral = len(following.word) > 1 or (following.after == "." and key != "no")
        if is_reference or (key in language.before_numbers and is_numeral):
            return True
    # One more of a chain: "Fed. Reg.", but not "the Fed. Mr. Lund".
    return (
        (is_reference or (written.istitle() and (key in language.regions or after_volume)))
        and following.after == "."
        and may_be_abbreviation(following.word, language)
        and (following.word.lower() not in language.titles or following.word == "Rev")
    )
