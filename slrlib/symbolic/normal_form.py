"""The symbolic check: rewrite an expression, for every n at once, as a polynomial in atoms.

Names are unfolded, X[i] becomes X̄ + (X[i] − X̄), and sums are pushed through to monomials. What
remains are atoms such as n, X̄, Y[i], Σ(X[i] − X̄)² and ΣY[i]. Each rewriting is an identity, so
expressions with the same normal form are equal wherever both are defined.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce

import sympy as sp

from slrlib.symbolic import expectations, sums
from slrlib.symbolic.errors import UncheckableStep, too_large
from slrlib.symbolic.moments import ErrorModel, Moment
from slrlib.symbolic.notation import Indicator, X, Xbar, centred
from slrlib.symbolic.polynomials import (
    ONE,
    ZERO,
    Monomial,
    Polynomial,
    atom,
    merge,
    rank,
    spelling,
    term,
)
from slrlib.symbolic.quantities import Quantity
from slrlib.symbolic.signs import sign
from slrlib.symbolic.trees import bound_by, differentiate, free, is_index, substitute

MAX_PRODUCTS = 200_000


class NormalForm:
    """Computes normal forms under one set of assumptions, and remembers them."""

    def __init__(self, model: ErrorModel, least: int = 2) -> None:
        self.model = model
        self.least = least  # the smallest n
        self._known: dict[sp.Expr, Polynomial] = {}
        self._products = 0

    def of(self, expr: sp.Expr) -> Polynomial:
        """The normal form of an expression that `language.vet` accepts."""
        if expr not in self._known:
            self._known[expr] = self._compute(expr)
        return self._known[expr]

    def _compute(self, expr: sp.Expr) -> Polynomial:
        if isinstance(expr, sp.Rational):
            return ONE.scaled(Fraction(expr.p, expr.q))
        if isinstance(expr, sp.Indexed) and expr.base == X:
            return atom(Xbar) + atom(centred[expr.indices])
        if expr in (Xbar, sp.pi) or isinstance(expr, sp.Symbol | sp.Indexed | centred.kind):
            return atom(expr)
        if isinstance(expr, Quantity):
            return self.of(expr.definition)
        if isinstance(expr, sp.Add):
            return sum(map(self.of, expr.args), ZERO)
        if isinstance(expr, sp.Mul):
            return self.product(map(self.of, expr.args))
        if isinstance(expr, sp.Pow):
            return self._raised(expr.base, expr.exp)
        if isinstance(expr, sp.Sum):
            return sums.over(self, self.of(expr.function), bound_by(expr))
        if isinstance(expr, sp.KroneckerDelta):
            return sums.delta(*expr.args)
        if isinstance(expr, Moment):
            return expectations.moment(self, expr)
        if isinstance(expr, sp.Derivative):
            return self._derivative(expr)
        if isinstance(expr, sp.Abs):
            return self._root(sp.Pow(expr.args[0], 2, evaluate=False))
        if isinstance(expr, sp.log):
            return self._log(expr.args[0])
        if isinstance(expr, sp.Function):
            return atom(expr.func(self.of(expr.args[0]).as_expr(), evaluate=False))
        if isinstance(expr, sp.Product):
            return atom(sp.Product(self.of(expr.function).as_expr(), *expr.limits))
        raise UncheckableStep(f"{expr} is not among the operations that it knows")

    def product(self, factors: Iterable[Polynomial]) -> Polynomial:
        """Multiply out."""
        return reduce(self._times, factors, ONE)

    def _times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        self._products += len(left.terms) * len(right.terms)
        if self._products > MAX_PRODUCTS:
            raise too_large(f"{MAX_PRODUCTS:,} products of terms")
        return Polynomial.of(
            (merge(first, second), a * b)
            for first, a in left.terms.items()
            for second, b in right.terms.items()
        ).map(self._settle)

    def _settle(self, monomial: Monomial) -> Polynomial:
        """Apply what square roots, indicators and deltas do inside a product."""
        for factor, power in monomial:
            if factor.is_Pow and power != 1:  # a square root
                whole = self.power(self.of(factor.base), power // 2)
                rest = term(monomial - {(factor, power)})
                return self.product([rest, whole, atom(factor, power % 2)])
            is_delta = isinstance(factor, sp.KroneckerDelta)
            if power > 1 and (is_delta or (factor.is_Indexed and type(factor.base) is Indicator)):
                return self._settle(monomial - {(factor, power)} | {(factor, 1)})
            if is_delta:
                kept, dropped = sums.in_order(*factor.args)
                others = monomial - {(factor, power)}
                if is_index(dropped) and any(dropped in free(other) for other, _ in others):
                    return self.product([atom(factor), self.renamed(others, {dropped: kept})])
        return term(monomial)

    def renamed(self, monomial: Monomial, indices: dict[sp.Expr, sp.Expr]) -> Polynomial:
        """A monomial with other indices."""
        return self.product(
            self.power(self.of(substitute(factor, indices)), power) for factor, power in monomial
        )

    def power(self, base: Polynomial, exponent: int) -> Polynomial:
        """A whole power. The inverse of several terms is a new atom, with a negative power."""
        if exponent >= 0:
            return self.product(base for _ in range(exponent))
        if not base.terms:
            raise UncheckableStep("it divides by something that is always zero")
        leading = min(base.terms, key=rank)
        scale = 1 / base.terms[leading]
        if len(base.terms) > 1:
            inverse = atom(base.scaled(scale).as_expr(), -1)
        else:
            inverse = self.product(self._atom_power(factor, -power) for factor, power in leading)
        return self.power(inverse.scaled(scale), -exponent)

    def _atom_power(self, factor: sp.Expr, power: int) -> Polynomial:
        multiplied_out = factor.is_Add and power > 0
        return self.power(self.of(factor), power) if multiplied_out else atom(factor, power)

    def as_fraction(self, value: Polynomial) -> tuple[Polynomial, sp.Expr]:
        """A numerator with no negative power in it, and its denominator."""
        denominator = sp.S.One
        while below := {item for monomial in value.terms for item in monomial if item[1] < 0}:
            # The longest divisor goes first, since shorter ones may be inside it.
            divisor, power = max(
                below, key=lambda item: (len(spelling(item[0])), spelling(item[0]), -item[1])
            )
            value = self._cleared(value, divisor, -power)
            denominator *= divisor**-power
        return value, denominator

    def _cleared(self, value: Polynomial, divisor: sp.Expr, power: int) -> Polynomial:
        def multiply(monomial: Monomial) -> Polynomial:
            present = dict(monomial).get(divisor, 0)
            rest = term(monomial - {(divisor, present)})
            return self.product([rest, self._atom_power(divisor, present + power)])

        return value.map(multiply)

    def _raised(self, base: sp.Expr, exponent: sp.Expr) -> Polynomial:
        number = self.of(exponent).as_expr()
        if not number.is_Rational or number.q > 2:
            raise UncheckableStep(
                f"it covers whole powers and square roots, not the power {number}"
            )
        return self.power(self.of(base) if number.q == 1 else self._root(base), number.p)

    def _root(self, value: sp.Expr) -> Polynomial:
        if isinstance(value, Quantity):
            return self._root(value.definition)
        if value.is_Mul and all(map(sign, value.args)):
            return self.product(map(self._root, value.args))
        if value.is_Pow and value.exp.is_Integer and sign(value.base):
            return self.power(self._root(value.base), int(value.exp))
        radicand = self.of(value).as_expr()
        if (root := sp.sqrt(radicand)).is_Rational:
            return self.of(root)
        return atom(sp.Pow(radicand, sp.S.Half, evaluate=False))

    def _log(self, value: sp.Expr) -> Polynomial:
        if isinstance(value, Quantity):
            return self._log(value.definition)
        if isinstance(value, sp.exp):
            return self.of(value.args[0])
        if value.is_Mul and all(map(sign, value.args)):
            return sum(map(self._log, value.args), ZERO)
        if value.is_Pow and sign(value.base):
            return self.product([self.of(value.exp), self._log(value.base)])
        if isinstance(value, sp.Product) and sign(value.function):
            return sums.over(self, self._log(value.function), bound_by(value))
        if value.is_Rational and value.q != 1:
            return self._log(sp.Integer(value.p)) - self._log(sp.Integer(value.q))
        argument = self.of(value).as_expr()
        return ZERO if argument == 1 else atom(sp.log(argument, evaluate=False))

    def _derivative(self, expr: sp.Derivative) -> Polynomial:
        result = reduce(differentiate, expr.variables, self.of(expr.expr).as_expr())
        if result.has(sp.Derivative, sp.sign, sp.Subs):
            raise UncheckableStep(f"it cannot work out {expr}")
        return self.of(result)
