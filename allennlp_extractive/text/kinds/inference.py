"""From the shapes and cues of lines, and from their neighbours, to a kind for each sentence."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from allennlp_extractive.text.kinds import cues, regions, shapes
from allennlp_extractive.text.parts import Kind, Part, parts_of
from allennlp_extractive.text.punctuation import LINE_BREAK, LIST_MARKER, is_finished

_LONGEST_HEADING = 14
"""Words, unless it is in capitals or title case. A longer line is a sentence without its stop."""
_LONGEST_LABEL = 2
"""Words before a colon, as in "Side effects:". A longer line leads into what follows."""
_LONGEST_RUN_IN = 6
_LONGEST_NOTICE = 400
"""Characters. A longer sentence is more than the stock phrase in it."""
_LONGEST_CAPTION = 6
"""Sentences. Text that has lost its line breaks goes on after a caption."""
_PUNCTUATED = 0.4
"""The share of a text in finished sentences, above which a line without a stop stands out."""
_SHORTEST_LIST = 3
"""So many lines in a row without stops are a list, not a heading and its subheading."""

_GOES_ON = re.compile(r"(?:[,;:：，、；]|[-–—]|\b(?:and|or|the|a|of|to))\s*\Z")
_RUN_IN = re.compile(r"\.(?:--|—)\Z")
_VERB = re.compile(r"\b(?:shall|must|may|will|can|is|are|was|were|has|have|means|applies)\b")
_LEADS_IN = ("example:", "include:", "including:", "said:", "says:", "wrote:", "follows:")
_SPEAKER = re.compile(r"(?:[\[(]?[\d:]{4,8}[\])]? )?(?:<\w{1,20}>|[#\w][\w#.' -]{0,30}[:：])")
_DIVISION = re.compile(r"[`\"“]{0,2}(?:[^\W\d]{3}|§)")
_FIRST_WORD = re.compile(r"[(\[*]?([^\W\d_]+)")
# Nearly every sentence of prose starts so, and ends in a stop. It needs no look at its shape.
_PLAIN_START = re.compile(r"[\"'“‘]?([^\W\d_][a-zß-ÿа-я]*)(?:[ '’-]|, (?![A-Z]\.))")


def sentence_kinds(
    text: str, spans: Sequence[tuple[int, int]], parts: Sequence[Part] = ()
) -> tuple[Kind, ...]:
    """Each sentence's kind: that of its part, or where that says nothing more, an inferred one."""
    inferred = _Inference(text, spans).kinds()
    if not parts:
        return tuple(inferred)
    return tuple(
        kind if part is None or _is_plain(part) else part.kind
        for kind, part in zip(inferred, parts_of(spans, parts), strict=True)
    )


def _is_plain(part: Part) -> bool:
    """Speech has neither headings nor reliable stops."""
    return part.kind is Kind.PARAGRAPH and part.speaker is None and part.time is None


def _is_run_in_heading(sentence: str) -> bool:
    """As "2. Grant of Licence." is, where a clause goes on in the same line."""
    rest = shapes.after_label(sentence) if sentence[0].isdigit() else None
    return bool(rest and shapes.word_count(rest) <= _LONGEST_RUN_IN and shapes.is_title(rest))


class _Inference:
    def __init__(self, text: str, spans: Sequence[tuple[int, int]]) -> None:
        self._text, self._spans = text, spans
        self._sentences = [text[start:end].strip() for start, end in spans]
        self._kinds = [Kind.PARAGRAPH] * len(spans)
        self._bare: list[int] = []
        """The lines that have no stop, and that only their neighbours can explain."""

    def kinds(self) -> list[Kind]:
        kinds, plain_start, cue_words = self._kinds, _PLAIN_START.match, cues.FIRST_WORDS
        for index, sentence in enumerate(self._sentences):
            start = plain_start(sentence) if sentence.endswith((".", '."')) else None
            if not start:
                self._read(index)
            elif (word := start[1].lower()) in cue_words:
                self._read_cue(index, word)
            elif word in shapes.DIVISIONS:
                self._read(index)
        self._read_bare_lines()
        for kind, phrase in cues.inner_cues(self._text):
            for index, sentence in enumerate(self._sentences):
                if len(sentence) <= _LONGEST_NOTICE and phrase.search(sentence):
                    kinds[index] = kind
        for block in regions.code_blocks(self._text):
            first, last = (bisect_left(self._spans, (place, 0)) for place in block)
            self._mark(range(first, last), Kind.CODE)
        return kinds

    def _mark(self, indices: Sequence[int], kind: Kind) -> None:
        for index in indices:
            self._kinds[index] = kind

    def _starts_line(self, index: int) -> bool:
        if index in (0, len(self._spans)):
            return True
        gap = self._spans[index - 1][1], self._spans[index][0]
        return LINE_BREAK.search(self._text, *gap) is not None

    def _line(self, first: int) -> range:
        """The sentences from this one to the end of its line, which may be a wrapped paragraph."""
        end = first + 1
        while not self._starts_line(end):
            end += 1
        return range(first, end)

    def _text_of(self, line: range) -> str:
        return self._text[self._spans[line[0]][0] : self._spans[line[-1]][1]].strip()

    def _read(self, index: int) -> None:
        sentence = self._sentences[index]
        start = _FIRST_WORD.match(sentence)
        if start and (word := start[1].lower()) in cues.FIRST_WORDS:
            self._read_cue(index, word)
        if sentence and self._kinds[index] is Kind.PARAGRAPH and self._starts_line(index):
            self._read_line(index)

    def _read_cue(self, index: int, word: str) -> None:
        sentence = self._sentences[index]
        kind = cues.opening_cue(sentence, word)
        if kind is None or self._kinds[index] is Kind.REFERENCE or sentence[0] in "\"'“‘":
            return
        if kind is Kind.CAPTION:
            if self._starts_line(index):
                line = self._line(index)
                self._mark(line[:_LONGEST_CAPTION], kind)
        elif len(sentence) <= _LONGEST_NOTICE:
            self._kinds[index] = kind

    def _read_line(self, first: int) -> None:
        sentence, line = self._sentences[first], self._line(first)
        if entries := regions.reference_list(self._sentences, first):
            self._mark(entries, Kind.REFERENCE)
            self._kinds[first] = Kind.HEADING
        elif len(line) == 1 and shapes.is_rule(sentence):
            self._kinds[first] = Kind.RULE
        elif shapes.is_marked_heading(sentence):
            self._mark(line, Kind.HEADING)
        elif sentence[0] == ">" and not sentence.startswith(">>> "):
            self._mark(line, Kind.QUOTED_REPLY)
        elif regions.is_reference(whole := self._text_of(line)):
            self._mark(line, Kind.REFERENCE)
        elif shapes.is_contents_line(whole):
            self._mark(line, Kind.TABLE)
        elif self._is_numbered_heading(first, whole):
            self._mark(line, Kind.HEADING)
        elif len(line) > 1 and _is_run_in_heading(sentence):
            self._kinds[first] = Kind.HEADING
        elif not is_finished(whole) and (kind := self._unfinished_kind(first, line)):
            self._mark(line, kind)
        elif LIST_MARKER.match(sentence):
            self._mark(line, Kind.LIST_ITEM)
        elif whole.isupper() and len(line) == 1 and self._is_heading_in_capitals(whole):
            self._kinds[first] = Kind.HEADING
        elif len(line) == 1 and not is_finished(whole) and self._is_bare(whole):
            self._bare.append(first)

    def _is_numbered_heading(self, index: int, line: str) -> bool:
        """Such as "SEC. 2. FINDINGS.", "(a) Grants.--" and "3.1 Data", but no numbered step."""
        if _RUN_IN.search(line[-3:]):
            return shapes.word_count(line) <= _LONGEST_HEADING
        rest = shapes.after_label(line)
        if rest is None or rest[:1].islower():
            return False
        if _DIVISION.match(line):
            is_apart = not line[: len(line) - len(rest)].rstrip()[-1].isalnum() or not rest
            is_phrase = shapes.word_count(rest) <= 2 * _LONGEST_HEADING and not _VERB.search(rest)
            is_phrase = is_phrase and (is_apart or not is_finished(line) or shapes.is_title(rest))
            return is_phrase or (rest.isupper() and self._has_small_letters)
        if LIST_MARKER.match(line) and self._is_next_to_an_item(index):
            return False
        if is_finished(line):
            is_name = line[0].isalpha() and not rest.isupper()  # "A. Lund."
            return not is_name and shapes.is_title(rest) and self._has_small_letters
        return shapes.word_count(rest) <= _LONGEST_HEADING and not _GOES_ON.search(rest)

    def _is_next_to_an_item(self, index: int) -> bool:
        near = self._sentences[max(0, index - 1) : index] + self._sentences[index + 1 : index + 2]
        return any(sentence[:1].isdigit() and LIST_MARKER.match(sentence) for sentence in near)

    def _unfinished_kind(self, first: int, line: range) -> Kind | None:
        sentence = self._sentences[first]
        if len(line) > 1 and sentence[0] != "|":
            return None
        if shapes.is_byline(sentence):
            return Kind.BYLINE
        if LIST_MARKER.match(sentence):
            return None
        if kind := shapes.technical_kind(sentence):
            return kind
        is_label = sentence[-1] in ":：" and shapes.word_count(sentence) <= _LONGEST_LABEL
        is_label = is_label and not sentence.endswith(_LEADS_IN) and not _VERB.search(sentence)
        return Kind.HEADING if is_label else None

    def _is_heading_in_capitals(self, line: str) -> bool:
        is_short = shapes.word_count(line) <= _LONGEST_HEADING or not is_finished(line)
        return is_short and shapes.is_title(line) and self._has_small_letters

    def _is_bare(self, line: str) -> bool:
        if _GOES_ON.search(line[-5:]):
            return False
        speaker = _SPEAKER.match(line)
        return not speaker or self._turns[speaker[0]] == 1

    def _may_be_heading(self, index: int) -> bool:
        line = self._sentences[index]
        if line.split(None, 1)[0].islower() and self._has_capitals:
            return False
        return shapes.word_count(line) <= _LONGEST_HEADING or shapes.is_title(line)

    def _read_bare_lines(self) -> None:
        runs: list[list[int]] = []
        for index in self._bare:
            if runs and runs[-1][-1] == index - 1:
                runs[-1].append(index)
            else:
                runs.append([index])
        for run in runs:
            is_last = run[-1] == len(self._spans) - 1
            is_led_into = run[0] > 0 and self._sentences[run[0] - 1].endswith((":", "："))
            if is_last or not self._is_punctuated:
                self._mark(self._titles(run), Kind.HEADING)
            elif is_led_into or (len(run) >= _SHORTEST_LIST and run[0] > 0):
                self._mark(run, Kind.LIST_ITEM)
                self._mark(self._titles(run[-1:]), Kind.HEADING)
            else:
                self._mark(list(filter(self._may_be_heading, run)), Kind.HEADING)

    def _titles(self, run: list[int]) -> list[int]:
        if not self._has_small_letters:
            return []
        return [index for index in run if shapes.is_title(self._sentences[index])]

    @cached_property
    def _has_capitals(self) -> bool:
        return not self._text.islower()

    @cached_property
    def _has_small_letters(self) -> bool:
        """Whether a line in capitals stands out."""
        in_capitals = sum([len(sentence) for sentence in self._sentences if sentence.isupper()])
        return 2 * in_capitals < sum(map(len, self._sentences))

    @cached_property
    def _is_punctuated(self) -> bool:
        finished = other = 0
        for sentence, kind in zip(self._sentences, self._kinds, strict=True):
            if sentence.endswith((".", '"', ":", ";")) or is_finished(sentence):
                finished += len(sentence)
            elif kind is Kind.PARAGRAPH:
                other += len(sentence)
        return finished >= _PUNCTUATED * (finished + other)

    @cached_property
    def _turns(self) -> Counter[str]:
        """How many sentences start with each speaker's name."""
        return Counter(match[0] for match in map(_SPEAKER.match, self._sentences) if match)
