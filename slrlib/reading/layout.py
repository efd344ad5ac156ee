"""Finding the table in a file: its delimiter, its header and its column names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from slrlib.reading.cells import COMMENT, MISSING, Grid, displayed
from slrlib.reading.dates import is_date, is_time
from slrlib.reading.numbers import is_number
from slrlib.reading.questions import Question, choice

TOP_ROWS = 200  # the delimiter and the header are judged from these
_MOST_UNITS = 3  # rows
Rows = dict[int, list[str]]
_YEAR = re.compile(r"(19|20)\d\d")
_CORNER = re.compile(r"id|name|sample|label|subject|year|date|time|", re.IGNORECASE)


def is_value(text: str) -> bool:
    """Say whether a cell is written like a number, a date or a time, or a bound such as <5."""
    return _is_value(re.sub("[0-9]", "1", text[:100]).lstrip("<>≤≥ "))


@lru_cache(4096)
def _is_value(shape: str) -> bool:
    return "1" in shape and (is_number(shape) or is_date(shape) or is_time(shape))


def is_name(text: str) -> bool:
    return not (MISSING.fullmatch(text) or is_value(text))


def find_delimiter(lines: list[bytes]) -> str:
    """Return the mark that best splits these lines into a header above rows of values."""
    text, scores = b"".join(lines), {}
    last = re.sub(rb'"[^"]*"', b"", text).splitlines()[-10:]
    punctuated = sum(bool(re.search(rb"[\t;|]|\D,|,\D", line)) for line in last)
    for mark in "\t;|," if 2 * punctuated > len(last) else "\t;|, ":
        grid = Grid(text, mark)
        rows = [row for n in range(len(grid.widths)) if len(row := grid.row(n + 1)) > 1]
        data = [row for row in rows if any(map(is_value, row))]
        widths = {len(row) - fewer for row in (data or rows)[-3:] for fewer in (0, 1)}
        named = any(len(row) in widths and _only_years(row) for row in rows)
        in_values = sum(len(cell) for row in data[-20:] for cell in row if is_value(cell))
        scores[mark] = (len(data), named, in_values, len(rows), mark.encode() in text.strip())
    most = max(score[0] for score in scores.values())
    common = [mark for mark, score in scores.items() if 2 * score[0] >= most]
    return max(common, key=lambda mark: scores[mark][1:])


class Layout:
    """Where a grid's table lies: its `header` row or 0, its `columns` and its `first` row."""

    def __init__(self, grid: Grid, header_row: int | None, row_names: bool | None) -> None:
        self.grid, self.given, self._row_names = grid, header_row is not None, row_names
        starts = grid.bounds[grid.firsts] + 1
        hashed = np.flatnonzero(b"#" in grid.text and np.isin(grid.chars[starts], list(b'# "')))
        self.comments = {int(k) + 1 for k in hashed if COMMENT.match(grid.text, starts[k])}
        numbers = (n for n in range(header_row or 1, len(starts) + 1) if n not in self.comments)
        self.top = top = dict(islice(((n, row) for n in numbers if (row := grid.row(n))), TOP_ROWS))
        if header_row and header_row not in (*top, *self.comments):
            raise ValueError(f"header_row is {header_row}, but the file has nothing in that row")
        if not top:
            raise ValueError("the file is empty")
        self._start = _first_values(top)
        self.header = header = self._find_header() if header_row is None else header_row
        data = [n for n in top if n > header and any(map(is_value, top[n]))]
        if row_names is None and header in top:
            row_names = _has_row_names(grid, header, data)
        self.shift = int(bool(row_names))  # cells of a row before that of its first column
        unnamed = [""] * (max(len(top[n]) for n in data or top) - self.shift)
        self.columns = _distinct(self._names(header) if header else unnamed)
        self.first = header + 1 if header or self.given or not data else data[0]

    def cells(self, row: int) -> list[str]:
        """Return one of the top rows with a cell for each column."""
        cells = self.top[row][self.shift :] + [""] * len(self.columns)
        return [displayed(cell) for cell in cells[: len(self.columns)]]

    def units(self, places: list[int]) -> list[int]:
        """Return the rows of units or descriptions: words above these columns' first values."""
        rows = [n for n in self.top if n >= self.first]
        columns = [[self.cells(n)[place] for n in rows] for place in places]
        valued = [cells for cells in columns if any(map(is_value, cells))]
        units = []
        for k, n in enumerate(rows[:_MOST_UNITS]):
            if any(map(is_value, self.top[n])):
                break
            words = [cells[k] for cells in valued if is_name(cells[k])]
            recurs = any(is_name(cells[k]) and cells[k] in cells[k + 1 :] for cells in columns)
            if words and not recurs and not any(word[0].isdigit() for word in words):
                units.append(n)
        return units

    def places(self, name: str) -> list[int]:
        numbered = [place for place in range(len(self.columns)) if name == f"column {place + 1}"]
        return _places(name, self.columns) or numbered

    def with_names(self, wanted: list[str]) -> "Layout":
        """A title can look like a header and a header like data, so the names asked for decide."""
        if not (self.given or all(map(self.places, wanted))):
            for n, row in self.top.items():
                may_head = n <= self._start or not any(map(is_value, row))
                if may_head and all(_places(name, self._names(n)) for name in wanted):
                    return Layout(self.grid, n, self._row_names)
        return self

    def _names(self, row: int) -> list[str]:
        first, *rest = map(displayed, self.grid.row(row))
        if first == "#" and self.grid.delimiter == " ":
            return rest
        return [first.removeprefix("# "), *rest]

    def _find_header(self) -> int:
        """Return the row that holds the names, or 0."""
        top, start, full = self.top, self._start, _full_rows(self.top)
        if not any(map(is_value, top[start])):  # columns of labels alone
            return start
        width = _usual_width(top, full)
        widest = max(self.grid.widths[start - 1], *(len(top[n]) for n in full if n >= start))

        def likeness(n: int) -> tuple[bool, int, int, bool, int]:
            """Prefer a row that fits, has most names, is in the last block, and is not prose."""
            block = next(gap for gap in range(n, -1, -1) if gap not in top)
            prose = top[n][0].endswith(":") or any(c[:1] == " " for c in self.grid.raw(n)[1:])
            return len(top[n]) <= widest, sum(map(is_name, top[n])), block, not prose, -n

        above = [n for n in top if n < start and len(top[n]) >= min(width, 2)]
        named = [n for n in above if sum(map(is_name, top[n])) > sum(map(is_value, top[n]))]
        header = max(named, key=likeness, default=0)
        if (not header or len(top[header]) < width) and _heads(start, top, full):
            return start
        comments = sorted(n for n in self.comments if n < start)[-2:]  # where savetxt puts names
        return header or next((n for n in comments if len(self._names(n)) == len(top[start])), 0)


def _full_rows(top: Rows) -> list[int]:
    """Return the rows that have two values, or else as many as any row has."""
    values = {n: min(sum(map(is_value, row)), 2) for n, row in top.items()}
    most = max(values.values())
    return [n for n in top if values[n] == most]


def _usual_width(top: Rows, full: list[int]) -> int:
    return Counter(len(top[n]) for n in reversed(full)).most_common(1)[0][0]


def _first_values(top: Rows) -> int:
    """Return the table's first row of values. Metadata above the table can hold values too."""
    full = _full_rows(top)
    width = _usual_width(top, full)
    wide = [n for n in top if len(top[n]) >= width]
    first_wide = next(n for n in wide if n in full)
    words = next((n for n in wide if not any(map(is_value, top[n]))), None)
    if words in full or (words is None and _heads(first_wide, top, full)):
        return first_wide  # a table of labels, or a header of years
    if words and words - 1 not in top:  # a header after a gap ends the metadata
        below = [n for n in full if n > words]
        return below[0] if 2 * len(below) > len(full) else full[0]
    return full[0]


def _only_years(row: list[str]) -> bool:
    return all(_YEAR.fullmatch(cell) for cell in row if is_value(cell))


def _heads(n: int, top: Rows, full: list[int]) -> bool:
    """Say whether a row with values is a header: they are years, or follow a name such as id."""
    row, below = top[n], [top[other] for other in full if other > n]
    if _only_years(row) and not any(map(_only_years, below)):
        return True
    over_values = is_name(row[0]) and all(is_value(other[0]) for other in below)
    corner = _CORNER.fullmatch(row[0]) and all(is_name(other[0]) for other in below)
    return bool(below and (over_values or corner))


def _has_row_names(grid: Grid, header: int, data: list[int]) -> bool:
    """Say whether each row starts with a name that the header has no cell for, as R writes."""
    width, rows = len(grid.raw(header)), [grid.raw(n) for n in data]
    if not rows or any(len(row) != width + 1 for row in rows) or not grid.raw(header)[-1].strip():
        return False
    trailing = not any(row[-1].strip() for row in rows)  # or else a last column that is empty
    quoted = all(row[0].startswith('"') for row in rows)
    if trailing and not (quoted and any(is_value(cell) for cell in rows[0])):
        return False
    if quoted and (not trailing or all(row[0].strip('"').isdigit() for row in rows)):
        return True
    ways = [choice("Read the first cell of each row as its name", row_names=True)]
    ways += [choice("Ignore the last cell, which is empty", row_names=False)] * trailing
    cause = f"a name is missing, or a cell holds {grid.delimiter!r} without quotation marks"
    problem = f"row {data[0]} has {width + 1} cells but the header has {width}: {cause}"
    raise Question(problem, *ways)


def _distinct(header: list[str]) -> tuple[str, ...]:
    """Name each column, by its place where the header leaves it blank or repeats itself."""
    counts = Counter(header)
    return tuple(
        (name if counts[name] == 1 else f"{name} (column {place})") if name else f"column {place}"
        for place, name in enumerate(header, 1)
    )


def _places(wanted: str, names: Sequence[str]) -> list[int]:
    """Return the columns that go by a name, whatever its letter case and spacing."""
    if wanted in names:
        return [names.index(wanted)]
    return [
        place
        for place, name in enumerate(names)
        if _folded(wanted) in map(_folded, (name, name.removesuffix(f" (column {place + 1})")))
    ]


def _folded(name: str) -> str:
    return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", str(name)).casefold())
