"""Deciding one equation: proved, false, or outside what the checker covers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import sympy as sp

from slrlib.symbolic import conditions, counterexamples, pair
from slrlib.symbolic.errors import FalseStep, MissingCondition, UncheckableStep, too_large
from slrlib.symbolic.exact import World
from slrlib.symbolic.language import as_expression, parts, vet
from slrlib.symbolic.matrices import as_scalar, entrywise, scalars
from slrlib.symbolic.moments import Assumption, ErrorModel, Moment
from slrlib.symbolic.normal_form import NormalForm
from slrlib.symbolic.notation import Y
from slrlib.symbolic.presentation import presented
from slrlib.symbolic.trees import free, free_indices
from slrlib.symbolic.trials import ROUTINE, THOROUGH, Requirements, Trial

MAX_GIVEN = 8


@dataclass(frozen=True)
class Premises:
    """All that a derivation may use, beyond Sxx > 0."""

    assume: tuple[Assumption, ...] = ()
    given: tuple[sp.Eq, ...] = ()
    nonzero: tuple[sp.Expr, ...] = ()

    @staticmethod
    def of(assume: Any, given: Any, nonzero: Any) -> "Premises":
        """Validate what the caller passed."""
        for name, value in {"assume": assume, "given": given, "nonzero": nonzero}.items():
            if not isinstance(value, list | tuple | set | frozenset):
                raise ValueError(f"{name}= takes a list, as in {name}=[{value}]")
        for assumption in assume:
            if not isinstance(assumption, Assumption):
                raise ValueError(f"assume= takes assumptions such as MEAN_ZERO, not {assumption!r}")
        for equation in given:
            if not isinstance(equation, sp.Eq):
                raise ValueError(f"given= takes equations written as sp.Eq(a, b), not {equation}")
        equations = (sp.Eq(*map(as_expression, eq.args), evaluate=False) for eq in given)
        return Premises(
            tuple(dict.fromkeys(assume)), tuple(equations), tuple(map(as_expression, nonzero))
        )


def _has_moment(expressions: Iterable[sp.Expr]) -> bool:
    return any(isinstance(part, Moment) for part in parts(expressions))


class Checker:
    """Checks equations between some expressions, under one set of premises."""

    def __init__(self, expressions: list[sp.Expr], premises: Premises) -> None:
        self.model = ErrorModel(premises.assume)
        expressions = scalars(expressions)
        equations = [sides for eq in premises.given for _, *sides in entrywise(*eq.args)]
        if len(equations) > MAX_GIVEN:
            raise too_large(f"{MAX_GIVEN} given equations")
        self.zeros = [sp.Add(left, -right, evaluate=False) for left, right in equations]
        self.nonzero = list(map(as_scalar, premises.nonzero))
        self.conditions = [*self.zeros, *self.nonzero, *self.model.formulas.values()]
        self.least = conditions.least_size([*expressions, *self.conditions])
        self.normal = NormalForm(self.model, self.least)
        self.requirements = Requirements(
            expressions, self.model, self.zeros, self.nonzero, self.least
        )
        for zero in self.zeros:
            is_random = free(zero) & {pair.X, pair.Y}
            if free_indices(zero) or is_random or _has_moment([zero]):
                raise UncheckableStep(
                    "a given equation cannot have a free index, a moment or a random pair in it: "
                    "use define, Indicator or Assumption instead"
                )

    def vet(self, *expressions: sp.Expr) -> None:
        """Refuse expressions that the checker does not cover."""
        model_symbols = frozenset().union(*map(free, self.model.formulas.values()))
        vet([*expressions, *self.conditions], model_symbols)
        if any(Y in free(zero) for zero in self.zeros) and _has_moment(expressions):
            raise UncheckableStep("a moment varies Y, so no equation about Y can be given")

    def prove(self, left: sp.Expr, right: sp.Expr) -> None:
        """Return only if both checks agree that left = right. Otherwise raise a StepError."""
        for place, first, second in entrywise(left, right):
            self.vet(first, second)
            undefined = self._refute(first, second, self._routine_worlds, place)
            try:
                self.prove_symbolically(first, second)
            except UncheckableStep:
                self._refute(first, second, self._draw(THOROUGH), place)
                raise
            if undefined:
                raise MissingCondition(f"it needs a condition, since {undefined}")

    def prove_symbolically(self, left: sp.Expr, right: sp.Expr) -> None:
        """The check that holds for every n."""
        for _, first, second in entrywise(left, right):
            conditions.require_defined(self.normal, [first, second, *self.conditions], self.nonzero)
            numerator, _ = self.normal.as_fraction(self.normal.of(first) - self.normal.of(second))
            if conditions.reduced(self.normal, numerator, self.zeros, self.nonzero).terms:
                raise UncheckableStep("it found neither a proof nor a counterexample")

    def simplest(self, expr: sp.Expr) -> sp.Expr:
        """The normal form, written in the book's notation."""
        numerator, denominator = self.normal.as_fraction(self.normal.of(expr))
        remainder = conditions.reduced(self.normal, numerator, self.zeros, self.nonzero)
        return presented(remainder.as_expr() / denominator)

    def _draw(self, trials: Iterable[Trial]) -> list[World]:
        return [world for world in map(self.requirements.draw, trials) if world]

    @cached_property
    def _routine_worlds(self) -> list[World]:
        worlds = self._draw(ROUTINE)
        if len(worlds) < 2:
            worlds += self._draw(THOROUGH)
        # Anything follows from a contradiction, so the premises must be seen to hold somewhere.
        if len(worlds) < 2:
            raise UncheckableStep(
                "it found no data that satisfy the assumptions and conditions: they contradict "
                "each other, or the given equations are not linear in any one quantity"
            )
        return worlds

    def _refute(self, left: sp.Expr, right: sp.Expr, worlds: list[World], place: str) -> str:
        """Raise if the sides differ. If one only has no value, say why: that refutes nothing."""
        example = counterexamples.find(left, right, worlds)
        if example and not example.undefined:
            example = replace(example, place=place)
            error = FalseStep(str(example))
            error.counterexample = example
            raise error
        return example.undefined if example else ""
