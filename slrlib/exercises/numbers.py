"""A problem whose answer is a number, or a few. Judging it needs neither SymPy nor NumPy."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import islice
from typing import Any

from slrlib.exercises.problems import Problem
from slrlib.exercises.verdicts import Verdict, literal, unreadable, wrong

THREE_DIGITS = 0.005  # rounding to three significant digits moves a number by at most this share
MAX_CHARACTERS = 1_000

_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_NUMBER = re.compile(rf"(?P<above>[-+]?{_DECIMAL})(?:/(?P<below>-?{_DECIMAL}))?(?P<percent>%)?")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)")
_HOW = "Type a number as in `0.25`, `1/4`, `-3`, `1e-3` or `12%`."


class _Unreadable(ValueError):
    """Its message is Markdown."""


@dataclass(frozen=True)
class Number(Problem):
    """A problem whose answer is a number, or a tuple of numbers with a label for each.

    Three significant digits are enough, unless `within` gives an absolute tolerance instead.
    `mistakes` has a hint for each usual wrong answer. "12%" is 0.12, or 12 where the label has a
    percent sign.

    >>> Number("6/7, 15/14", labels=("intercept", "slope")).check("0.857, 1.07")
    Correct. Read as: intercept = 0.857; slope = 1.07.
    """

    value: Any
    _: KW_ONLY
    labels: Sequence[str] = ()
    mistakes: Mapping[Any, str] = field(default_factory=dict)
    within: float | None = None

    def __post_init__(self) -> None:
        if isinstance(self.labels, str):
            raise ValueError(f"labels= takes a list, as in labels=[{self.labels!r}]")
        for numbers in self.value, *self.mistakes:
            self._read([numbers], self._count)

    @property
    def _count(self) -> int:
        return len(self.labels) or len(_numbers([self.value], thousands=True))

    def describe(self) -> dict[str, Any]:
        numbered = [f"number {place + 1}" for place in range(self._count)]
        labels = list(self.labels) or numbered
        return {"kind": "number", "labels": labels, "names": [], "packages": []}

    def preview(self, text: str) -> dict[str, str]:
        try:
            numbers = _numbers([text], thousands=True)
        except _Unreadable as error:
            return {"slip": Verdict(False, str(error)).text, "markdown": str(error)}
        shown = r",\ ".join(f"{number:.10g}" + r"\%" * percent for number, percent in numbers)
        return {"latex": re.sub(r"e\+?(-?)0*(\d+)", r"\\times 10^{\1\2}", shown)}

    def verdict_on(self, answer: tuple[Any, ...]) -> Verdict:
        try:
            numbers = self._read(answer, self._count)
        except _Unreadable as error:
            return unreadable(str(error))
        labels = [f"{label} = " for label in self.labels] or [""] * len(numbers)
        read = "; ".join(f"{a}{b:.6g}" for a, b in zip(labels, numbers, strict=True))
        if advice := self._advice(numbers):
            return wrong(f"{advice} Read as: {read}.")
        return Verdict(True, f"**Correct.** Read as: {read}.")

    def _read(self, answer: Sequence[Any], count: int) -> list[float]:
        numbers = _numbers(answer, thousands=True)
        if len(numbers) < count:  # so 90,135 was two numbers
            numbers = _numbers(answer, thousands=False)
        # With a field for each number, a blank one must not be filled from its neighbour.
        if len(numbers) != count or any(isinstance(p, str) and not p.strip() for p in answer):
            wanted = "one number" if count == 1 else f"{count} numbers"
            order = f": {'; '.join(self.labels)}" if count > 1 and self.labels else ""
            comma = len(numbers) > count and any(re.search(r"\d,\d", str(p)) for p in answer)
            point = " Write decimals with a point, not a comma." * comma
            raise _Unreadable(f"The answer is {wanted}{order}.{point} {_HOW}")
        labels = self.labels or [""] * count
        return [
            number / 100 if percent and "%" not in label else number
            for (number, percent), label in zip(numbers, labels, strict=True)
        ]

    def _advice(self, numbers: list[float]) -> str | None:
        targets = self._read([self.value], len(numbers))
        right = list(map(self._matches, numbers, targets))
        if all(right):
            return None
        for mistake, hint in self.mistakes.items():
            if all(map(self._matches, numbers, self._read([mistake], len(numbers)))):
                return hint
        number, target = numbers[right.index(False)], targets[right.index(False)]
        if number == float(f"{target:.2g}"):
            advice = "is right as far as it goes: give three digits"
        elif self._matches(number / 100, target):
            advice = "is 100 times too large"
        elif self._matches(number * 100, target):
            advice = "is 100 times too small"
        elif self._matches(-number, target):
            advice = "has the wrong sign"
        else:
            advice = "is not right"
        others = " The rest is right." if len(right) > 1 and right.count(False) == 1 else ""
        return f"Your {number:g} {advice}.{others}"

    def _matches(self, number: float, target: float) -> bool:
        tolerance = THREE_DIGITS * abs(target) if self.within is None else self.within
        return abs(number - target) <= tolerance + 1e-12 * (abs(target) or 1)


def _numbers(answer: Sequence[Any], *, thousands: bool) -> list[tuple[float, bool]]:
    """Each number in an answer, and whether it had a percent sign."""
    numbers: list[tuple[float, bool]] = []
    for part in islice(_flattened(answer), MAX_CHARACTERS):
        try:
            numbers += _typed(part, thousands) if isinstance(part, str) else [(float(part), False)]
        except _Unreadable:
            raise
        except (ArithmeticError, TypeError, ValueError):
            raise _Unreadable(f"That is not a number. {_HOW}") from None
    if not all(math.isfinite(number) for number, _ in numbers):
        raise _Unreadable(f"That is not a finite number. {_HOW}")
    return numbers


def _flattened(value: Any) -> Iterator[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple):
        for part in value:
            yield from _flattened(part)
    else:
        yield value


def _typed(text: str, thousands: bool) -> Iterator[tuple[float, bool]]:
    if len(text) > MAX_CHARACTERS:
        raise _Unreadable(f"The limit is {MAX_CHARACTERS:,} characters.")
    text = re.sub(r"\s*([/%])\s*(?=\S|$)", lambda m: m[1] + " " * (m[1] == "%"), text.strip())
    text = re.sub(r"^\((.*)\)$", r"\1", re.sub(r"[−–]", "-", text))
    text = re.sub(r"(^|[,;])\s*-\s+", r"\1-", text)
    if thousands:
        text = _THOUSANDS.sub(lambda match: match[0].replace(",", ""), text)
    for word in filter(None, re.split(r"[\s,;]+", text)):
        if not (match := _NUMBER.fullmatch(word)):
            raise _Unreadable(f"{literal(word[:40])} is not a number. {_HOW}")
        yield float(match["above"]) / float(match["below"] or 1), bool(match["percent"])
