"""From the cues that were shown to the words that were said, and who said them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from allennlp_extractive.reading.formats._blocks import SENTENCE_END, Block, clean

_NEW_TURN = re.compile(r">>+ ?|[-–—] ?(?=[^\d\s-])")
_NAME = re.compile(r"((?:[^\W\d_][\w.'’-]* ?){1,4}(?:\d+|\([^()]{1,20}\))?): ")
_SOUND = re.compile(r"\[[^\[\]]*\]|\([^()a-z]*\)|^\([^()]*\)$|[♪♫][^♪♫]*[♪♫]?")
_ROLLING_GAP = 0.1
"""Seconds. A rolling caption replaces the last at once; words after a gap were said again."""
_PAUSE = 5.0
"""Seconds of silence that no sentence spans."""
_UNPUNCTUATED = 100
"""Words for each full stop, above which captions were written without punctuation."""
_PASSAGE = 20
"""Words, about a spoken sentence, after which such captions are cut at the end of a cue."""


class Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]
    voice: str | None


def speech(cues: Sequence[Cue]) -> tuple[list[Block], list[str]]:
    """A block for each cue and turn, and any warning."""
    blocks = list(_turns(list(_once(cues))))
    words = sum(len(block.text.split()) for block in blocks)
    stops = sum(bool(SENTENCE_END.search(word)) for block in blocks for word in block.text.split())
    if words <= _UNPUNCTUATED * max(stops, _PASSAGE / _UNPUNCTUATED):
        return blocks, []
    length = 0
    for block in blocks:
        if length >= _PASSAGE or block.joint is None:
            block.joint, length = None, 0
        length += len(block.text.split())
    return blocks, [
        f"the captions have next to no punctuation, so passages of about {_PASSAGE} words "
        "stand for sentences"
    ]


def _once(cues: Sequence[Cue]) -> Iterator[Cue]:
    """Without what a rolling caption repeats: the last lines of the cue before, or their start."""
    shown: list[str] = []
    last = Cue(0, 0, [], None)
    for cue in cues:
        if not (lines := list(filter(None, map(clean, cue.lines)))):
            continue
        new = " ".join(lines) + " "
        if cue.start - last.end <= _ROLLING_GAP and cue.voice == last.voice:
            endings = (" ".join(shown[index:]) + " " for index in range(len(shown)))
            new = new.removeprefix(next(filter(new.startswith, endings), ""))
        yield cue._replace(lines=_last_characters(lines, len(new) - 1))
        shown, last = lines, cue


def _last_characters(lines: list[str], count: int) -> list[str]:
    return "\n".join(lines)[-count:].split("\n") if count > 0 else []


def _turns(cues: Sequence[Cue]) -> Iterator[Block]:
    names = _speakers(cues)
    speaker, silent_since = None, 0.0
    for cue in cues:
        is_new = cue.start - silent_since > _PAUSE or cue.voice not in (None, speaker)
        speaker = cue.voice or speaker
        for line in _by_turn(cue.lines, names):
            if mark := _NEW_TURN.match(line):
                line, speaker, is_new = line[mark.end() :], cue.voice, True
            if (label := _NAME.match(line)) and label[1] in names:
                is_new |= label[1] != speaker
                line, speaker = line[label.end() :], label[1]
            if said := clean(_SOUND.sub(" ", line)):
                yield Block(said, speaker=speaker, time=cue.start, joint=None if is_new else " ")
                is_new = False
        silent_since = cue.end if not is_new else -_PAUSE - 1


def _by_turn(lines: list[str], names: set[str]) -> list[str]:
    """The lines of a cue, joined but for those that start a turn."""
    turns: list[str] = []
    for line in lines:
        label = _NAME.match(line)
        if not turns or _NEW_TURN.match(line) or (label and label[1] in names):
            turns.append(line)
        else:
            turns[-1] += f" {line}"
    return turns


def _speakers(cues: Sequence[Cue]) -> set[str]:
    """The labels, as in "Ada Roy: Yes", that are names: in capitals, or capitalized and recurring.

    Where nearly every cue has a label, as in a meeting's transcript, so is one that appears once.
    """
    lines = (_NEW_TURN.sub("", line, count=1) for cue in cues for line in cue.lines)
    counts = Counter(label[1] for line in lines if (label := _NAME.match(line)))
    if counts.total() > 0.8 * len(cues) and len(cues) > 1:
        return set(counts)
    return {name for name, n in counts.items() if name.isupper() or (n > 1 and name.istitle())}
