"""From the chosen columns' cells to `Data`."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from slrlib.datasets import Data
from slrlib.inputs import check_choice, check_count
from slrlib.reading import dates, doubts, numbers
from slrlib.reading.cells import MISSING, Column
from slrlib.reading.questions import choice, listed

_KINDS = {"dates": dates.is_date, "clock": dates.is_time, "numbers": numbers.is_number}
_READ_AS = {"accounts": "numbers", "h:mm": "clock", "m:ss": "clock", **{k: k for k in _KINDS}}


@dataclass
class Options:
    """The answers to questions about cells; `read_csv` describes them."""

    decimal: str | Mapping[str, str] | None = None
    dayfirst: bool | Mapping[str, bool] | None = None
    first_year: int | None = None
    read_as: Mapping[str, str] = field(default_factory=dict)
    na_values: Collection[str | float] = ()
    keep_values: Collection[str | float] = ()
    skip_rows: Collection[int] = ()
    keep_totals: bool = False

    def __post_init__(self) -> None:
        if self.dayfirst not in (None, True, False) and not isinstance(self.dayfirst, Mapping):
            raise ValueError(f"dayfirst must be True or False; got {self.dayfirst!r}")
        self.first_year = self.first_year and check_count(self.first_year, "first_year", least=100)
        self.na_values, self.keep_values = listed(self.na_values), listed(self.keep_values)
        self.skip_rows = [check_count(row, "each of skip_rows") for row in listed(self.skip_rows)]


def read_columns(
    columns: list[Column], units: list[str], options: Options, delimiter: str
) -> tuple[Data, doubts.Numbers, set[str]]:
    """Return the complete rows of x, y and any weights, their numbers, and the marks not found."""
    marks = {str(mark).strip(): _code(mark) for mark in options.na_values}
    unmatched = set(marks)
    present = [_present(column, options, delimiter, unmatched) for column in columns]
    complete = _some(np.logical_and.reduce(present), columns)
    kinds = [_kind(column.select(complete), options) for column in columns]
    shown = [numbers.shown_mark(column) for column in columns]

    found = {}  # numbers come first, since a code among them can make a row incomplete
    for i in (i for i, kind in enumerate(kinds) if kind == "numbers"):
        cells = present[i] & (complete | columns[i].where(numbers.is_number))
        column, name = columns[i].select(cells), columns[i].name
        decimal = _for(column, options.decimal)
        values, unit = numbers.read_numbers(
            column,
            decimal and check_choice(decimal, "decimal", (".", ",")),
            delimiter,
            set(filter(None, shown)),
            accounts=options.read_as.get(name) == "accounts",
        )
        unmatched -= {mark for mark, code in marks.items() if code in values}
        real = ~np.isin(values, list(marks.values()))
        cells[cells] = real
        found[i] = column.select(real), values[real], unit, cells
        complete = _some(complete & cells, columns)

    results, names, start = [], [], None
    for i, column in enumerate(column.select(complete) for column in columns):
        if i in found:
            _, values, unit, cells = found[i]
            values = values[complete[cells]]
            doubts.check_codes(column, values, [_code(kept) for kept in options.keep_values])
        elif kinds[i] == "dates":
            order, alone = _for(column, options.dayfirst), kinds.count("dates") == 1
            values, unit, since = dates.read_dates(column, order, options.first_year, alone=alone)
            start = start if i else since
        elif kinds[i] == "clock":
            values, unit = dates.read_times(column, options.read_as.get(column.name)), "seconds"
        else:
            values, unit = _two_labels(column)
        if i == 2:
            column.require((values >= 0) & (i in found), "cannot be a weight")
        notes = dict.fromkeys(note for note in (units[i], unit) if note)
        notes.pop(unit if unit in column.name else "", None)
        names.append(f"{column.name} ({', '.join(notes)})" if notes else column.name)
        results.append(values)
    x, y, weights = results[0], results[1], results[2] if len(results) > 2 else None
    rows, dropped = columns[0].rows[complete], int((~complete).sum())
    data = Data(x, y, names[0], names[1], dropped, rows=rows, weights=weights, x_start=start)
    return data, [found[i][:2] for i in found if i < 2], unmatched


def _for(column: Column, option: Any) -> Any:
    return option.get(column.name) if isinstance(option, Mapping) else option


def _code(mark: str | float) -> float:
    """Return the number that a mark stands for, so that -999 matches -999.00; else nan."""
    text = str(mark).strip().replace("−", "-")
    return float(text) if re.fullmatch(r"-?\d+(\.\d+)?(e[-+]?\d+)?", text) else np.nan


def _some(complete: np.ndarray, columns: list[Column]) -> np.ndarray:
    if not complete.any():
        raise ValueError(f"no row has a value for {' and '.join(repr(c.name) for c in columns)}")
    return complete


def _present(column: Column, options: Options, delimiter: str, unmatched: set[str]) -> np.ndarray:
    """Mark the cells that are not missing, and strike the marks that are found off `unmatched`."""
    missing, marks = column.where(MISSING.fullmatch), {str(m).strip() for m in options.na_values}
    if not any(numbers.is_number(text) or dates.is_date(text) for text in column.examples.values()):
        missing &= ~column.where(lambda text: text.lower() == "none")  # a label like any other
    dash = column.where(lambda text: text == "-")
    if options.read_as.get(column.name) == "accounts":
        missing &= ~dash
    elif dash.any() and "-" not in marks and delimiter != "|":
        padded = np.array([b" - " in cell.tobytes() for cell in column.chars[dash]])
        zero = choice("Read it as 0", read_as={column.name: "accounts"})
        if padded.any():
            gap = choice("Count it as missing", na_values=["-"])
            raise column.select(dash).ask(padded, "is padded as a zero is in accounts", zero, gap)
    shapes = {re.sub(r"\d", "0", mark) for mark in marks}
    alike = column.where(lambda text: re.sub(r"\d", "0", text) in shapes)
    texts = column.select(alike).texts().tolist()
    unmatched.difference_update(texts)
    missing[alike] |= np.array([text in marks for text in texts], bool)
    return ~missing


def _kind(column: Column, options: Options) -> str:
    """Say what most of a column's cells are."""
    if column.name in options.read_as:
        return _READ_AS[check_choice(options.read_as[column.name], "read_as", _READ_AS)]
    if dates.digits_are_dates(column):
        return "dates"
    counts = {kind: np.count_nonzero(column.where(test)) for kind, test in _KINDS.items()}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else "labels"


def _two_labels(column: Column) -> tuple[np.ndarray, str]:
    """Read a column with just two labels as 0 and 1, in alphabetical order."""
    texts = column.texts().tolist()
    labels = {text.casefold(): text for text in dict.fromkeys(texts)}
    if len(labels) != 2 or (len(texts) == 2 and re.match(r"\d", texts[0])):
        problem = "is not a number, or a date like 2020-12-31 23:59+01:00, nor is any other cell"
        column.require(column.rows < 0, f"{problem}: the column is text, and not just two labels")
    zero, one = sorted(labels)
    values = np.array([text.casefold() == one for text in texts], float)
    return values, f"0 = {labels[zero]}, 1 = {labels[one]}"
