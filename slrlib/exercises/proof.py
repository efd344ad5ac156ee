"""An exercise whose answer is a proof."""

from dataclasses import KW_ONLY, dataclass
from functools import reduce
from typing import Any

import sympy as sp

from slrlib.exercises.algebra import Algebra
from slrlib.exercises.verdicts import Verdict
from slrlib.symbolic import StepError, bracket, latex
from slrlib.symbolic.derivations import check_chain
from slrlib.symbolic.layout import displayed
from slrlib.symbolic.moments import Moment
from slrlib.symbolic.quantities import Quantity
from slrlib.symbolic.trees import bound_by, substitute


@dataclass(frozen=True)
class Proof(Algebra):
    """A chain from `start` to `goal`, with at least `between` different lines between them."""

    start: Any
    goal: Any
    _: KW_ONLY
    between: int = 1

    def stated(self) -> list[Any]:
        return [self.start, self.goal]

    def describe(self) -> dict[str, Any]:
        start, goal = (latex(self.expression(side)) for side in (self.start, self.goal))
        return super().describe() | {"start": start, "goal": goal}

    def judge(self, answer: tuple[Any, ...]) -> Verdict:
        lines = self.read(answer)
        chain = [self.expression(self.start), *lines]  # so the reader's line m ends step m
        try:
            check_chain(chain, self.premises)
        except StepError as error:
            line = error.step or 1
            claim = displayed(rf"{latex(chain[line - 1])} \overset{{?}}{{=}} {latex(chain[line])}")
            if error.counterexample is None:
                return Verdict(False, f"This could not be checked: `{error.reason}`\n\n{claim}")
            why = f"`{error.counterexample}`"
            return Verdict(False, f"**Not yet.** Line {line} does not follow.\n\n{claim}\n\n{why}")
        goal = self.expression(self.goal)
        if sp.cancel(_shape(lines[-1]) - _shape(goal)) != 0:
            return Verdict(
                False, f"**Not yet.** Every line so far is true. Go on to ${latex(goal)}$."
            )
        # The checker can take any true leap, but a proof must convince a person.
        if len(set(map(_shape, lines)) - {_shape(chain[0]), _shape(lines[-1])}) < self.between:
            wanted = "a different line" if self.between == 1 else f"{self.between} different lines"
            return Verdict(
                False,
                f"**Not yet.** True, but show why: put at least {wanted} between the sides.",
            )
        return Verdict(
            True,
            "**Correct.** Each line equals the one before, and the last is the goal. "
            "Make sure that you can give the reason for each.",
        )


def _shape(expr: sp.Basic, depth: int = 0) -> sp.Basic:
    """An expression up to the order of its terms, with no name, sum or moment worked out."""
    if isinstance(expr, bracket.kind):
        return _shape(expr.definition, depth)
    if isinstance(expr, Quantity | sp.Indexed):
        return sp.Symbol(str(expr))
    if isinstance(expr, sp.Sum | sp.Product):
        indices = bound_by(expr)[::-1]
        names = {index: sp.Symbol(f"index{depth + place}") for place, index in enumerate(indices)}
        term = _shape(substitute(expr.function, names), depth + len(indices))
        return reduce(lambda inner, _: sp.Function(type(expr).__name__)(inner), indices, term)
    args = [_shape(arg, depth) for arg in expr.args]
    if isinstance(expr, Moment | sp.Derivative):
        return sp.Function(f"{type(expr).__name__} of")(*args)
    return expr.func(*args) if args else expr
