"""Numbers that read well but may not be data: codes, packed dates, totals and names."""

import re
from collections.abc import Collection

import numpy as np

from slrlib.reading.cells import Column
from slrlib.reading.dates import says_date
from slrlib.reading.numbers import Numbers
from slrlib.reading.questions import Question, choice, leave_out

# What people choose for "missing": repeated digits, and the largest integers and floats.
_CODE = re.compile(
    r"-[19]|-?(9+[89]|99+\d|7{3,}|8{3,})(\.9+|\.25)?|-\d999+|-1111+"
    r"|-?(3276[78]|65535|214748364[78])|-?(1|9\.9\d*|3\.4\d*)e\+[23]\d"
).fullmatch
# A year and a part of it in one number: the year's multiplier, and the part's largest value.
_PACKED = {
    (1, 0.12): "month",
    (1, 0.4): "quarter",
    (10, 4): "quarter",
    (100, 53): "week",
    (1000, 366): "day",
}
_TOTAL = r"\b((sub|grand)?total[se]?|sum(me)?|gesamt)\b"
_AVERAGE = r"\b(mean|average|avg|median|overall)\b"
_STATISTIC = r"^(min(imum)?|max(imum)?|count|variance|s\.?d|std|st\.? ?dev|standard dev\w*)\b"
_NONE, _ROUGH, _CLOSE, _RARE, _EXACT = range(5)  # matches, by how seldom chance gives them


def check_codes(column: Column, values: np.ndarray, kept: Collection[float]) -> None:
    """Ask about the likes of -999 where they lie far from the other values, or alone below 0."""
    if not (_CODE(f"{values.min():.12g}") or _CODE(f"{values.max():.12g}")):
        return
    distinct = np.unique(values)
    ends = sorted({*distinct[:5].tolist(), *distinct[-5:].tolist()})
    codes = [value for value in ends if _CODE(f"{value:.12g}") and value not in kept]
    if not len(rest := values[~np.isin(values, codes)]):
        return
    low, high = float(rest.min()), float(rest.max())
    spread = high - low or 2 * abs(high)
    floor = min(low - (spread if low < 0 else min(spread, 10)), 0)
    if far := [code for code in codes if not floor <= code <= max(high + 3 * spread, 1.1 * high)]:
        found = [int(code) if code % 1 == 0 and abs(code) < 1e15 else code for code in far]
        raise column.ask(
            np.isin(values, far),
            f"may be a code for a missing value, as the others lie between {low:g} and {high:g}",
            choice("Count it as missing", na_values=found),
            choice("Read it as data", keep_values=found),
        )


def check_calendar(column: Column, values: np.ndarray) -> None:
    """Ask about numbers that may stand for dates or times: 2020.12, 43845 or 0955."""
    everywhere = column.rows > 0
    plain = choice("Read numbers", read_as={column.name: "numbers"})
    for (scale, most), part in _PACKED.items():
        if len(values) > 2 and 1700 * scale < values.min() <= values.max() < 2300 * scale:
            year, rest = np.divmod(values, scale)
            every_year = 1 < len(np.unique(year)) == np.ptp(year) + 1 < len(values)
            if every_year and rest.min() > 0 and rest.max() < most + 1e-9:
                problem = f"may be a year and a {part}; if so, write dates in the file"
                raise column.ask(everywhere, problem, plain)
    if says_date(column.name) and 25_000 < values.min() <= values.max() < 60_000:  # 1968 to 2064
        problem = "may be a spreadsheet's count of days; if so, format it as a date and save again"
        raise column.ask(everywhere, problem, plain)
    if re.search("time|hhmm|zeit|hour", column.name, re.IGNORECASE):
        hour, minute = np.divmod(values, 100)
        on_clock = ((hour >= 0) & (hour <= 24) & (minute < 60) & (minute % 1 == 0)).all()
        by_chance = len(values) < 15 or not (minute % 50).any()
        padded = "0111" in column.shapes or "hhmm" in column.name.lower()
        if on_clock and np.ptp(hour) and (padded or not by_chance):
            problem = "may be a time of day; if so, write it like 09:30 in the file"
            raise column.ask(everywhere, problem, plain)


def check_labels(labels: Column, *, first: bool) -> None:
    """Ask about rows that call themselves a total, a mean or the like, unless most rows do."""

    def saying(*patterns: str) -> np.ndarray:
        return labels.where(re.compile("|".join(patterns), re.IGNORECASE).search)

    found, statistics = saying(_TOTAL, _AVERAGE, r"^all\b"), saying(_STATISTIC)
    closing = np.logical_and.accumulate((found | statistics)[::-1])[::-1]
    if (found & ~closing)[1:-2].any():  # amid the data, "All Saints" is a name, "Average" a rating
        found = saying(_TOTAL, _AVERAGE) if first else saying(_TOTAL)
    if not (statistics & ~closing).any():  # and "Max" is a name
        found |= statistics
    if 0 < 2 * found.sum() <= len(found):
        raise _totals(labels.rows[found], f"it is labelled {labels.select(found).texts()[0]!r}")


def check_summaries(numbers: list[Numbers], rows: np.ndarray, apart: Collection[int]) -> None:
    """Ask about a first row, a last row or one set `apart` that holds the others' sums or means."""
    for row in [*apart, *rows[1:][-2:], rows[0]]:
        on_top = row == rows[0]
        matches = [
            _match(values[column.rows >= row][::-1] if on_top else values[column.rows <= row])
            for column, values, _ in numbers
        ]
        # Chance can match one column, so that counts only in a row set apart, or to many digits.
        weakest = min(matches) if len(matches) > 1 else _NONE
        best = max(matches, default=_NONE)
        both = weakest >= (_CLOSE if row == rows[-1] else _RARE) and best >= _RARE
        if both or best == _EXACT or (row in apart and (weakest >= _ROUGH or best >= _RARE)):
            found = rows[:1] if on_top else rows[rows >= row][:10]
            raise _totals(found, "it holds the sums or the means of the other rows")


def check_subtotals(x: np.ndarray, y: np.ndarray, rows: np.ndarray) -> None:
    """Ask if, from the top and more than once, a row holds both sums of the group above it."""
    pairs, subtotals, start = np.stack([x, y]).astype(float, copy=False), [], 0
    while (group := pairs[:, start : start + 1000]).size:
        sums = np.isclose(2 * group, group.cumsum(axis=1), rtol=1e-9, atol=0)
        closes = (sums & (group != 0) & ((group != 0).cumsum(axis=1) > 2)).all(axis=0)
        if not closes.any():
            break
        start += int(closes.argmax()) + 1
        subtotals.append(start - 1)
    if len(subtotals) > 1:
        raise _totals(rows[subtotals], "it holds the sums of the group above it")


def check_first_row(numbers: list[Numbers]) -> None:
    """In a file without a header, ask about a first row that is far from all the others."""
    if all(len(v) > 2 and abs(v[0] - v[1:].mean()) > 5 * np.ptp(v[1:]) > 0 for _, v, _ in numbers):
        column = numbers[0].column
        names = choice("Read the row as names", header_row=int(column.rows[0]))
        data = choice("Read it as data", header_row=0)
        raise column.ask(column.rows > 0, "is unlike the rest, so may be a name", names, data)


def _match(values: np.ndarray) -> int:
    """Say how well the last value matches the sum or the mean of the rest, given their rounding."""
    last, rest = float(values[-1]), values[:-1].astype(float, copy=False)
    if len(rest) < 2 or np.allclose(values[-3:] / last if last else 0, [0.25, 0.5, 1], rtol=0.01):
        return _NONE  # in 1, 2, 4, …, 1024 every value is nearly the sum of those before
    written = [f"{value:.12g}" for value in values[-20:]]
    steps = [10.0 ** -len(text.partition(".")[2]) for text in written]  # of the last digits
    step, total = min(steps), rest.sum()
    if np.count_nonzero(rest) > 2 and abs(last - total) < min(step * len(rest), abs(total) / 500):
        many_digits = len(written[-1].replace(".", "").strip("-0")) > 2 and len(rest) > 4
        return _EXACT if many_digits and rest.min() >= 0 and abs(last - total) < step / 2 else _RARE
    error = abs(last - rest.mean())
    if error > 0.501 * steps[-1] or not np.ptp(rest):
        return _NONE
    if error > 0.501 * step or len(rest) < 3 or error > rest.std() / 20:
        return _ROUGH
    return _CLOSE if last in rest else _RARE


def _totals(rows: np.ndarray, reason: str) -> Question:
    keep = choice("Read it as data", keep_totals=True)
    return Question(f"row {rows[0]} looks like a totals row: {reason}", leave_out(rows), keep)
