"""Put the lines of a PDF in reading order, and gather them into paragraphs."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from allennlp_extractive.reading.formats._blocks import CAPTION, SENTENCE_END
from allennlp_extractive.reading.formats._pdf_lines import Line, is_level

BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙·➢►✓*–-] |[•●]")
NUMBERED = re.compile(r"(?:\d{1,2}[.)]|\(?[a-z\d]{1,3}\)|\[\d{1,3}\]) ")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d+|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?\W*", re.I)

# Lengths are in type sizes.
_COLUMN = 10
"""The width of about four words. A narrower run of words is a cell or a label, not a column."""
_INDENT = 0.7
_SAME_SIZE = 0.06
_PARAGRAPH_GAP = 1.2
"""Lines that are further apart than this many times the usual distance are in two paragraphs."""
_MARGIN_ROWS = 2
_REPEATS = 3
"""Text at the same height in the margin of this many pages, or of all, is a running head."""
_NEAR_FLOWS = 8
"""How far back in the order of drawing a line's column is looked for. It bounds the time."""


def without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """Without page numbers, or the lines that recur at the top or bottom but for their digits."""

    def key(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.y)

    margins = [_margin_rows(page) for page in pages]
    counts = Counter(k for rows in margins for k in {key(line) for row in rows for line in row})
    needed = max(2, min(_REPEATS, len(pages)))
    heights = Counter(
        round(row[0].y)
        for rows in margins
        for row in rows
        if any(counts[key(line)] >= needed for line in row)
    )
    dropped = {
        id(line)
        for rows in margins
        for row in rows
        # The head of a short chapter does not recur, but it stands where most pages have one.
        if heights[round(row[0].y)] > len(pages) / 2
        or any(counts[key(line)] >= needed for line in row)
        or (len(row) == 1 and _PAGE_NUMBER.fullmatch(row[0].text))
        for line in row
    }
    kept = [[line for line in page if id(line) not in dropped] for page in pages]
    return kept if any(kept) else pages


def _margin_rows(page: list[Line]) -> list[list[Line]]:
    """The first and last rows of lines, if a gap sets them off from the rest."""
    by_height = defaultdict(list)
    for line in page:
        by_height[round(line.y)].append(line)
    rows = [by_height[y] for y in sorted(by_height)]
    found = []
    for side in (rows, rows[::-1]):
        pairs = enumerate(pairwise(side[: _MARGIN_ROWS + 1]), 1)
        gaps = [n for n, (a, b) in pairs if abs(a[0].y - b[0].y) > 1.6 * a[0].font.size]
        found += side[: max(gaps, default=len(rows) == 1)]
    return found


def flows(page: list[Line]) -> list[list[Line]]:
    """The page's runs of lines, each going down one column, in reading order.

    That is the order of drawing, but where a file draws across its columns, or the last one first.
    """
    found: list[list[Line]] = []
    for line in _rows(page):
        near = found[: -_NEAR_FLOWS - 1 : -1] if _is_wide(line) else found[:-3:-1]
        if flow := next((flow for flow in near if _is_below(flow[-1], line)), None):
            flow.append(line)
        else:
            found.append([line])
    letters = "".join(line.text[:10] for line in page)
    if sum(unicodedata.bidirectional(c) in ("R", "AL") for c in letters) > len(letters) / 2:
        return found
    ordered: list[list[Line]] = []
    for flow in found:
        first = max(0, len(ordered) - _NEAR_FLOWS)
        later = (i for i in range(first, len(ordered)) if _is_left_of(flow, ordered[i]))
        ordered.insert(next(later, len(ordered)), flow)
    return ordered


def _rows(page: list[Line]) -> list[Line]:
    """Runs of words at one height become one line, unless they are in columns of text."""
    rows: list[Line] = []
    column_starts = Counter(round(line.left) for line in page if _is_wide(line))
    for last, line in zip([None, *page], page, strict=False):
        if last is None or not is_level(last, line) or _are_columns(last, line, column_starts):
            rows.append(line)
        else:
            row = rows[-1]
            rows[-1] = replace(
                max(row, line, key=lambda part: len(part.text)),
                text=f"{row.text} {line.text}",
                left=min(row.left, line.left),
                right=max(row.right, line.right),
                cells=row.cells + 1,
            )
    return rows


def _are_columns(last: Line, line: Line, starts: Counter[int]) -> bool:
    def starts_column(part: Line) -> bool:
        return starts[round(part.left)] >= _REPEATS

    is_apart = line.left - last.left > _COLUMN * line.font.size
    return (
        is_apart
        and all(starts_column(part) or _is_wide(part) for part in (last, line))
        and (starts_column(last) or starts_column(line))
    )


def _is_wide(line: Line) -> bool:
    return line.right - line.left > _COLUMN * line.font.size


def _is_below(last: Line, line: Line) -> bool:
    is_near = 0 < line.y - last.y < 3 * line.font.size
    return is_near and line.left < last.right + 2 * line.font.size and last.left < line.right


def _is_left_of(flow: list[Line], other: list[Line]) -> bool:
    if any(sum(map(_is_wide, lines)) < _REPEATS for lines in (flow, other)):
        return False
    is_beside = flow[0].y < other[-1].y and other[0].y < flow[-1].y
    return is_beside and max(line.right for line in flow) < min(line.left for line in other)


def usual_pitches(all_flows: list[list[Line]]) -> dict[float, float]:
    """For each type size, the commonest distance from a full line to the next of its sentence."""
    counts: dict[float, Counter[float]] = defaultdict(Counter)
    for flow in all_flows:
        for last, line in pairwise(flow):
            if last.font.size == line.font.size and not SENTENCE_END.search(last.text):
                counts[line.font.size][round(line.y - last.y, 1)] += len(last.text)
    return {size: pitches.most_common(1)[0][0] for size, pitches in counts.items()}


def paragraphs(flow: list[Line], pitches: dict[float, float]) -> Iterator[list[Line]]:
    start = 0
    for index in range(1, len(flow)):
        # The margin is that of the lines nearby, since a quotation or an abstract has its own.
        right = max(line.right for line in flow[max(start, index - 3) : index + 2])
        if _starts_paragraph(flow[index - 1], flow[index], right, pitches, index - start):
            yield flow[start:index]
            start = index
    yield flow[start:]


def has_same_type(one: Line, other: Line) -> bool:
    if abs(one.font.size - other.font.size) > _SAME_SIZE * one.font.size:
        return False
    return one.font[1:] == other.font[1:] or not (one.is_uniform or other.is_uniform)


def _starts_paragraph(
    last: Line, line: Line, right: float, pitches: dict[float, float], lines_so_far: int
) -> bool:
    size = line.font.size
    if line.y - last.y > _PARAGRAPH_GAP * max(pitches.get(size, 0), 1.1 * size):
        return True
    has_ended = bool(SENTENCE_END.search(last.text)) or last.text.endswith(":")
    if BULLET.match(line.text) and (has_ended or line.text[0] not in "*–-"):
        return True
    first_word = (line.right - line.left) * (line.text + " ").index(" ") / len(line.text)
    is_short = right - last.right > first_word + size
    if line.text[0].islower() and not has_ended and not is_short:
        return False
    if not has_same_type(last, line):
        return True
    if line.font.is_monospaced and line.is_uniform and not is_short:
        return False
    if has_ended and (CAPTION.match(line.text) or NUMBERED.match(line.text)):
        return True
    if has_ended and lines_so_far > 1 and abs(line.left - last.left) > _INDENT * size:
        return True
    is_centred = abs(last.left + last.right - line.left - line.right) < size < last.left - line.left
    is_in_sentence = line.text[0].islower() and not has_ended and _is_wide(last)
    return is_short and not is_centred and not is_in_sentence
