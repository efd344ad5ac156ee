"""Text split into cells, a whole file at once, and columns of cells grouped by their shape."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np

from slrlib.reading.questions import Choice, Question, choice, leave_out

MISSING = re.compile(
    r"\.*|\.[a-z]|-*|\*+|[–—?:]|\\N|#?N/?A|N\.A\.|<NA>|Na[NT]|#?null!?|none|missing", re.IGNORECASE
)
COMMENT = re.compile(rb' *"?#(?![\w/!?]*"?[,;\t|]|\d|N/A|NULL!)')  # not #1, #N/A or a cell "#,"
_NEWLINE, _SPACE, _QUOTE, _ZERO, _ONE = b'\n "01'
_WIDEST = 96  # bytes of a cell; no number or date is longer
_MOST_LISTED = 20


class Grid:
    """UTF-8 text that ends in a newline, split as `csv` splits it. " " is any run of spaces."""

    def __init__(self, text: bytes, delimiter: str) -> None:
        self.text, self.delimiter = text + bytes(_WIDEST), delimiter
        self.chars = chars = np.frombuffer(self.text, np.uint8)
        is_end = chars == ord(delimiter)
        if delimiter == " ":
            is_end &= ~np.isin(np.roll(chars, 1), (_SPACE, _NEWLINE, 0))
        ends = np.flatnonzero(is_end | (chars == _NEWLINE))
        self.unclosed: int | None = None  # the row of a quotation mark that swallows other rows
        if _QUOTE in text:
            ends = self._outside_quotes(ends)
        self.bounds = np.concatenate(([-1], ends))  # cell k lies between bounds k and k + 1
        stops = np.flatnonzero(chars[ends] == _NEWLINE) + 1
        self.widths = np.diff(stops, prepend=0)
        self.firsts = stops - self.widths

    def raw(self, row: int) -> list[str]:
        """Return the cells of a row, numbered from 1, as they are written."""
        bounds = self.bounds[self.firsts[row - 1] :][: self.widths[row - 1] + 1].tolist()
        return [self.text[start + 1 : end].decode() for start, end in pairwise(bounds)]

    def row(self, row: int) -> list[str]:
        """Return what a row's cells say, without the empty ones at its end."""
        cells = [clean(cell) for cell in self.raw(row)]
        return cells[: max((place for place, text in enumerate(cells, 1) if text), default=0)]

    def column(self, name: str, place: int, rows: np.ndarray) -> "Column":
        """Return one cell of each of these rows; a row that ends early gives an empty one."""
        widths = self.widths[rows - 1]
        cells = self.firsts[rows - 1] + np.minimum(place, widths - 1)
        starts = self.bounds[cells] + 1
        lengths = (self.bounds[cells + 1] - starts) * (place < widths)
        width = min(lengths.max(initial=0) // 8 * 8 + 8, _WIDEST)
        # Eight bytes at a time: a browser's 32-bit NumPy refuses a view of wider windows.
        windows = np.ndarray(len(self.text) - 8, "V8", self.text, strides=1)
        chars = windows[np.add.outer(starts, np.arange(0, width, 8))].view(np.uint8)
        masks = np.tri(width + 1, width, -1, np.uint8)  # row k keeps k bytes
        chars *= masks.take(lengths, axis=0, mode="clip")
        chars[lengths >= width, -1] = ord("~")  # so that a cell cut short is no number
        return Column(name, rows, chars, *_distinct(_shapes(chars)))

    def _outside_quotes(self, ends: np.ndarray) -> np.ndarray:
        """Drop the ends of cells that lie within a quotation."""
        chars, edges = self.chars, (ord(self.delimiter), _NEWLINE, 0)
        runs = np.flatnonzero(np.diff(chars == _QUOTE, prepend=False)).reshape(-1, 2)
        starts, stops = runs[(runs[:, 1] - runs[:, 0]) % 2 == 1].T  # "" changes nothing
        before = starts - 1
        padded = np.arange(len(before) if self.delimiter != " " else 0)
        while len(padded := padded[chars[before[padded]] == _SPACE]):  # as in: 1, "a"
            before[padded] -= 1
        # At the start of a cell a mark opens or closes a quotation. Elsewhere it can only close.
        flips = np.isin(chars[before], edges)
        count = np.cumsum(flips)
        inside = np.append(False, (count - np.maximum.accumulate(count * ~flips)) % 2 == 1)
        after = np.searchsorted(starts, ends)
        quoted, breaks = inside[after], chars[ends] == _NEWLINE
        closed = np.append(np.isin(chars[stops], (*edges, _SPACE)), False)
        if (swallowed := quoted & breaks & ~closed[after]).any():
            self.unclosed = 1 + int((breaks & ~quoted)[: swallowed.argmax()].sum())
        return ends[~quoted]


@dataclass(frozen=True)
class Column:
    """Cells as rows of bytes, and which `shape` each has among the column's `shapes`.

    The shape of 47.5 is 11.1. A million cells have a few shapes, and how a cell is written shows
    in its shape. So patterns run once on each shape, and NumPy does the rest.
    """

    name: str
    rows: np.ndarray
    chars: np.ndarray
    shapes: list[str]
    shape: np.ndarray

    def where(self, test: Callable[[str], object]) -> np.ndarray:
        """Mark the cells whose shape passes a test."""
        passed = np.array([bool(test(shape)) for shape in self.shapes], bool)
        return np.ones(len(self.rows), bool) if passed.all() else passed.take(self.shape)

    def by_shape(self) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
        """Yield each shape, the indices of its cells, and their digits from left to right."""
        order = self.shape.astype(np.min_scalar_type(len(self.shapes))).argsort(kind="stable")
        groups = np.split(order, np.bincount(self.shape).cumsum()[:-1])
        for shape, cells in zip(self.shapes, groups, strict=True):
            digits = self.chars.take(cells, axis=0) - _ZERO
            yield shape, cells, digits[:, digits[0] < 10]

    def select(self, keep: np.ndarray) -> "Column":
        if keep.all():
            return self
        used = np.bincount(self.shape[keep]) > 0
        shapes, shape = list(compress(self.shapes, used)), (used.cumsum() - 1)[self.shape[keep]]
        return Column(self.name, self.rows[keep], self.chars.compress(keep, 0), shapes, shape)

    def among(self, rows: np.ndarray | Iterable[int]) -> np.ndarray:
        """Mark the cells that lie in these rows."""
        rows = rows if isinstance(rows, np.ndarray) else np.fromiter(rows, int)
        same = np.array_equal(self.rows, rows)
        return np.ones(len(rows), bool) if same else np.isin(self.rows, rows, kind="table")

    def texts(self) -> np.ndarray:
        """Return what each cell says."""
        texts, which = _distinct(self.chars)
        return np.array(texts, object)[which]

    def ask(self, cells: np.ndarray, problem: str, *choices: Choice) -> Question:
        """Return a question about the first of the marked cells."""
        first = int(cells.argmax())
        (text,), _ = _distinct(self.chars[[first]])
        cell = f"{displayed(text)!r} in row {self.rows[first]}"
        return Question(f"column {self.name!r:.80}: {cell} {problem}", *choices)

    def require(self, good: np.ndarray, problem: str, *choices: Choice) -> None:
        """Ask about all the cells that are not good, so that one answer deals with them."""
        if good.all():
            return
        bad = self.select(~good)
        marks = list(dict.fromkeys(bad.texts()))
        if len(bad.rows) > 1:
            problem += f" ({len(bad.rows):,} such cells)"
        if good.any() and len(marks) <= max(2, good.sum()):  # else the column is mostly text
            missing = choice("Count such cells as missing", na_values=marks)
            choices += (leave_out(bad.rows),) * (len(bad.rows) <= _MOST_LISTED)
            choices += (missing,) * (len(marks) <= _MOST_LISTED)
        advice = "" if choices else "; correct the file, or choose another column"
        raise self.ask(~good, problem + advice, *choices)


def clean(cell: str) -> str:
    """Take off a cell's padding and quotation marks, and the = of a spreadsheet's ="001"."""
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        cell = cell[1:-1].replace('""', '"').strip()
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def displayed(text: str) -> str:
    """Lower the raised point that marks a workbook's typed numbers."""
    return re.sub(r"(?<=\d)·(?=\d)", ".", text)


def whole_numbers(digits: np.ndarray) -> np.ndarray:
    """Read each row of at most 18 digits as one number."""
    return np.einsum("ij,j->i", digits, 10 ** np.arange(digits.shape[1], dtype=np.int64)[::-1])


def _shapes(chars: np.ndarray) -> np.ndarray:
    """Turn each digit into 1, except a leading 0, which shows that 0,125 has no thousands."""
    digit = chars - _ZERO < 10
    masked = digit & ((chars != _ZERO) | np.roll(digit, 1))
    return chars + masked * (_ONE - chars)


def _distinct(chars: np.ndarray) -> tuple[list[str], np.ndarray]:
    """Return what the distinct rows of bytes say, and which of them each row is."""
    cells = chars.view(f"S{chars.shape[1]}").ravel()
    distinct = np.unique(cells)
    texts = [clean(cell.decode(errors="replace")) for cell in distinct.tolist()]
    return texts, distinct.searchsorted(cells)
