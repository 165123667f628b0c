"""Find the speech tag after a quotation, so that a claim stays with whoever made it."""

import re

from allennlp_extractive.text.splitting.languages import Language
from allennlp_extractive.text.splitting.marks import OPENING_MARKS

_TAG_CHARACTERS = 120
_LONGEST_SPEAKER = 8
"""Words, as in "Acting Deputy Chief Ana de Lund later falsely"."""
_SPEAKER_WORD = re.compile(r"of|and|de|van|von|bin|al|the|later|then|once|also|had|has|would|\w+ly")
_HOW_SAID = r"(?:\w+ly|again|aloud|back|across|as|at|from|in|into|on|over|through|to|under|with)\b"
_SHORT_REST = re.compile(rf"$|\.|{_HOW_SAID}(?: [^\s.]+){{0,3}}\.")
_ACTION = (
    "(?:look|glanc|star|turn|walk|mov|stepp|jump|rush|arriv|point|reach|climb|return|wait)e?d?s? "
)
_UNLISTED_VERB = re.compile(
    rf"(?!{_ACTION})\w+(?:ed|s) (?:$|[.,;]|{_HOW_SAID})|(?:shot|put|cut|broke|went|spoke) "
    r"(?:back|in|on|up)(?:[.,]| \w+ly)"
)
_APPOSITION = re.compile(r", [^,.!?\"“”]{1,60},(?= )| \([^()]{1,60}\)")
_CHINESE_TAG = re.compile(r"[^。！？“”「」：，]{0,15}[说說问問道喊答叫称稱][。，]")
_JAPANESE_PARTICLES = ("と", "って", "を", "が", "は", "の", "に", "など")


def has_speech_tag(line: str, position: int, language: Language, *, whole: bool) -> bool:
    """Whether a speaker and a verb of speech follow, as in `"Why?" Ana Lund asked.`

    With `whole`, the verb must end the sentence. It must nearly do so after a word that opens
    sentences, since `"Why?" He said nothing.` is two. After a name, the verb need not be listed.
    """
    if not language.speech_verbs:  # Most languages put the verb first, with a small letter.
        return False
    words = _APPOSITION.sub("", line[position : position + _TAG_CHARACTERS], count=1).split()
    if len(words) < 2:
        return False
    opens = words[0].istitle() and words[0] != "I" and words[0].lower() in language.openers
    is_name = words[0][0].isupper() and not opens
    for index, word in enumerate(words[: _LONGEST_SPEAKER + 1]):
        bare = word.rstrip(".,;")
        rest = " ".join([word[len(bare) :], *words[index + 1 :]]).lstrip()
        if word[0] in OPENING_MARKS:
            return False
        if bare.lower() in language.speech_verbs and (bare.islower() or words[0].isupper()):
            if whole:
                return rest[:1] in ("", ".")
            return not opens or _SHORT_REST.match(rest) is not None
        is_owned = words[index - 1].endswith(("'s", "’s"))
        if is_name and bare.islower() and not (is_owned or _SPEAKER_WORD.fullmatch(bare)):
            if not whole and _UNLISTED_VERB.match(f"{bare} {rest}"):
                return True
            if not rest[:1].isupper():  # But "Labour leader Ana Lund".
                return False
        if word[-1] in "!?:," or (word[-1] == "." and not _is_abbreviation(bare, language)):
            return False
    return False


def continues_after_script_quote(line: str, position: int) -> bool:
    """Whether a Chinese or Japanese sentence goes on after a closing quote: `“走吧！”他说。`"""
    return line.startswith(_JAPANESE_PARTICLES, position) or bool(
        _CHINESE_TAG.match(line, position)
    )


def _is_abbreviation(word: str, language: Language) -> bool:
    return len(word) == 1 or "." in word or word.lower() in language.known
