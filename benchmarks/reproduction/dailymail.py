"""Make DailyMail's training stories look like the ones that a model will be given.

Our copy was rebuilt from tokenized text. Its training and validation stories are lower-cased, so no
name is found in them. Of the training stories, 42% also open with lines such as "By." and
"Follow @name.", and a quarter have a full stop wherever the web page broke a line. Test stories are
left as they are.
"""

import re
from collections import Counter, defaultdict
from itertools import dropwhile

_MORE_BYLINE = re.compile(
    r"(and( \S+){1,7}|follow @.*|(published|updated|created):.*|last updated at .*|\|"
    r"|\d\d:\d\d [a-z]{3}, .*)\.",
    re.IGNORECASE,
)
_CANNOT_END = re.compile(
    r"(^|\s)(the|a|an|of|and|or|but|to|in|at|by|for|from|with|as|was|were|has|had|his|their|its"
    r"|who|which|when|after)\.$|,\.$"
)
_WORD = re.compile(r"(?<!\w)(?<!\w')[^\W\d_]+")
_LONGEST_SCRAP = 2  # Words. In a story with stray breaks, so short a line is rarely a sentence.
_AMBIGUOUS = 0.03  # A word's neighbours decide its case if its rarer forms have this share.


def without_byline(sentences):
    """Leave out "By.", the author after it, and any further authors, handles and times."""
    if sentences[0].lower() != "by.":
        return sentences
    return list(dropwhile(_MORE_BYLINE.fullmatch, sentences[2:])) or sentences


def without_stray_breaks(sentences):
    """Join a line that cannot be a whole sentence to the next. Other stray breaks stay."""
    if not any(map(_CANNOT_END.search, sentences)):
        return sentences
    joined, is_open = [], False
    for line in sentences:
        joined.append(f"{joined.pop().removesuffix('.')} {line}" if is_open else line)
        is_open = bool(_CANNOT_END.search(line)) or len(line.split()) <= _LONGEST_SCRAP
    return joined


class Truecaser:
    """Gives each word the case that it mostly has in cased sentences, beside the same neighbours.

    A word that those never have is taken for a name.
    """

    def __init__(self, sentences):
        lines = [_WORD.findall(sentence) for sentence in sentences]
        self._forms = defaultdict(Counter)
        for form, count in Counter(word for line in lines for word in line[1:]).items():
            self._forms[form.lower()][form] = count
        ambiguous = {
            form
            for forms in self._forms.values()
            if max(forms.values()) <= (1 - _AMBIGUOUS) * forms.total()
            for form in forms
        }
        self._after, self._before = Counter(), Counter()
        for line in lines:
            for previous, word, following in zip(line, line[1:], [*line[2:], ""], strict=False):
                if word in ambiguous:
                    self._after[previous.lower(), word] += 1
                    self._before[word, following.lower()] += 1

    def __call__(self, sentence):
        words = ["", *_WORD.findall(sentence), ""]
        cased = map(self._form, words, words[1:], words[2:])
        return _WORD.sub(lambda _: next(cased), sentence)

    def _form(self, previous, word, following):
        forms = self._forms.get(word)
        if not forms:
            return word.capitalize()
        form = max(
            forms, key=lambda f: (self._after[previous, f] + self._before[f, following], forms[f])
        )
        return form if previous else form[0].upper() + form[1:]


def cleaned(fields, truecase):
    """A record's fields with all three faults put right. A cased story is returned unchanged."""
    sentences = fields.get("sentences")
    if not sentences or any(sentence != sentence.lower() for sentence in sentences):
        return fields
    summary = fields["summary"]
    return fields | {
        "sentences": [truecase(s) for s in without_stray_breaks(without_byline(sentences))],
        "summary": truecase(summary) if isinstance(summary, str) else [*map(truecase, summary)],
    }
