"""Finding data on which two expressions differ, and describing it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

from slrlib.symbolic import pair
from slrlib.symbolic.exact import Indices, Undefined, World
from slrlib.symbolic.language import operands, parts
from slrlib.symbolic.moments import Cov, E, Moment, Var
from slrlib.symbolic.notation import X, Y, beta0, beta1, bracket, centred, eps, i
from slrlib.symbolic.printing import latex
from slrlib.symbolic.quantities import Quantity
from slrlib.symbolic.trees import free, free_indices, n, substitute

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
MAX_DEFINITIONS = 8


@dataclass(frozen=True)
class Counterexample:
    """Data on which a step fails: `facts` describes it, and `left` and `right` are the two sides.

    If a side has no value, both are None and `undefined` says why.
    """

    _world: World = field(repr=False)
    _sides: sp.Tuple
    _at: Indices
    left: Fraction | float | None = None
    right: Fraction | float | None = None
    undefined: str = ""
    place: str = ""  # the entry, if the sides are matrices

    @property
    def facts(self) -> dict[str, str]:
        """The data, in plain text."""
        return {name: _text(value) for name, _, value in _facts(self._world, self._sides, self._at)}

    def __str__(self) -> str:
        return self.described("the left side", "the right side")

    def described(self, left: str, right: str) -> str:
        """The example in a sentence, with these names for the two sides."""
        data = "; ".join(f"{name} = {value}" for name, value in self.facts.items())
        outcome = f"{left} is {_text(self.left)} and {right} is {_text(self.right)}"
        return self._sentence(data, self.undefined or outcome)

    def _sentence(self, data: str, outcome: str) -> str:
        return f"With {data or 'any data'}, {f'in {self.place} ' if self.place else ''}{outcome}."

    def markdown(
        self, left: str = "the left side", right: str = "the right side", definitions: bool = True
    ) -> str:
        """The same typeset, and then what each named quantity is on these data."""
        facts = _facts(self._world, self._sides, self._at)
        data = "; ".join(f"{name} {_typeset(value)}" for _, name, value in facts).replace(
            "$ = $", " = "
        )
        outcome = f"{left} is {_typeset(self.left)} and {right} is {_typeset(self.right)}"
        reason = self.undefined and f"`{self.undefined}`"
        sentence = self._sentence(data, reason or outcome)
        definitions = definitions and not self.place
        lines = list(_definitions(self._world, self._sides, self._at)) if definitions else []
        listing = "\n".join(f"- {line}" for line in lines[:MAX_DEFINITIONS])
        return f"{sentence} On these data:\n\n{listing}" if lines else sentence

    def _repr_markdown_(self) -> str:
        return self.markdown()


def find(left: sp.Expr, right: sp.Expr, worlds: Iterable[World]) -> Counterexample | None:
    """The first data set on which the sides differ or, failing that, one of them has no value."""
    both, undefined = sp.Tuple(left, right), None
    for world in worlds:
        for at in world.assignments(free_indices(both)):
            try:
                values = world.value(left, at), world.value(right, at)
            except Undefined as reason:
                undefined = undefined or Counterexample(world, both, at, undefined=str(reason))
                continue
            if not world.agree(*values):
                first, second = (_short(value) if world.rounded else value for value in values)
                return Counterexample(world, both, at, first, second)
    return undefined


def _short(value: Fraction) -> Fraction | float:
    is_short = max(abs(value.numerator), value.denominator) < 10**9
    return value if is_short else float(sp.Rational(value))  # SymPy's overflows to inf


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{_text(list(xy))} with probability {p}" for xy, p in value.items())
    if isinstance(value, list):
        return f"({', '.join(map(_text, value))})"
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def _typeset(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{_typeset(list(xy))} with probability ${p}$" for xy, p in value.items())
    if isinstance(value, sp.Expr):
        return f"${latex(value)}$"
    return "$" + re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", _text(value)) + "$"


def _definitions(world: World, both: sp.Tuple, at: Indices) -> Iterator[str]:
    """Each name in a step, and then each name in their definitions, with its value."""
    waiting, seen = [(side, False) for side in both], set()
    for part, averaged in waiting:  # the list grows as it is read
        if not isinstance(part, Quantity) or isinstance(part, bracket.kind | centred.kind):
            averaged = averaged or isinstance(part, Moment)
            waiting += [(operand, averaged) for operand in operands(part)]
            continue
        bound = [index for index in free_indices(part) if index not in at]
        if len(bound) == 1 and i not in at:
            part, bound = substitute(part, {bound[0]: i}), [i]
        if part in seen:
            continue
        seen.add(part)
        waiting.append((part.definition, averaged))
        line = f"${latex(part)} = {latex(part.definition)}$"
        # Inside a moment, what is random has no one value.
        if len(bound) < 2 and not (averaged and _observed(part) & {Y, pair.X, pair.Y}):
            with suppress(Undefined):
                values = [_short(world.value(part, at | more)) for more in world.assignments(bound)]
                line += f", which is {_typeset(values if bound else values[0])}"
        yield line


def _observed(expr: sp.Basic) -> frozenset[sp.Basic]:
    """The variables of an expression, less the Y that a moment averages away."""
    if isinstance(expr, Moment):
        return free(expr) - {Y, pair.Y} - ({pair.X} if expr.over == "X and Y" else set())
    if isinstance(expr, Quantity):
        return _observed(expr.definition)
    if isinstance(expr, sp.Symbol | sp.IndexedBase):
        return free(expr)
    return free(expr) & frozenset().union(*map(_observed, expr.args))


def _facts(world: World, both: sp.Tuple, at: Indices) -> Iterator[tuple[str, str, Any]]:
    """What a reader needs in order to check the example: plain and typeset names, and values."""
    everything = list(parts(both))
    moments = [part for part in everything if isinstance(part, Moment)]
    of_errors = [moment for moment in moments if moment.over == "errors"]
    has_means = any(moment.operator == "E" for moment in of_errors)
    new = [part for part in everything if part.is_Indexed and part.indices == (0,)]
    variables = _observed(both) | ({X, beta0, beta1} if has_means else set())

    if variables & {n, X, Y} or at:
        yield "n", "$n$ =", world.values[n]
    for variable in sorted(variables - {n}, key=lambda v: (bool(v.is_Symbol), str(v))):
        value = at[variable] if variable in at else world.values[variable]
        names = sp.pretty(variable, use_unicode=True), f"${sp.latex(variable)}$ ="
        yield *names, value[1:] if isinstance(value, list) else value
        if new and isinstance(value, list):
            yield f"{variable}₀", f"${latex(variable[0])}$ =", value[0]
    functions = {part.func for part in everything if isinstance(part, AppliedUndef)}
    x = sp.Symbol("x")
    for function in sorted(functions, key=str):
        polynomial = sp.Poly(world.values[function][::-1], x).as_expr()
        yield f"{function}(x)", f"${latex(function(x))}$ =", polynomial

    if len(moments) > len(of_errors):
        yield "(X, Y)", "$(X, Y)$ =", {tuple(xy): p for p, xy in world.pairs}
    if of_errors:
        places = range(0 if new else 1, world.values[n] + 1)
        label = " (the new one first)" if new else ""
        for name, kind in [("means", E)] * has_means + [("variances", Var)]:
            words = f"error {name}{label}"
            yield words, words, [world.value(kind(eps[a])) for a in places]
        for a, b in combinations(places, 2):
            moment = Cov(eps[a], eps[b])
            if covariance := world.value(moment):
                yield f"Cov(ε{a}, ε{b})".translate(_SUBSCRIPTS), f"${latex(moment)}$ =", covariance
