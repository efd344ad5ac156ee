"""Numbers as people write them: 1,234.5, 1.234,5, 1·5, −3, $4, ($4) and 5%."""

import re
from decimal import Decimal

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
_NO_DIGIT = re.compile(r"\D*").fullmatch


def is_number(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in _NUMBER.values())


def shown_mark(column: Column) -> str | None:
    """Return the decimal mark that most cells show, if any cell can be read in only one way."""
    point, comma = (column.where(_NUMBER[mark].fullmatch) for mark in ".,")
    return None if (point == comma).all() else "." if point.sum() >= comma.sum() else ","


def read_numbers(
    column: Column, decimal: str | None, delimiter: str, beside: set[str], *, accounts: bool
) -> tuple[np.ndarray, str]:
    """Return a column's values and unit. The other chosen columns show the marks `beside`."""
    column.require(column.where(lambda text: is_number(text) or text == "-"), "is not a number")
    mark = decimal or shown_mark(column) or _unshown_mark(column, delimiter, beside)
    zero = column.where(_NO_DIGIT)
    why = "decimal= says" if decimal else "other cells show"
    fits = column.where(_NUMBER[mark].fullmatch) | zero
    column.require(fits, f"is not a number if the decimal mark is {mark!r}, as {why}")
    counts = np.bincount(column.shape, weights=~zero)[column.shape]
    unit = _unit(column.examples[column.shape[counts.argmax()]])  # that of the commonest shape
    same = column.where(lambda text: _unit(text) == unit and len(re.findall(_UNIT, text)) < 2)
    column.require(same | zero, "is not in the same single unit as the other cells")
    if not accounts and unit in ("", "%"):
        negative = choice("Read brackets as a minus sign", read_as={column.name: "accounts"})
        column.require(~column.where(lambda text: "(" in text), "is in brackets", negative)
    return _values(column, mark), unit


def _unit(text: str) -> str:
    return "".join(re.findall(_UNIT, text))


def _unshown_mark(column: Column, delimiter: str, beside: set[str]) -> str:
    """Settle a column in which every cell, like 1,234 or 12, is a number under both marks."""
    written = "".join(column.examples.values())
    seen = "," if "," in written else "."
    usual = "," if delimiter == ";" else "."
    if not (marked := column.where(lambda text: seen in text)).any():
        return "."
    point_by_custom = usual == "." and (seen == "." or re.search("(?<![A-Z])[$£¥₹]", written))
    shown = beside or ({"."} if point_by_custom else set())
    if shown in ({seen}, {usual}) and _OTHER[seen] not in written:
        (mark,) = shown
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
    for cells, chars, written in column.by_shape():
        places = [digit.start() for digit in re.finditer(rb"\d", written)]
        plain = _plain(written.decode(), mark)
        unsure = np.full(len(cells), len(places) > 18 or "e" in plain)
        if places and not unsure[0]:
            # Exact digits over an exact power of ten round once. Past 15 digits that takes a longer
            # float, whose own rounding can mislead only next to a tie.
            exact = float if len(places) <= 15 else np.longdouble
            ratio = whole_numbers(chars, places).astype(exact) / 10 ** len(plain.partition(".")[2])
            values[cells] = -ratio if plain.startswith("-") else ratio
            if exact is np.longdouble:
                error = 2 * np.finfo(exact).eps * ratio
                unsure = (ratio - error).astype(float) != (ratio + error).astype(float)
        # Those, and numbers with an exponent or over 18 digits, go to NumPy's slower conversion.
        texts = np.tile(np.frombuffer(plain.encode(), np.uint8), (unsure.sum(), 1))
        texts[:, [c.isdigit() for c in plain]] = chars[unsure][:, places]
        values[cells[unsure]] = texts.view(f"S{len(plain)}").ravel().astype(float)
    column.require(np.isfinite(values), "is too large to compute with")
    largest = np.abs(values).max()
    if largest >= 2**53 or np.ptp(values) < 1e-9 * largest:
        return _with_every_digit(column, mark, values)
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
