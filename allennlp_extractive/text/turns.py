"""Who speaks in a transcript that is plain text, and when."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_TIME = r"\d\d?(?::\d\d){1,2}"
_NAME = r"[^\W\d_][\w.'’-]{0,20}(?: [\w.'’-]{1,20}){0,2}"
# "[00:01:15] Anna Berg: ...", "Anna (1:15): ...", or "Anna Berg  1:15" on a line of its own.
_LABEL = re.compile(
    rf"\n(?:[\[(]?({_TIME})[\])]? )?({_NAME})"
    rf"(?:(?: [\[(]({_TIME})[\])])?(?:: |：)|  ?({_TIME})(?= *\r?\n))"
)
_FEWEST_TURNS = 3
_LEAST_SHARE = 0.4
"""Of the lines, those that start a turn. A news story has only a few, such as "READ:"."""


class Turn(NamedTuple):
    speaker: str
    time: float | None
    label: int | None
    """The sentence that opens with the speaker's name, unless that has a line of its own."""


def turns(text: str, spans: Sequence[tuple[int, int]]) -> dict[int, Turn]:
    """The turn of each sentence that is in one. Empty unless speakers take turns."""
    if text.count(":") + text.count("：") < _FEWEST_TURNS:
        return {}
    labels = list(_LABEL.finditer(f"\n{text}"))  # So a match starts where its line does in `text`.
    speakers = Counter(label[2] for label in labels)
    if len(labels) < _FEWEST_TURNS or len(speakers) in (1, len(labels)):
        return {}
    if len(labels) < _LEAST_SHARE * sum(map(bool, map(str.strip, text.splitlines()))):
        return {}
    starts, found = [label.start() for label in labels], {}
    current: tuple[int, Turn] | None = None
    for index, (start, _) in enumerate(spans):
        if (number := bisect_right(starts, start) - 1) < 0:
            continue
        if current is None or current[0] != number:
            label = labels[number]
            time = _seconds(label[1] or label[3] or label[4])
            current = number, Turn(label[2], time, None if label[4] else index)
        found[index] = current[1]
    return found


def _seconds(time: str | None) -> float | None:
    units = reversed(time.split(":")) if time else ()
    return float(sum(int(unit) * 60**place for place, unit in enumerate(units))) if time else None
