"""Numbers that read well but may not be data: codes for a missing value, totals and names."""

import re
from collections.abc import Collection

import numpy as np

from slrlib.reading.cells import Column
from slrlib.reading.questions import Question, choice, leave_out

Numbers = list[tuple[Column, np.ndarray]]
_NINES = [float("9" * whole + "." + "9" * part) for whole in range(2, 10) for part in range(5)]
_CODES = [*_NINES, *(-code for code in [*_NINES, 9, 777, 888, 7777, 8888, 999.25, 32768])]
_ROUGH, _CLOSE, _RARE, _EXACT = 1, 2, 3, 4  # matches, by how seldom chance gives them
_TOTAL = r"\b((sub|grand)?total[se]?|sum(me)?|gesamt)\b"
_SUMMARY = _TOTAL + r"|\b(mean|average|avg|median|overall)\b"


def check_codes(column: Column, values: np.ndarray, kept: Collection[float]) -> None:
    """Ask about the likes of -999 where they lie far from the other values, or alone below 0."""
    codes = np.array([code for code in _CODES if code not in kept])
    coded = np.isin(values, codes[(codes >= values.min()) & (codes <= values.max())])
    if not coded.any() or len(rest := values[~coded]) < 2:
        return
    low, high = rest.min(), rest.max()
    spread = high - low or abs(high)
    floor = max(low - spread, -9 if low >= 0 else -np.inf)
    if (far := coded & ((values < min(floor, 0)) | (values > high + 3 * spread))).any():
        found = [int(code) if code % 1 == 0 else code for code in np.unique(values[far]).tolist()]
        raise column.ask(
            far,
            f"may be a code for a missing value, as the others lie between {low:g} and {high:g}",
            choice("Count it as missing", na_values=found),
            choice("Read it as data", keep_values=found),
        )


def check_labels(labels: Column, *, first: bool) -> None:
    """Ask about rows that call themselves a total, a mean or the like, unless most rows do."""
    found = labels.where(re.compile(_SUMMARY + r"|^all\b", re.IGNORECASE).search)
    if found[1:-2].any():  # amid the data, "All Saints" is a name and "Average" may be a rating
        found = labels.where(re.compile(_SUMMARY if first else _TOTAL, re.IGNORECASE).search)
    if 0 < 2 * found.sum() <= len(found):
        raise _totals(labels.rows[found], f"it is labelled {labels.select(found).texts()[0]!r}")


def check_summaries(numbers: Numbers, rows: np.ndarray, apart: Collection[int]) -> None:
    """Ask about a first row, a last row or one set `apart` that holds the others' sums or means."""
    for row in [*apart, *rows[1:][-2:], rows[0]]:
        matches = [
            _match(
                values[column.rows >= row][::-1] if row == rows[0] else values[column.rows <= row]
            )
            for column, values in numbers
        ]
        # Chance can match one column, so that counts only in a row set apart, or to many digits.
        weakest, best = min(matches, default=0) * (len(matches) > 1), max(matches, default=0)
        both = weakest >= (_CLOSE if row == rows[-1] else _RARE) and best >= _RARE
        if both or best == _EXACT or (row in apart and (weakest or best >= _RARE)):
            found = rows[:1] if row == rows[0] else rows[rows >= row][:10]
            raise _totals(found, "it holds the sums or the means of the other rows")


def check_first_row(numbers: Numbers) -> None:
    """In a file without a header, ask about a first row that is far from all the others."""
    if all(len(v) > 2 and abs(v[0] - v[1:].mean()) > 5 * np.ptp(v[1:]) > 0 for _, v in numbers):
        column = numbers[0][0]
        names = choice("Read the row as names", header_row=int(column.rows[0]))
        data = choice("Read it as data", header_row=0)
        raise column.ask(column.rows > 0, "is unlike the rest, so may be a name", names, data)


def _match(values: np.ndarray) -> int:
    """Say how well the last value matches the sum or the mean of the rest, given their rounding."""
    last, rest = float(values[-1]), values[:-1].astype(float, copy=False)
    if len(rest) < 2 or np.allclose(values[-3:] / last if last else 0, [0.25, 0.5, 1], rtol=0.01):
        return 0  # in 1, 2, 4, …, 1024 every value is nearly the sum of those before
    shown = [f"{value:.12g}" for value in values[-20:]]
    steps = [10.0 ** -len(text.partition(".")[2]) for text in shown]
    total = rest.sum()
    if np.count_nonzero(rest) > 2 and abs(last - total) < min(
        min(steps) * len(rest), abs(total) / 500
    ):
        many_digits = len(shown[-1].replace(".", "").strip("-0")) > 2 and len(rest) > 4
        exact = many_digits and rest.min() >= 0 and abs(last - total) < min(steps) / 2
        return _EXACT if exact else _RARE
    if (error := abs(last - total / len(rest))) > 0.501 * min(steps) or not np.ptp(rest):
        return _ROUGH if error <= 0.501 * steps[-1] and np.ptp(rest) else 0
    if len(rest) < 3 or error > rest.std() / 20:
        return _ROUGH
    return _CLOSE if last in rest else _RARE


def _totals(rows: np.ndarray, reason: str) -> Question:
    keep = choice("Read it as data", keep_totals=True)
    return Question(f"row {rows[0]} looks like a totals row: {reason}", leave_out(rows), keep)
