"""Small random data sets that satisfy a derivation's assumptions and conditions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

from slrlib.symbolic import pair
from slrlib.symbolic.errors import UncheckableStep
from slrlib.symbolic.exact import Law, Undefined, World, law_with
from slrlib.symbolic.language import parts
from slrlib.symbolic.moments import ErrorModel
from slrlib.symbolic.notation import Indicator, Tie, X, Y, beta0, beta1, sigma
from slrlib.symbolic.trees import free, free_indices, is_index, n, remembered

_ATTEMPTS = 30
MAX_GIVEN_SIZE = 30


@dataclass(frozen=True)
class Trial:
    """The kind of data set to draw."""

    size: int
    largest: int = 4
    centred: bool = False  # X̄ = 0 exposes a division by X̄
    seed: int = 0


# Small ones come first, so that a counterexample is easy to check by hand.
ROUTINE = (Trial(2), Trial(3), Trial(3, centred=True), Trial(5, largest=30))
THOROUGH = tuple(Trial(size, 9, seed=seed) for size in (3, 4, 6, 8) for seed in (1, 2))


@dataclass(frozen=True)
class Requirements:
    """What a data set must provide and satisfy."""

    expressions: list[sp.Expr]
    model: ErrorModel
    zeros: list[sp.Expr]
    nonzero: list[sp.Expr]
    least: int = 2

    def draw(self, trial: Trial) -> World | None:
        """A data set that qualifies, or None if none turns up."""
        rng = Random(repr(trial))
        trial = replace(trial, size=self._size(trial.size))
        for _ in range(_ATTEMPTS):
            try:
                world = self._solve_given(self._unconstrained(trial, rng))
                if self._qualifies(world):
                    world.errors = self._errors(world, trial, rng)
                    if self._divisors_hold(world):  # last, since a divisor may be a moment
                        return world
            except Undefined:
                continue
        return None

    def _size(self, wanted: int) -> int:
        """The nearest n that the conditions allow."""
        about_n = [zero for zero in self.zeros if free(zero) == {n}]
        sizes = range(self.least, MAX_GIVEN_SIZE + 1)
        allowed = [m for m in sizes if not any(World({n: m}).value(zero) for zero in about_n)]
        if not allowed:
            raise UncheckableStep(
                f"a given n must be a whole number from {self.least} to {MAX_GIVEN_SIZE}"
            )
        return min(allowed, key=lambda size: abs(size - wanted))

    def _unconstrained(self, trial: Trial, rng: Random) -> World:
        candidates = range(-trial.largest, trial.largest + 1)

        def number(variable: sp.Expr) -> Fraction:
            return Fraction(rng.choice(_allowed(variable, candidates)))

        mentioned = [*self.expressions, *self.zeros, *self.nonzero, *self.model.formulas.values()]
        variables = frozenset([X, Y, beta0, beta1]).union(*map(free, mentioned)) - {n}
        values: dict[Any, Any] = {n: trial.size}
        for variable in sorted(variables, key=str):
            if isinstance(variable, sp.IndexedBase):
                values[variable] = [number(variable) for _ in range(trial.size + 1)]
            elif not is_index(variable):
                values[variable] = number(variable)
        everything = list(parts(mentioned))
        functions = {part.func for part in everything if isinstance(part, AppliedUndef)}
        for function in sorted(functions, key=str):
            values[function] = [number(beta0) for _ in range(3)]
        for column in values[X], values[Y]:  # whole means keep a counterexample's arithmetic easy
            column[-1] -= sum(column[1:]) % trial.size
        if trial.centred:
            values[X][-1] -= sum(values[X][1:])

        if trial.size > 2 and any(isinstance(part, Tie) for part in everything):
            for _ in range(trial.size // 2):  # replicates would be rare by chance
                copy, original = rng.sample(range(trial.size + 1), 2)
                values[X][copy] = values[X][original]

        xs = rng.sample(candidates, min(trial.size, 4))
        points = [[Fraction(x), Fraction(y)] for x in xs for y in rng.sample(candidates, 2)]
        rows = [(rng.randint(1, 3), point) for point in points]
        pairs = [(Fraction(weight, sum(w for w, _ in rows)), xy) for weight, xy in rows]
        values[pair.X], values[pair.Y] = pairs[0][1]
        return World(values, pairs=pairs)

    def _solve_given(self, world: World) -> World:
        """Adjust the data, then scalars, then sequences, each for the equations it can settle."""

        def stage(variable: sp.Basic) -> int:
            if variable == n or isinstance(variable, Indicator):
                return -1
            return {X: 0, Y: 1}.get(variable, 2 if variable.is_Symbol else 3)

        for current in range(4):
            zeros = [z for z in self.zeros if max(map(stage, free(z)), default=-1) == current]
            unknowns = {
                variable for z in zeros for variable in free(z) if stage(variable) == current
            }
            if zeros:
                world = _solve_linear(world, zeros, sorted(unknowns, key=str))
        return world

    def _qualifies(self, world: World) -> bool:
        return (
            len(set(world.values[X][1:])) > 1
            and all(
                _allows(variable, entry)
                for variable, value in world.values.items()
                if isinstance(variable, sp.Symbol | sp.IndexedBase)
                for entry in (value if isinstance(value, list) else [value])
            )
            and all(world.agree(world.value(zero), Fraction(0)) for zero in self.zeros)
        )

    def _divisors_hold(self, world: World) -> bool:
        return all(
            world.value(expr, at)
            for expr in self.nonzero
            for at in world.assignments(free_indices(expr))
        )

    def _errors(self, world: World, trial: Trial, rng: Random) -> Law:
        """Errors that obey the assumptions, and break every one that was not made."""

        def moment(name: str, otherwise: Fraction, *indices: int) -> Fraction:
            formula = self.model.formula(name, *map(sp.Integer, indices))
            return otherwise if formula is None else world.value(formula)

        places = range(world.values[n] + 1)
        means = [moment("mean", Fraction(rng.randint(-2, 2)), a) for a in places]
        spreads = [Fraction(rng.randint(1, trial.largest)) for _ in places]
        if trial.size <= 3 and sigma in world.values:
            # A fair example against constant variance has σ² as one of the variances.
            spreads = [world.values[sigma] ** 2 * (1 if a == 1 else spreads[a]) for a in places]
        variances = [moment("variance", spreads[a], a) for a in places]
        small = min(variances) / len(places)  # small enough for a valid covariance matrix
        unassumed = {(a, b): small * rng.choice([-1, 1]) for b in places for a in range(b)}
        covariance = [
            [
                variances[a]
                if a == b
                else moment("covariance", unassumed[min(a, b), max(a, b)], a, b)
                for b in places
            ]
            for a in places
        ]
        return law_with(means, covariance)


@remembered
def _allowed(variable: sp.Expr, candidates: range) -> list[int]:
    return [value for value in candidates if _allows(variable, value)]


def _allows(variable: sp.Expr, value: Fraction | int) -> bool:
    """Whether a value fits what was declared about a symbol or sequence."""
    if isinstance(variable, Indicator):
        return value in (0, 1)
    if value == 0:
        return variable.is_zero is not False
    return (variable.is_positive if value > 0 else variable.is_negative) is not False


def _solve_linear(world: World, zeros: list[sp.Expr], unknowns: list[sp.Basic]) -> World:
    """Make the expressions 0, supposing that they are linear in the unknowns."""

    def slots() -> Iterator[tuple[sp.Basic, int | None]]:
        for unknown in unknowns:
            places = [None] if unknown.is_Symbol else reversed(range(world.values[n] + 1))
            yield from ((unknown, place) for place in places)

    def moved(start: World, slot: tuple[sp.Basic, int | None], step: Fraction) -> World:
        unknown, place = slot
        old = start.values[unknown]
        if place is None:
            return start.changed({unknown: old + step})
        return start.changed({unknown: [*old[:place], old[place] + step, *old[place + 1 :]]})

    def residuals(at: World) -> sp.Matrix:
        return sp.Matrix([sp.Rational(at.value(zero)) for zero in zeros])

    places, offset = list(slots()), residuals(world)
    columns = [residuals(moved(world, slot, Fraction(1))) - offset for slot in places]
    solved, pivots = sp.Matrix.hstack(*columns, -offset).rref()
    if len(places) in pivots:
        raise Undefined("the equations have no solution")
    for row, pivot in enumerate(pivots):
        world = moved(world, places[pivot], Fraction(solved[row, -1]))
    return world
