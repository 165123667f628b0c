"""Keywords of a reference summary, by RAKE (Rose et al. 2010)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

import regex

from allennlp_extractive.text.rouge.tokens import UNICODE_WORD
from allennlp_extractive.text.stop_words import STOP_WORDS

# Words end where a document's tokens do, or a keyword would never be found among those.
_piece = regex.compile(
    rf"""
      (?<=\w)-(?=\w)                            # A hyphen parts two words of one phrase.
    | (?P<gap> [a-z]*\ ?n['’]t\b | ['’](?:s|d|m|ll|re|ve)\b | -[lr][rsc]b- )
    | (?P<word>
          (?:[a-z]\.){{2,}}                     # u.s.
        | \d+(?:[.,:]\d+)+                      # 3,000
        | (?:[dlo]['’](?=\w{{3}}))?(?:{UNICODE_WORD})
      )
    | (?P<gap> \S )
    """,
    regex.V1 | regex.VERBOSE,
)


def rake_keywords(reference: Sequence[str]) -> dict[str, float]:
    """Every keyword of the reference's sentences, with the score of its best phrase, best first.

    A phrase is a run of words between stop words and punctuation. A word scores its degree (the
    total length of the phrases that it stands in) over its frequency, and a phrase the sum of its
    words. Keywords are lower-cased and not stemmed; equal scores keep the order of the text.
    """
    phrases = [phrase for sentence in reference for phrase in _phrases(sentence)]
    frequency: Counter[str] = Counter()
    degree: Counter[str] = Counter()
    for phrase in phrases:
        for word in phrase:
            frequency[word] += 1
            degree[word] += len(phrase)

    scored = [
        (sum(degree[word] / frequency[word] for word in phrase), phrase) for phrase in phrases
    ]
    keywords: dict[str, float] = {}
    for score, phrase in sorted(scored, key=lambda item: -item[0]):
        for word in phrase:
            keywords.setdefault(word, score)
    return keywords


def content_words(sentence: str) -> list[str]:
    """The words of a sentence that could be keywords, in the form that keywords have."""
    return [word for phrase in _phrases(sentence) for word in phrase]


def _phrases(sentence: str) -> Iterator[list[str]]:
    pieces = (match["word"] or "" for match in _piece.finditer(sentence.lower()) if match.lastgroup)
    for is_phrase, words in groupby(pieces, key=lambda word: bool(word) and word not in STOP_WORDS):
        if is_phrase:
            yield list(words)
