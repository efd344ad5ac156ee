"""The three kinds of answer, and how each is judged."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
import sympy as sp

from slrlib.symbolic import Assumption, StepError, latex
from slrlib.symbolic.checker import Premises
from slrlib.symbolic.derivations import check_chain, read_steps
from slrlib.symbolic.moments import Moment
from slrlib.symbolic.trees import free_indices

THREE_DIGITS = 0.005  # rounding to three significant digits moves a number by at most this share


@dataclass(frozen=True, repr=False)
class Verdict:
    """`correct` is None while the exercise is unanswered. `message` is Markdown."""

    correct: bool | None
    message: str

    def __repr__(self) -> str:
        return self.message

    def _repr_markdown_(self) -> str:
        return self.message


CORRECT = Verdict(True, "**Correct.**")


def unchecked(reason: object) -> Verdict:
    """The verdict on an answer that is neither proved nor refuted."""
    return Verdict(False, f"This could not be checked: `{reason}`")


def _wrong(advice: str) -> Verdict:
    return Verdict(False, f"**Not yet.** {advice}")


@dataclass(frozen=True)
class Number:
    """A number, or a tuple of them. `mistakes` has a hint for each usual wrong answer.

    Three significant digits are enough, unless `within` gives an absolute tolerance instead.
    """

    value: Any
    _: KW_ONLY
    mistakes: Mapping[Any, str]
    within: float | None = None

    def judge(self, answer: tuple[Any, ...]) -> Verdict:
        count = np.size(self.value)
        try:
            numbers = np.array(answer, dtype=float).reshape(count)
        except (OverflowError, TypeError, ValueError):
            return _wrong(f"The answer is {'one number' if count == 1 else f'{count} numbers'}.")
        right = self._matches(numbers, self.value)
        if right.all():
            return CORRECT
        for wrong, hint in self.mistakes.items():
            if self._matches(numbers, wrong).all():
                return _wrong(hint)
        place = int(right.argmin())
        number, target = numbers[place], np.ravel(self.value).astype(float)[place]
        if number == float(f"{target:.2g}"):
            advice = "is right as far as it goes: give three digits"
        elif self._matches(numbers / 100, self.value)[place]:
            advice = "is 100 times too large"
        elif self._matches(numbers * 100, self.value)[place]:
            advice = "is 100 times too small"
        elif self._matches(-numbers, self.value)[place]:
            advice = "has the wrong sign"
        else:
            advice = "is not right"
        others = " The rest is right." if count > 1 and right.sum() == count - 1 else ""
        return _wrong(f"Your {number:g} {advice}.{others}")

    def _matches(self, numbers: np.ndarray, value: Any) -> np.ndarray:
        target = np.array(value, dtype=float)
        return abs(numbers - target) <= (self.within or THREE_DIGITS * abs(target) + 1e-12)


@dataclass(frozen=True, kw_only=True)
class _Algebra:
    assume: Sequence[Assumption] = ()
    given: Sequence[sp.Eq] = ()
    nonzero: Sequence[sp.Expr] = ()

    def _failure(self, chain: list[sp.Expr]) -> StepError | None:
        try:
            check_chain(chain, Premises.of(self.assume, self.given, self.nonzero))
        except StepError as error:
            return error
        return None


@dataclass(frozen=True)
class Formula(_Algebra):
    """A formula, in any equivalent form that has no moment and none of `without` left in it."""

    value: sp.Expr
    _: KW_ONLY
    mistakes: Mapping[sp.Expr, str]
    without: Sequence[sp.Expr] = ()

    def judge(self, answer: tuple[Any, ...]) -> Verdict:
        if len(answer) != 1:
            return _wrong("The answer is one formula.")
        [formula], _ = read_steps(answer)
        error = self._failure([formula, self.value])
        if error is None:
            unfinished = [part for part in self.without if formula.has(part)]
            if not self.value.has(Moment):
                unfinished += sorted(formula.atoms(Moment), key=str)
            if unfinished:
                return _wrong(f"That is true, but give it without ${latex(unfinished[0])}$.")
            return CORRECT
        for wrong, hint in self.mistakes.items():
            if self._failure([formula, sp.sympify(wrong)]) is None:
                return _wrong(hint)
        if error.counterexample is None:
            return unchecked(error.reason)
        example = error.counterexample.described("your formula", "the answer")
        return _wrong(f"`{example}`{_stray_index(formula, self.value)}")


def _stray_index(answer: sp.Expr, expected: sp.Expr) -> str:
    """A hint for the commonest slip in typing a sum."""
    stray = [index for index in free_indices(answer) if index not in free_indices(expected)]
    if not stray:
        return ""
    return f" It still depends on ${stray[0]}$: to sum over that, write `total(term, {stray[0]})`."
