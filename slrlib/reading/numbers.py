"""Numbers as people write them: 1,234.5, 1.234,5, 1·5, −3, $4, ($4) and 5%."""

import re
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from slrlib.reading.cells import Column, whole_numbers
from slrlib.reading.questions import choice

_SIGN = "[-+−–]"
_UNIT = r"[%‰€£¥₹₩₽₺₪]|[A-Z]{0,2}\$"
_GAP = "[ \u00a0\u2009\u202f]"
_OTHER = {".": ",", ",": "."}
_NUMBER = {
    mark: re.compile(
        rf"(?:(?:{_UNIT}){_GAP}*)?(?:(\()|{_SIGN})?(?:(?:{_UNIT}){_GAP}*)?(?=[{mark}·]?[0-9])"
        # Thousands come in threes; in India, in twos before the last three.
        rf"(?:[0-9]*|[1-9][0-9]{{0,2}}([{other}'’]|{_GAP})"
        r"(?:(?:[0-9]{3}\2)*|(?:[0-9]{2}\2)+(?<=,))[0-9]{3})"
        rf"(?:[{mark}·][0-9]*(?<!,))?(?:[eE]{_SIGN}?[0-9]+)?(?:{_GAP}?(?:{_UNIT}))?(?(1)\))"
        rf"|(?:{_UNIT}){_GAP}*-|-{_GAP}*(?:{_UNIT})"  # an accountant's zero
    )
    for mark, other in _OTHER.items()
}


class Numbers(NamedTuple):
    """A column's cells, their values, and any currency or percent sign that they share."""

    column: Column
    values: np.ndarray
    unit: str

    def select(self, keep: np.ndarray) -> "Numbers":
        return Numbers(self.column.select(keep), self.values[keep], self.unit)


def is_number(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in _NUMBER.values())


def shown_mark(column: Column) -> str | None:
    """Return the decimal mark that most cells show, if any cell can be read in only one way."""
    point, comma = (column.where(_NUMBER[mark].fullmatch) for mark in ".,")
    return None if (point == comma).all() else "." if point.sum() >= comma.sum() else ","


def read_numbers(
    column: Column, decimal: str | None, delimiter: str, beside: set[str], *, accounts: bool
) -> Numbers:
    """Read a column of numbers. The other chosen columns show the decimal marks `beside`."""
    column.require(column.where(lambda text: is_number(text) or text == "-"), "is not a number")
    mark = decimal or shown_mark(column) or _unshown_mark(column, delimiter, beside)
    dash = ~column.where(re.compile(r"\d").search)  # the zero of accounts
    why = "decimal= says" if decimal else "other cells show"
    fits = column.where(_NUMBER[mark].fullmatch) | dash
    column.require(fits, f"is not a number if the decimal mark is {mark!r}, as {why}")
    commonest = np.bincount(column.shape, weights=~dash).argmax()
    unit = "".join(re.findall(_UNIT, column.shapes[commonest])[:1])
    same = column.where(lambda text: "".join(re.findall(_UNIT, text)) == unit)
    column.require(same | dash, "is not in the same single unit as the other cells")
    if not accounts and unit in ("", "%"):
        negative = choice("Read brackets as a minus sign", read_as={column.name: "accounts"})
        column.require(~column.where(lambda text: "(" in text), "is in brackets", negative)
    return Numbers(column, _values(column, mark), unit)


def _unshown_mark(column: Column, delimiter: str, beside: set[str]) -> str:
    """Settle a column in which every cell, like 1,234 or 12, is a number under both marks."""
    written = "".join(column.shapes)
    seen = "," if "," in written else "."
    if not (marked := column.where(lambda text: seen in text)).any():
        return "."
    usual = "," if delimiter == ";" else "."
    customary = usual == "." and (seen == "." or re.search("(?<![A-Z])[$£¥₹]", written))
    suggested = beside or ({"."} if customary else set())
    if suggested in ({seen}, {usual}) and _OTHER[seen] not in written:
        (mark,) = suggested
        if not (mark == seen == "." and ("€" in written or _among_larger(column, marked))):
            return mark
    choices = [
        choice(f"Read {seen!r} as {role}", decimal={column.name: mark} if beside else mark)
        for mark, role in ((seen, "the decimal mark"), (_OTHER[seen], "a mark of thousands"))
    ]
    raise column.ask(marked, "is ambiguous", *choices)


def _among_larger(column: Column, pointed: np.ndarray) -> bool:
    """Say whether whole numbers make the points look like thousands: 950 and 1.234, 5 and 1.200."""
    if pointed.all():
        return False
    sizes = np.abs(_values(column, "."))
    end_in_zero = (np.rint(1000 * sizes[pointed]) % 10 == 0).any()
    return sizes[~pointed].max() > (0 if end_in_zero else 10 * np.median(sizes[pointed]))


def _values(column: Column, mark: str) -> np.ndarray:
    """Convert to the nearest float64, or to int64 where that alone keeps every digit."""
    values = np.zeros(len(column.rows))
    for shape, cells, digits in column.by_shape():
        values[cells] = _floats(_plain(shape, mark), digits) if digits.size else 0
    column.require(np.isfinite(values), "is too large to compute with")
    largest = np.abs(values).max()
    if largest >= 2**53 or np.ptp(values) < 1e-9 * largest:
        return _with_every_digit(column, mark, values)
    return values


def _floats(plain: str, digits: np.ndarray) -> np.ndarray:
    """Put each row of digits into a shape such as -11.1, and return the nearest floats."""
    values, unsure = np.zeros(len(digits)), np.ones(len(digits), bool)
    if digits.shape[1] <= 18 and "e" not in plain:
        # Exact digits over an exact power of ten round once. Past 15 digits that takes a longer
        # float, whose own rounding can mislead only next to a tie.
        exact = float if digits.shape[1] <= 15 else np.longdouble
        ratio = whole_numbers(digits).astype(exact) / 10 ** len(plain.partition(".")[2])
        values = (-ratio if plain.startswith("-") else ratio).astype(float)
        if exact is float:
            return values
        error = 2 * np.finfo(exact).eps * ratio
        unsure = (ratio - error).astype(float) != (ratio + error).astype(float)
    texts = np.tile(np.frombuffer(plain.encode(), np.uint8), (unsure.sum(), 1))
    texts[:, [char.isdigit() for char in plain]] = digits[unsure] + ord("0")
    values[unsure] = texts.view(f"S{len(plain)}").ravel().astype(float)  # right, but slow
    return values


def _plain(text: str, mark: str) -> str:
    """Write a number as Python does."""
    text = re.sub("[(−–]", "-", re.sub(_UNIT, "", text)).lower()
    return re.sub(f"[{mark}·]", ".", re.sub(f"[^-0-9e{mark}·]", "", text))


def _with_every_digit(column: Column, mark: str, values: np.ndarray) -> np.ndarray:
    """Look closer at numbers that may differ only beyond the digits of float64."""
    if not column.where(lambda text: len(text) > 15).any():
        return values
    plain = [_plain(text, mark).rstrip("-") or "0" for text in column.texts()]
    if 2**53 <= np.abs(values).max() < 2**63 and not re.search("[.e]", "".join(plain)):
        return np.array([int(text) for text in plain], np.int64)
    first: dict[float, Decimal] = {}
    pairs = zip(values.tolist(), map(Decimal, plain), strict=True)
    lost = np.array([first.setdefault(value, exact) != exact for value, exact in pairs])
    if lost.any():
        advice = "subtract a round number from the whole column first"
        raise column.ask(lost, f"has too many digits to be told from a cell above; {advice}")
    return values
