"""Cut the lines of a CSV or TSV file into rows, and notice a quotation mark that joins rows."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import pairwise

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits


def cell_reader(lines: Iterator[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)


class Rows:
    """Yields each row's first line number, its cells or what is wrong with it, and any warnings."""

    def __init__(self, lines: Iterator[str | None], delimiter: str, width: int, first: int) -> None:
        self._lines, self._delimiter, self._width, self._number = lines, delimiter, width, first
        self._again: deque[str] = deque()
        self._taken: list[str] = []
        # The module's limit is global. Ours is checked in `_feed`, so it only has to be no lower.
        csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_RECORD))

    def __iter__(self) -> Iterator[tuple[int, list[str] | str, tuple[str, ...]]]:
        while True:
            self._taken = []
            row: list[str] | str | None
            warnings: tuple[str, ...] = ()
            try:
                row = next(cell_reader(self._feed(), self._delimiter), None)
            except csv.Error as error:
                row = self._without_quoting() or (
                    f"the quotes do not pair up by line {self._last_line} "
                    f"({error}); close the cell's quotes, and double each quote inside it"
                )
            else:
                if self._joins_whole_rows():
                    found = (
                        f'the quotation mark (") that opens a cell closes on line {self._last_line}'
                        ", but each line up to there is a whole row"
                    )
                    if row := self._without_quoting():
                        warnings = (f"{found}, and was read as one",)
                    else:
                        row = f"{found}; put the cell in quotes, and double each quote inside it"
            if row is None:
                return
            yield self._number, row, warnings
            self._number += len(self._taken)

    @property
    def _last_line(self) -> int:
        return self._number + len(self._taken) - 1

    def _feed(self) -> Iterator[str]:
        length = 0
        while (line := self._again.popleft() if self._again else next(self._lines, "")) != "":
            if line is None or (length := length + len(line)) > limits.MAX_RECORD:
                # Only reading a quoted cell finds its end, so this gives up on the file.
                what = f"the row at line {self._number}, where reading stopped,"
                raise InputError(limits.too_large(what, limits.MAX_RECORD))
            self._taken.append(line)
            yield line

    def _joins_whole_rows(self) -> bool:
        """Whether what was read as a cell with line breaks is rather several rows."""
        if len(self._taken) < 2 or self._width < 2:
            return False
        lines = [line for line in self._taken if line.strip()]
        if any(line.count(self._delimiter) != self._width - 1 for line in lines):
            return False
        firsts = [line.partition(self._delimiter)[0].strip() for line in lines]
        if self._delimiter == "\t":
            return all(firsts)  # A tab that starts a line indents a paragraph.
        # Commas are common in prose, so it also takes ids that count up.
        if not all(first.isdecimal() and len(first) < 20 for first in firsts):
            return False
        return all(int(one) + 1 == int(following) for one, following in pairwise(firsts))

    def _without_quoting(self) -> list[str] | None:
        """Many TSV files quote nothing, so there a cell may simply begin with a quotation."""
        cells = self._taken[0].rstrip("\r\n").split("\t")
        if self._delimiter != "\t" or len(cells) != self._width:
            return None
        self._again.extendleft(reversed(self._taken[1:]))
        del self._taken[1:]
        return cells
