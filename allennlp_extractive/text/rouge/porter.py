"""The Porter (1980) stemmer, in the variant that ROUGE-1.5.5 has.

NLTK has no mode for this variant's step 4, and takes longer to import than a test set does to
score. The steps below are numbered as in Porter's paper.
"""

# fmt: off
_STEP_2 = {
    "ational": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize",
    "bli": "ble", "alli": "al", "entli": "ent", "eli": "e", "ousli": "ous", "ization": "ize",
    "ation": "ate", "ator": "ate", "alism": "al", "iveness": "ive", "fulness": "ful",
    "ousness": "ous", "aliti": "al", "iviti": "ive", "biliti": "ble", "logi": "log",
}
_STEP_3 = {
    "icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": "",
}
_STEP_4 = (
    "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ou", "ism", "ate", "iti",
    "ous", "ive", "ize",
)
# fmt: on

# Each pass: its endings, what each becomes, and the measure that the rest of the word must reach.
# Porter's step 4 is one pass; the script makes three, so "agreement" can lose "ent".
_PASSES = [
    (tuple(sorted(endings, key=len, reverse=True)), endings, least_measure)
    for endings, least_measure in (
        (_STEP_2, 1),
        (_STEP_3, 1),
        (dict.fromkeys(_STEP_4, ""), 2),
        ({"ment": ""}, 2),
    )
]


def porter_stem(word: str) -> str:
    """Stem a lower-case word of three characters or more."""
    word = _strip_inflection(word)
    for longest_first, replacements, least_measure in _PASSES:
        if word.endswith(longest_first):
            ending = next(filter(word.endswith, longest_first))
            if _measure(word[: -len(ending)]) >= least_measure:
                word = word[: -len(ending)] + replacements[ending]
    if word.endswith(("ent", "sion", "tion")) and _measure(word[:-3]) > 1:
        word = word[:-3]
    if word.endswith("e") and _measure(word[:-1]) > 0 and not _is_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _strip_inflection(word: str) -> str:
    """Step 1: plurals, -ed, -ing and a final y."""
    if word.endswith(("sses", "ies")):
        word = word[:-2]
    elif word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]

    if word.endswith("eed"):
        if _measure(word[:-3]) > 0:
            word = word[:-1]
    elif word.endswith(("ed", "ing")):
        base = word[: -2 if word.endswith("ed") else -3]
        if "v" in _shape(base):
            if base.endswith(("at", "bl", "iz")) or _is_short(base):
                word = base + "e"
            elif base[-2:] == base[-1] * 2 and base[-1] not in "aeiouylsz":
                word = base[:-1]
            else:
                word = base

    return word[:-1] + "i" if word.endswith("y") and "v" in _shape(word[:-1]) else word


def _shape(word: str) -> str:
    """`c` for each consonant and `v` for each vowel; y is a vowel after a consonant."""
    kinds = []
    kind = "v"
    for letter in word:
        kind = "v" if letter in "aeiou" or (letter == "y" and kind == "c") else "c"
        kinds.append(kind)
    return "".join(kinds)


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _is_short(word: str) -> bool:
    """Whether the word is one closed syllable, such as "hop", after which an e belongs."""
    shape = _shape(word)
    return shape.endswith("cvc") and shape.count("v") == 1 and word[-1] not in "wxy"
