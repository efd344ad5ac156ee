"""A problem whose answer is a formula."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import sympy as sp

from slrlib.exercises.algebra import Algebra, stray_index
from slrlib.exercises.verdicts import Verdict, literal, unchecked, wrong
from slrlib.symbolic import StepError, latex
from slrlib.symbolic.checker import Checker
from slrlib.symbolic.layout import displayed
from slrlib.symbolic.moments import Moment
from slrlib.symbolic.parsing import read_chain


@dataclass(frozen=True)
class Formula(Algebra):
    """A problem whose answer is `value`, in any form with no moment and none of `without` left.

    `mistakes` has a hint for each usual wrong answer. `assume`, `given`, `nonzero` and `names` are
    as in `derive`. Every expression may be text.

    >>> Formula("sigma^2 / Sxx").check("σ² Σ kᵢ²").correct
    True
    """

    value: Any
    _: KW_ONLY
    mistakes: Mapping[Any, str] = field(default_factory=dict)
    without: Sequence[Any] = ()

    def stated(self) -> list[Any]:
        return [self.value, *self.mistakes, *self.without]

    def judge(self, answer: tuple[Any, ...]) -> Verdict:
        lines, remarks = read_chain(answer, self.vocabulary)
        if len(lines) != 1:
            return wrong("The answer is one formula, with no equals sign.")
        verdict = self._compared(lines[0])
        understood = f"Read as:\n\n{displayed(latex(lines[0]))}"
        if remarks[0]:
            understood += f"\n\nTaken as a remark: {literal(remarks[0])}"
        return Verdict(verdict.correct, f"{verdict.message}\n\n{understood}")

    def _compared(self, formula: sp.Expr) -> Verdict:
        value = self.expression(self.value)
        error = self._failure(formula, value)
        if error is None:
            unfinished = [part for part in map(self.expression, self.without) if formula.has(part)]
            if not value.has(Moment):
                unfinished += sorted(formula.atoms(Moment), key=str)
            if unfinished:
                return wrong(f"That is true, but give it without ${latex(unfinished[0])}$.")
            return Verdict(True, "**Correct.**")
        for mistake, hint in self.mistakes.items():
            if self._failure(formula, self.expression(mistake)) is None:
                return wrong(hint)
        if error.counterexample is None:
            return unchecked(error)
        example = error.counterexample.markdown("your formula", "the answer", definitions=False)
        return wrong(example + stray_index(formula, value))

    def _failure(self, formula: sp.Expr, value: sp.Expr) -> StepError | None:
        try:
            Checker([formula, value], self.premises).prove(formula, value)
        except StepError as error:
            return error
        return None
