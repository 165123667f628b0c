"""English pronouns inside a sentence that names nobody for them: "Last week she heard it"."""

import re
from enum import Enum

from allennlp_extractive.text.stop_words import STOP_WORDS

_PRONOUN = re.compile(r" (?:(he|she|his|her|him)|they|their|them)\b")
_WORD = re.compile(r"[^\W\d_]+")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NO_NAMES = STOP_WORDS | _words(
    """monday tuesday wednesday thursday friday saturday sunday january february march april june
    july august september october november december last next today yesterday tomorrow earlier
    later soon one two three four five six seven eight nine ten years months weeks days hours
    minutes moments born given police authorities officials prosecutors investigators doctors
    witnesses friends critics reports sources people asked according"""
)
_BEFORE_PLACES = _words("in at on to from near across into outside")
_PEOPLE = _words(
    """man woman boy girl child baby teen son wife husband mom mum dad aunt uncle niece nephew
    friend person victim suspect witness king queen prince princess pope chief head boss coach
    judge nurse pilot guard host star hero official general captain clerk chef priest bishop
    deputy secretary attorney employee candidate athlete native executive representative old who
    someone anyone everyone nobody dog cat horse"""
)
_PERSON_ENDINGS = ("er", "or", "ist", "ant", "ent", "ian", "man", "ess")
_NOT_PEOPLE = _words(
    """year summer winter number order water matter letter paper murder manner answer door floor
    accident incident statement moment event apartment department government treatment december
    november october september later earlier former career"""
)
_PLURALS = _words("people police men women children staff crew couple family team group and who")
# In "After his defeat, Lund retired" the name comes after the pronoun.
_NAMED_AFTER = re.compile(r"[^,]{0,80}, (?:however, )?(?:the |an? |(?!I )[A-Z]|(\w+))")


class Pronoun(Enum):
    SINGULAR = "he or she"
    PLURAL = "they"


def loose_pronoun(sentence: str) -> Pronoun | None:
    """The first pronoun after the first word, if nothing in the sentence can be what it means."""
    match = _PRONOUN.search(sentence)
    if not match:
        return None
    before = sentence[: match.start()]
    if names_someone(before, cased=not sentence.islower()):
        return None
    words = _WORD.findall(before.lower())
    if not match[1] and any(_is_plural(word) for word in words):
        return None
    if words and "," not in before and (words[0] in STOP_WORDS or words[0].endswith("ing")):
        after = _NAMED_AFTER.match(sentence, match.end())
        if after and (not after[1] or (sentence.islower() and after[1] not in STOP_WORDS)):
            return None
    return Pronoun.SINGULAR if match[1] else Pronoun.PLURAL


def names_someone(text: str, *, cased: bool) -> bool:
    """Whether the text has a name or a noun for a person. Without case, any subject may be one."""
    previous = ""
    for match in _WORD.finditer(text):
        word = match[0].lower()
        if word in _PEOPLE:
            return True
        if word not in _NO_NAMES and len(word) > 1:
            if word.endswith(_PERSON_ENDINGS) and word not in _NOT_PEOPLE:
                return True
            may_be_name = match[0][0].isupper() or not cased
            is_adverbial = not previous and word.endswith(("ly", "ing"))
            if may_be_name and not is_adverbial and previous not in _BEFORE_PLACES:
                return True
        previous = word
    return False


def _is_plural(word: str) -> bool:
    return word in _PLURALS or (word.endswith("s") and word not in STOP_WORDS and len(word) > 3)
