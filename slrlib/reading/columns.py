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
from slrlib.reading.numbers import Numbers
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
    na_values: Collection[str] = ()  # a number is turned into its text
    keep_values: Collection[str | float] = ()
    skip_rows: Collection[int] = ()
    keep_totals: bool = False

    def __post_init__(self) -> None:
        if self.dayfirst not in (None, True, False) and not isinstance(self.dayfirst, Mapping):
            raise ValueError(f"dayfirst must be True or False; got {self.dayfirst!r}")
        self.first_year = self.first_year and check_count(self.first_year, "first_year", least=100)
        for kind in self.read_as.values():
            check_choice(kind, "read_as", _READ_AS)
        self.na_values = [str(mark).strip() for mark in listed(self.na_values)]
        self.keep_values = listed(self.keep_values)
        self.skip_rows = [check_count(row, "each of skip_rows") for row in listed(self.skip_rows)]


def read_columns(
    columns: list[Column], units: list[str], options: Options, delimiter: str
) -> tuple[Data, list[Numbers], set[str]]:
    """Return the complete rows of x, y and any weights, their numbers, and the marks not found."""
    total, unmatched = len(columns[0].rows), set(options.na_values)
    shown = {mark for column in columns if (mark := numbers.shown_mark(column))}
    columns = [_without_missing(column, options, delimiter, unmatched) for column in columns]
    rows = _complete_rows(columns)
    kinds = [_kind(column.select(column.among(rows)), options) for column in columns]

    found = {}  # numbers come first, since a code among them can make a row incomplete
    for i in (i for i, kind in enumerate(kinds) if kind == "numbers"):
        read = _numbers(columns[i], rows, options, delimiter, shown)
        unmatched -= {mark for mark in options.na_values if _code(mark) in read.values}
        found[i] = read.select(~np.isin(read.values, [_code(m) for m in options.na_values]))
        columns[i] = found[i].column
        rows = _complete_rows(columns)

    results, names, start = [], [], None
    for i, column in enumerate(column.select(column.among(rows)) for column in columns):
        read_as = options.read_as.get(column.name)
        if kinds[i] == "numbers":
            values, unit = found[i].values[columns[i].among(rows)], found[i].unit
            doubts.check_codes(column, values, [_code(kept) for kept in options.keep_values])
            if not read_as and not unit:
                doubts.check_calendar(column, values)
        elif kinds[i] == "dates":
            order, alone = _for(column, options.dayfirst), kinds.count("dates") == 1
            values, unit, since = dates.read_dates(
                column, order, options.first_year, alone=alone, told=bool(read_as)
            )
            start = since if i == 0 else start
        elif kinds[i] == "clock":
            values, unit = dates.read_times(column, read_as), "seconds"
        else:
            values, unit = _two_labels(column)
        if i == 2:
            column.require((values >= 0) & (kinds[i] == "numbers"), "cannot be a weight")
        names.append(_label(column.name, units[i], unit))
        results.append(values)
    x, y, weights = results[0], results[1], results[2] if len(results) > 2 else None
    dropped = total - len(rows)
    data = Data(x, y, names[0], names[1], dropped, rows=rows, weights=weights, x_start=start)
    return data, [found[i] for i in found if i < 2], unmatched


def _without_missing(
    column: Column, options: Options, delimiter: str, unmatched: set[str]
) -> Column:
    """Drop the missing cells, and strike the marks that are found off `unmatched`."""
    missing = column.where(MISSING.fullmatch)
    if not any(numbers.is_number(shape) or dates.is_date(shape) for shape in column.shapes):
        missing &= ~column.where(lambda text: text.lower() == "none")  # a label like any other
    dash = column.where(lambda text: text == "-")
    if options.read_as.get(column.name) == "accounts":
        missing &= ~dash
    elif "-" not in options.na_values and delimiter != "|":
        padded = np.array([b" - " in cell.tobytes() for cell in column.chars[dash]])
        if padded.any():
            zero = choice("Read it as 0", read_as={column.name: "accounts"})
            gap = choice("Count it as missing", na_values=["-"])
            raise column.select(dash).ask(padded, "is padded as a zero is in accounts", zero, gap)
    shapes = {re.sub(r"\d", "1", mark) for mark in options.na_values}
    alike = column.where(lambda shape: shape.replace("0", "1") in shapes)
    texts = column.select(alike).texts()
    unmatched.difference_update(texts)
    missing[alike] |= np.isin(texts, list(options.na_values))
    return column.select(~missing)


def _complete_rows(columns: list[Column]) -> np.ndarray:
    rows = columns[0].rows
    for column in columns[1:]:
        rows = column.rows[column.among(rows)]
    if not len(rows):
        raise ValueError(f"no row has a value for {' and '.join(repr(c.name) for c in columns)}")
    return rows


def _kind(column: Column, options: Options) -> str:
    """Say what most of a column's cells are."""
    if column.name in options.read_as:
        return _READ_AS[options.read_as[column.name]]
    if dates.digits_are_dates(column):
        return "dates"
    counts = {kind: np.count_nonzero(column.where(test)) for kind, test in _KINDS.items()}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else "labels"


def _numbers(
    column: Column, rows: np.ndarray, options: Options, delimiter: str, shown: set[str]
) -> Numbers:
    """Read the cells in these rows, and the numbers in the others, since a total counts them."""
    column = column.select(column.among(rows) | column.where(numbers.is_number))
    decimal = _for(column, options.decimal)
    decimal = decimal and check_choice(decimal, "decimal", (".", ","))
    accounts = options.read_as.get(column.name) == "accounts"
    return numbers.read_numbers(column, decimal, delimiter, shown, accounts=accounts)


def _two_labels(column: Column) -> tuple[np.ndarray, str]:
    """Read a column with just two labels as 0 and 1, in alphabetical order."""
    texts = column.texts()
    labels = {text.casefold(): text for text in dict.fromkeys(texts)}
    if len(labels) != 2 or (len(texts) == 2 and texts[0][:1].isdigit()):
        problem = (
            "is not a number, or a date like 2020-12-31 23:59+01:00, nor is any other cell: the "
            "column is text, and apart from missing values not just two labels; correct the file, "
            "or choose another column"
        )
        raise column.ask(column.rows > 0, problem)
    zero, one = sorted(labels)
    values = np.array([text.casefold() == one for text in texts], float)
    return values, f"0 = {labels[zero]}, 1 = {labels[one]}"


def _label(name: str, written: str, unit: str) -> str:
    """Add to a name the unit `written` under it, and that of the values."""
    notes = dict.fromkeys(filter(None, (written, "" if unit in name else unit)))
    return f"{name} ({', '.join(notes)})" if notes else name


def _for(column: Column, option: Any) -> Any:
    return option.get(column.name) if isinstance(option, Mapping) else option


def _code(mark: str | float) -> float:
    """Return the number that a mark stands for, so that -999 matches -999.00; else nan."""
    text = str(mark).strip().replace("−", "-")
    return float(text) if re.fullmatch(r"-?\d+(\.\d+)?(e[-+]?\d+)?", text) else np.nan
