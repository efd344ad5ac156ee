"""`derive` checks a chain of equal expressions, and `closed_form` computes the end of one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import sympy as sp

from slrlib.symbolic import layout
from slrlib.symbolic.checker import Checker, Premises
from slrlib.symbolic.counterexamples import Counterexample
from slrlib.symbolic.errors import FalseStep, MissingCondition, StepError, UncheckableStep
from slrlib.symbolic.language import parts
from slrlib.symbolic.matrices import Matrix, matrix, scalars
from slrlib.symbolic.moments import Assumption
from slrlib.symbolic.names import require_distinct_names
from slrlib.symbolic.parsing import (
    definitions,
    read_chain,
    read_expression,
    read_premises,
    vocabulary_of,
)
from slrlib.symbolic.printing import latex, text
from slrlib.symbolic.quantities import Quantity
from slrlib.symbolic.tick import Tick, needed, tick_for
from slrlib.symbolic.trees import free


@dataclass(frozen=True, repr=False)
class Derivation:
    """A chain of equal expressions that passed both checks.

    `tick` holds all that its steps rest on. `needs` holds the assumptions without which the first
    would not equal the last, and `counterexamples` has an example for each, found by dropping it.
    """

    steps: tuple[sp.Expr, ...]
    reasons: tuple[str, ...]
    premises: Premises
    needs: tuple[Assumption, ...]
    counterexamples: dict[Assumption, Counterexample]
    tick: Tick

    def _verdict(self, write: Callable[[sp.Basic], str]) -> str:
        spare = ", ".join(str(each) for each in self.premises.assume if each not in self.needs)
        result = "result" if self.tick.premises.assume == self.needs else "result alone"
        return self.tick.words(write) + (f" The {result} holds without: {spare}." if spare else "")

    def _repr_markdown_(self) -> str:
        chain = layout.displayed(layout.chain(self.steps, self.reasons))
        return f"{chain}\n\n{self._verdict(lambda expr: f'${latex(expr)}$')}"

    def __repr__(self) -> str:
        lines = [
            f"  = {text(step)}" + (f"    [{reason}]" if reason else "")
            for step, reason in zip(self.steps[1:], self.reasons, strict=True)
        ]
        return "\n".join([text(self.steps[0]), *lines, self._verdict(text)])


def derive(
    *steps: Any,
    assume: Sequence[Assumption | str] = (),
    given: Sequence[sp.Eq | str] = (),
    nonzero: Sequence[sp.Expr | str] = (),
    names: Sequence[Any] = (),
) -> Derivation:
    """Check that each expression equals the next, for every n, and display the chain.

    A step is an expression, or a pair of an expression and the reason for it. Build steps under
    `with sp.evaluate(False):` to keep them as written. `assume` lists what may be assumed about
    the errors, `given` other equations that hold, and `nonzero` what may divide besides what is
    plainly positive, such as Sxx. A step that is not proved raises `StepError`.

    Text may stand for any expression or equation, and one text may hold the whole chain. It is read
    as `parse` reads it, with `names`. The book's three assumptions may be named in words.

    >>> derive("Var(b1) = sigma^2 / Sxx", assume=["uncorrelated", "constant variance"]).needs
    (uncorrelated, constant variance)

    >>> from slrlib.symbolic import CONSTANT_VARIANCE, MEAN_ZERO, E, b1, beta1
    >>> derive(E(b1), beta1, assume=[MEAN_ZERO, CONSTANT_VARIANCE]).needs
    (mean zero,)
    """
    with sp.evaluate(True):
        vocabulary = vocabulary_of(names, steps, given, nonzero)
        expressions, reasons = read_chain(steps, vocabulary)
        if len(expressions) < 2:
            raise ValueError("a derivation needs at least two expressions")
        if reasons[0]:
            raise ValueError(
                "the first expression takes no reason: a reason explains an equals sign"
            )
        premises = read_premises(assume, given, nonzero, vocabulary)
        check_chain(expressions, premises)
        entries = scalars(expressions)
        named = (part for part in parts(entries) if isinstance(part, Quantity))
        require_distinct_names({*named, *free(sp.Tuple(*entries))})
        needs, examples = needed(expressions[0], expressions[-1], premises)
        sides = [side for equation in premises.given for side in equation.args]
        used = set(map(type, parts(scalars([*expressions, *sides, *premises.nonzero]))))
        defined = tuple(name for name in definitions(names, vocabulary) if type(name) in used)
        tick = replace(tick_for(expressions, premises, needs), defined=defined)
    return Derivation(tuple(expressions), tuple(reasons[1:]), premises, needs, examples, tick)


def check_chain(expressions: list[sp.Expr], premises: Premises) -> None:
    """Raise a StepError that explains the first step that is not proved, if there is one."""
    checker = Checker(expressions, premises)
    for number, (left, right) in enumerate(pairwise(expressions), start=1):
        try:
            checker.prove(left, right)
        except StepError as error:
            if isinstance(error, FalseStep):
                with suppress(UncheckableStep):  # a false step may have no normal form
                    error.difference = checker.simplest(sp.Add(left, -right, evaluate=False))
            _explain(error, number, left, right)
            raise error.with_traceback(None) from None


def _explain(error: StepError, number: int, left: sp.Expr, right: sp.Expr) -> None:
    """Word the verdict on a step twice: in plain text, and typeset for a notebook."""
    error.step, error.reason = number, str(error)
    if error.counterexample:
        headline = f"Step {number} is false"
        plain, typeset = error.reason, error.counterexample.markdown()
        if error.difference:
            plain = f"Left minus right is {text(error.difference)}.\n{plain}"
            typeset = f"Left minus right is ${latex(error.difference)}$.\n\n{typeset}"
    else:
        headline = f"The checker cannot decide step {number}"
        plain, typeset = f"Reason: {error.reason}.", f"Reason: `{error.reason}`."
        if isinstance(error, MissingCondition):
            headline = f"Step {number} needs a condition"
    claim = layout.displayed(rf"{latex(left)} \overset{{?}}{{=}} {latex(right)}")
    error.args = (f"{headline}:\n    {text(left)}\n  = {text(right)}\n{plain}",)
    error.markdown = f"**{headline}.**\n\n{claim}\n\n{typeset}"


def closed_form(
    expr: Any,
    *,
    assume: Sequence[Assumption | str] = (),
    given: Sequence[sp.Eq | str] = (),
    nonzero: Sequence[sp.Expr | str] = (),
    names: Sequence[Any] = (),
) -> Any:
    """Work out the sums and moments in an expression or matrix. The answer passes both checks.

    A moment that the assumptions leave open stays in the answer. The answer holds for every n at
    which the expression exists: from 3, if it divides by n − 2.

    >>> from slrlib.symbolic import CONSTANT_VARIANCE, UNCORRELATED, Var, b0
    >>> closed_form(Var(b0), assume=[UNCORRELATED, CONSTANT_VARIANCE])
    sigma**2*(Xbar**2/S_xx + 1/n)
    """
    with sp.evaluate(True):
        if isinstance(expr, Matrix):
            entries = expr.explicit()
            return matrix(
                closed_form(entries, assume=assume, given=given, nonzero=nonzero, names=names)
            )
        if isinstance(expr, sp.MatrixBase):
            return expr.applyfunc(
                lambda entry: closed_form(
                    entry, assume=assume, given=given, nonzero=nonzero, names=names
                )
            )
        vocabulary = vocabulary_of(names, [expr], given, nonzero)
        expr = read_expression(expr, vocabulary)
        checker = Checker([expr], read_premises(assume, given, nonzero, vocabulary))
        checker.vet(expr)
        result = checker.simplest(expr)
        checker.prove(expr, result)
    return result
