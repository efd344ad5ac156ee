"""Dates, as days since the earliest, and times on a clock, as seconds."""

import re
from collections import defaultdict
from datetime import date

import numpy as np

from slrlib.reading.cells import Column, whole_numbers
from slrlib.reading.questions import Choice, choice

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WORDS = {name: month for month, name in enumerate(_MONTHS, 1)} | {"p": 12, "-": 1}  # others are 0
# The forms below are patterns in which these letters stand for the parts of a date: a year of four
# digits (Y) or perhaps two (y), a month's number (M) or name (N), a day (D) and a time (T).
_PARTS = {
    "Y": r"(?P<year>\d{4})",
    "y": r"(?:(?P<year>\d{4})|(?P<short>\d\d))",
    "M": r"(?P<month>\d\d?)",
    "N": rf"(?P<name>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?",
    "D": r"(?P<day>\d\d?)(?:st|nd|rd|th)?(?: of)?",
    "T": r"(?P<hour>\d\d?)(?:(?::|(?<=t\d\d))(?P<minute>\d\d)(?::?(?P<second>\d\d)"
    r"(?:[.,](?P<fraction>\d+))?)?|(?<=t\d\d)|(?= *[ap]\.?m)) *(?:(?P<half>[ap])\.?m\.?)?"
    r" *(?P<zone>(?:z|utc|gmt)?(?:(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?)",
    "_": r"[-/., ]*",
}
_DAYS = [
    *("Y[-/.]M[-/.]D", "Y_N_D", r"D_N_(?<!\d)y", "N_D[-/., ]+y", r"Y(?=\d{4})MD"),
    r"(?P<left>\d\d?)[-/.](?P<right>\d\d?)[-/.]y",
]
_FORMS = [
    re.compile(
        r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+)?"
        + re.sub(r"(?<!\\)[YyMNDT_](?![a-z])", lambda part: _PARTS[part[0]], form)
        + r"(?:\.0)?",
        re.IGNORECASE | re.ASCII,
    )
    for form in [
        *(rf"{day}(?:(?:[t ,:]+| at )T(?: \([^)]*\))?)?" for day in _DAYS),
        *("N_D +T +Y", r"Y(?:m|[-/]?(?=\d\d))M", "M/Y", "N_Y", "Y_N", r"N-(?P<short>\d\d)"),
        r"Y(?=\d{6})MD(?P<hour>\d\d)(?P<minute>\d\d)?(?P<second>\d\d)?",
        *(r"Y[- ]?q(?P<quarter>\d)", r"q(?P<quarter>\d)[- /]?Y"),
    ]
]
_CLOCK = re.compile(
    r"(?P<sign>-)?(?P<hour>\d+):(?P<minute>\d\d)(?::(?P<second>\d\d))?"
    r"(?:[.,](?P<fraction>\d+))? *(?:(?P<half>[ap])m)?",
    re.IGNORECASE | re.ASCII,
)
_DIGITS = re.compile(r"(\d\d){3,7}(\.0)?").fullmatch  # from 202001 to 20200131235959
_ORDERS = {True: "day/month/year", False: "month/day/year"}
_ABSENT = -1
Fields = dict[str, np.ndarray]


def is_date(text: str) -> bool:
    """Say whether a cell is written like a date. Digits alone, as in 20200304, are not."""
    return not re.fullmatch(r"\d+(\.0)?", text) and _match(text, _FORMS) is not None


def is_time(text: str) -> bool:
    return _match(text, [_CLOCK]) is not None


def says_date(name: str) -> bool:
    return bool(re.search(r"(?<![a-z])dat(e|um)|Dat(e|um)|DAT(E|UM)|(?i:yyyy)", name))


def digits_are_dates(column: Column) -> bool:
    """Say whether a column of 20200131 or 202001 holds dates, as its name may tell."""
    if 2 * (digits := column.where(_DIGITS)).sum() <= len(digits):
        return False
    field = _fields(column.select(digits), _FORMS)
    year, month, day = field["year"], field["month"], field["day"]
    timed = field["hour"] != _ABSENT  # such digits before 1900 are seconds since 1970
    plausible = (year >= np.where(timed, 1900, 1700)) & (year < 2300)
    possible = plausible & _exists(year, month, day) & (field["hour"] <= 24)
    if says_date(column.name):
        return bool(possible.any() or not timed.any())
    if possible.all() and (
        np.ptp(year) or (np.ptp(month) and day.max() > 0) or np.ptp(field["hour"])
    ):
        ways = _ways(column, {"dates": "dates", "numbers": "numbers"})
        raise column.ask(digits, "may be a date, like the other cells", *ways)
    return False


def read_dates(
    column: Column, dayfirst: bool | None, first_year: int | None, *, alone: bool, told: bool
) -> tuple[np.ndarray, str, np.datetime64]:
    """Return days since the column's earliest date, a unit that names it, and that date.

    `alone`: no other chosen column holds dates. `told`: `read_as` says that this one does.
    """
    field, digits = _fields(column, _FORMS), column.where(_DIGITS)
    problem = "is not a date like 2020-12-31 or 2020-12-31 23:59+01:00"
    ways = _ways(column, {"numbers": "numbers"}) if digits.any() else []
    column.require(np.maximum(field["year"], field["short"]) != _ABSENT, problem, *ways)
    year = _full_years(column, field, first_year)
    month, day = _month_and_day(column, field, dayfirst, alone)
    if not told and day.max() == _ABSENT and np.ptp(year) and (month == (year + 1) % 100).all():
        ways = _ways(column, {"dates": "a year and a month"}) if month.max() <= 12 else []
        raise column.ask(month >= 0, "may span two years; if so, keep the first in the file", *ways)
    seconds, on_clock = _seconds(field)
    real = _exists(year, month, day) & on_clock & (seconds <= 86_400)
    column.require(real & (~digits | told | (abs(year - 2000) < 300)), problem, *ways)
    zoned = field["zone"] != _ABSENT
    column.require(zoned == zoned[0], "and the first cell do not both have a time zone")

    offset = 3600 * field["hours"].clip(0) + 60 * field["minutes"].clip(0)
    seconds += 86_400 * (_first_day(year, month) + day.clip(1) - 1)
    seconds += np.where(field["sign"] == _WORDS["-"], offset, -offset)
    elapsed = (seconds - seconds.min()) + field["fraction"].clip(0) / 1e9
    first = elapsed.argmin()
    start = np.datetime64(int(seconds[first]), "s")
    if (nanoseconds := int(field["fraction"][first])) > 0:
        start += np.timedelta64(nanoseconds // 1000, "us")
    since = str(start).replace("T", " ").removesuffix(" 00:00:00") + " UTC" * int(zoned[0])
    return (elapsed - elapsed[first]) / 86_400, f"days since {since}", start


def read_times(column: Column, read_as: str | None) -> np.ndarray:
    """Return times such as 00:01:30 in seconds."""
    field = _fields(column, [_CLOCK])
    seconds, on_clock = _seconds(field)
    column.require((field["hour"] != _ABSENT) & on_clock, "is not a time like 00:01:30")
    short = (field["second"] == _ABSENT) & (field["half"] == _ABSENT)
    in_minutes = read_as == "m:ss" or (short & (field["fraction"] != _ABSENT)).any()
    if short.any() and not in_minutes and read_as not in ("h:mm", "clock"):
        ways = _ways(column, {"h:mm": "hours and minutes", "m:ss": "minutes and seconds"})
        raise column.ask(short, "is ambiguous", *ways)
    seconds = np.where(short & in_minutes, seconds // 60, seconds)
    steps = np.diff(seconds, prepend=seconds[0])
    next_day = (steps < -43_200) & (seconds.max() < 86_400)
    if read_as is None and next_day.any() and (next_day == (steps < 0)).all():
        ways = _ways(column, {"clock": "a clock that passes midnight", "h:mm": "durations"})
        raise column.ask(next_day, "may be on the next day", *ways)
    seconds += 86_400 * np.cumsum(next_day & (read_as == "clock"))
    sign = np.where(field["sign"] == _WORDS["-"], -1, 1)
    return sign * (seconds + field["fraction"].clip(0) / 1e9)


def _ways(column: Column, kinds: dict[str, str]) -> list[Choice]:
    return [choice(f"Read {words}", read_as={column.name: kind}) for kind, words in kinds.items()]


def _match(text: str, forms: list[re.Pattern[str]]) -> re.Match[str] | None:
    text = re.sub("[\u00a0\u202f]", " ", text)
    return next(filter(None, (form.fullmatch(text) for form in forms)), None)


def _fields(column: Column, forms: list[re.Pattern[str]]) -> Fields:
    """Read each part of every cell: it is made of the same digits in all cells of one shape."""
    found: Fields = defaultdict(lambda: np.full(len(column.rows), _ABSENT, np.int32))
    for shape, cells, digits in column.by_shape():
        if not (match := _match(shape, forms)):
            continue
        for part, text in match.groupdict("").items():
            if text.isdigit():
                before = len(re.findall("[01]", shape[: match.start(part)]))
                scale = 10 ** max(9 - len(text), 0) if part == "fraction" else 1  # nanoseconds
                found[part][cells] = scale * whole_numbers(digits[:, before:][:, : len(text[:9])])
            elif text:
                found[part][cells] = _WORDS.get(text.lower(), 0)
    return found


def _seconds(field: Fields) -> tuple[np.ndarray, np.ndarray]:
    """Return the whole seconds on each cell's clock, and whether a clock can show them."""
    hour, minute, second = (field[part].clip(0) for part in ("hour", "minute", "second"))
    valid = (minute < 60) & (second <= 60) & (field["hours"] < 24)
    if (twelve := field["half"] != _ABSENT).any():
        valid &= ~twelve | (hour <= 12) | (field["half"] == 12)
        hour = np.where(twelve, hour % 12 + field["half"], hour)
    return 3600 * hour.astype(np.int64) + (60 * minute + second), valid


def _full_years(column: Column, field: Fields, first_year: int | None) -> np.ndarray:
    """Place two-digit years within 50 years of today, if that leaves no doubt."""
    year, today = field["year"], date.today().year
    if not (short := field["short"] != _ABSENT).any():
        return year
    first = first_year or today - 50
    year = np.where(short, first + (field["short"] - first) % 100, year)
    ways = [choice(f"Read years from {y} to {y + 99}", first_year=y) for y in (today - 99, 2000)]
    if not first_year and (np.ptp(year) > 50 or year[short].max() > today + 10):
        raise column.ask(short, "leaves its century unclear", *ways)
    no_day = short & (field["day"] == _ABSENT) & (field["left"] == _ABSENT)
    same_month = (np.diff(field["name"]) == 0) & (np.diff(year) != 0) & no_day[1:]
    if not first_year and same_month.any():
        raise column.ask(no_day, "may end in a day; if so, add the year in the file", *ways)
    return year


def _month_and_day(
    column: Column, field: Fields, dayfirst: bool | None, alone: bool
) -> list[np.ndarray]:
    """Settle whether 03/04/2020 is in April, from the dates in the column that can only be one."""
    left, right = field["left"], field["right"]
    month = np.maximum.reduce([field["month"], field["name"], 3 * field["quarter"] - 2])
    by_day, by_month = (left > 12) & (right <= 12), (right > 12) & (left <= 12)
    if dayfirst is None:
        # 20/03/04 shows nothing, since its year may be first.
        shown = by_month.any() or (by_day & (field["year"] != _ABSENT)).any()
        if not shown and (left != right).any():
            orders = (True,) if by_day.any() else (True, False)
            ways = [
                choice(f"Read {_ORDERS[order]}", dayfirst=order if alone else {column.name: order})
                for order in orders
            ]
            advice = " (if the year is first, write it in four digits)" * int(by_day.any())
            raise column.ask(left != right, f"is ambiguous{advice}", *ways)
        dayfirst = bool(by_day.sum() >= by_month.sum())
    misfits = by_month if dayfirst else by_day
    column.require(~misfits, f"does not follow the order {_ORDERS[dayfirst]}")
    return [
        np.maximum(month, right if dayfirst else left),
        np.maximum(field["day"], left if dayfirst else right),
    ]


def _first_day(year: np.ndarray, month: np.ndarray) -> np.ndarray:
    """Count days from 1970 to the start of each month, converting each distinct month once."""
    months = 12 * (year - 1970) + month - 1
    span = np.arange(months.min(), months.max() + 1).astype("datetime64[M]")
    return span.astype("datetime64[D]").astype(np.int64)[months - months.min()]


def _exists(year: np.ndarray, month: np.ndarray, day: np.ndarray) -> np.ndarray:
    length = _first_day(year, month + 1) - _first_day(year, month)
    real = (year > 1) & (year < 9999)  # databases use the first and last years for "no date"
    return real & (month >= 1) & (month <= 12) & (day != 0) & (day <= length)
