"""Text split into cells, a whole file at once, and columns of cells grouped by their shape."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from slrlib.reading.questions import Choice, Question, choice, leave_out

MISSING = re.compile(r"\.*|-*|\*+|[–—?:]|\\N|#?N/?A|N\.A\.|<NA>|Na[NT]|#?null!?|none|missing", re.I)
COMMENT = re.compile(rb' *"?#(?![\w/!?]*"?[,;\t|]|\d|N/A|NULL!)')  # not #1, #N/A or a cell "#,"
_NEWLINE, _SPACE, _QUOTE, _ZERO = b'\n "0'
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
        chars *= np.tri(width + 1, width, -1, np.uint8).take(lengths, axis=0, mode="clip")
        chars[lengths >= width, -1] = ord("~")  # so that a cell cut short is no number
        flat = chars.ravel()
        digit = flat - _ZERO < 10
        digit &= (flat != _ZERO) | np.append(False, digit[:-1])  # a leading 0 is part of the shape
        shape, examples = _group((flat | -digit.view(np.uint8)).reshape(chars.shape))
        return Column(name, rows, chars, shape, dict(enumerate(_texts(chars[examples]))))

    def _outside_quotes(self, ends: np.ndarray) -> np.ndarray:
        chars, edges = self.chars, (ord(self.delimiter), _NEWLINE, 0)
        runs = np.flatnonzero(np.diff(chars == _QUOTE, prepend=False)).reshape(-1, 2)
        starts, stops = runs[(runs[:, 1] - runs[:, 0]) % 2 == 1].T  # "" changes nothing
        before = starts - 1
        padded = np.arange(len(before) if self.delimiter != " " else 0)
        while len(padded := padded[chars[before[padded]] == _SPACE]):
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
    """Cells as rows of bytes. Those that differ only in their digits have the same `shape`.

    A million cells have a few shapes, and how a cell is written shows in its shape. So patterns
    run on one of the `examples` of each, and NumPy does the rest.
    """

    name: str
    rows: np.ndarray
    chars: np.ndarray
    shape: np.ndarray
    examples: dict[int, str]

    def where(self, test: Callable[[str], object]) -> np.ndarray:
        """Mark the cells whose shape passes a test."""
        passed = [shape for shape, text in self.examples.items() if test(text)]
        if len(passed) in (0, len(self.examples)):
            return np.full(len(self.rows), bool(passed))
        return np.isin(self.shape, passed, kind="table")

    def by_shape(self) -> Iterator[tuple[np.ndarray, np.ndarray, bytes]]:
        """Yield each shape's cells: their indices, their bytes, and one of them as written."""
        order = np.argsort(self.shape.astype(np.min_scalar_type(self.shape.max())), kind="stable")
        counts = np.bincount(self.shape)
        for cells in np.split(order, np.cumsum(counts[counts > 0])[:-1]):
            chars = self.chars.take(cells, axis=0)
            yield cells, chars, chars[0].tobytes().rstrip(b"\0")

    def select(self, keep: np.ndarray) -> "Column":
        if keep.all():
            return self
        shape = self.shape[keep]
        examples = {k: self.examples[k] for k in np.flatnonzero(np.bincount(shape)).tolist()}
        return Column(self.name, self.rows[keep], self.chars.compress(keep, 0), shape, examples)

    def texts(self) -> np.ndarray:
        """Return what each cell says."""
        same, examples = _group(self.chars)
        return np.array(_texts(self.chars[examples]), object)[same]

    def ask(self, cells: np.ndarray, problem: str, *choices: Choice) -> Question:
        """Return a question about the first of the marked cells."""
        first = int(cells.argmax())
        cell = f"{_texts(self.chars[[first]])[0]!r} in row {self.rows[first]}"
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


def whole_numbers(chars: np.ndarray, places: Sequence[int]) -> np.ndarray:
    """Read the digits at these places, at most 18, of each row of bytes."""
    powers = 10 ** np.arange(len(places), dtype=np.int64)[::-1]
    return np.einsum("ij,j->i", chars.take(places, axis=1) - _ZERO, powers)


def _texts(chars: np.ndarray) -> list[str]:
    cells = chars.view(f"S{chars.shape[1]}").ravel().tolist()
    return [clean(cell.decode(errors="replace")) for cell in cells]


def _group(chars: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Number the distinct rows of bytes, by a 64-bit hash, and give the index of one of each."""
    hashes = np.zeros(len(chars), np.uint64)
    for word in chars.view(np.uint64).T:
        hashes ^= word
        hashes *= 0x9E3779B97F4A7C15  # 2⁶⁴ over the golden ratio, the usual mixer
        hashes ^= hashes >> 32
    ordered = np.sort(hashes)
    distinct = np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])
    group, examples = np.searchsorted(distinct, hashes), np.empty(len(distinct), int)
    examples[group] = np.arange(len(group))
    return group, examples
