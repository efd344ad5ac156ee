"""The conditions of a derivation: what may divide, and what follows from given equations."""

from collections.abc import Iterator
from itertools import chain, product

import sympy as sp
from sympy.polys.groebnertools import groebner

from slrlib.symbolic.errors import MissingCondition
from slrlib.symbolic.factoring import Ring, irreducibles
from slrlib.symbolic.language import FIXED_INDICES, parts
from slrlib.symbolic.normal_form import NormalForm
from slrlib.symbolic.notation import Sxx, X, Y, i, j, total
from slrlib.symbolic.polynomials import ONE, Polynomial, atom, spelling
from slrlib.symbolic.printing import text
from slrlib.symbolic.quantities import Quantity
from slrlib.symbolic.roots import is_nonnegative
from slrlib.symbolic.signs import Sign, factors, is_in_n_alone, sign
from slrlib.symbolic.trees import free, free_indices, n, remembered, substitute

MAX_LEAST = 6


def least_size(expressions: list[sp.Expr]) -> int:
    """The n from which divisors such as n − 2, and roots such as √(n − 3), exist."""
    return max(map(_least_size, expressions), default=2)


@remembered
def _least_size(expr: sp.Expr) -> int:
    least = 2
    for part in parts([expr]):
        if isinstance(part, sp.log) or (part.is_Pow and not _is_whole(part.exp)):
            may_be_zero = part.is_Pow and part.exp.is_positive
            for factor in factors(part.args[0]):
                base = factor.base if factor.is_Pow else factor
                if base.is_Add and is_in_n_alone(base):
                    values = {m: base.xreplace({n: sp.Integer(m)}) for m in range(2, MAX_LEAST + 1)}
                    zeros = [m for m, value in values.items() if value == 0 and m < MAX_LEAST]
                    least = max([least, *(m if may_be_zero else m + 1 for m in zeros)])
    return least


def _is_whole(exponent: sp.Expr) -> bool:
    return bool(exponent.is_integer and exponent.is_nonnegative)


def require_defined(normal: NormalForm, expressions: list[sp.Expr], nonzero: list[sp.Expr]) -> None:
    """Refuse a division, root, logarithm or slope that might not exist, even one that cancels."""
    divisors: list[sp.Expr] = []
    for expr in parts(expressions):
        if isinstance(expr, sp.Derivative):
            divisors += _corners(expr)
        elif isinstance(expr, sp.Pow | sp.log):
            value = expr.args[0]
            exponent = normal.of(expr.exp).as_expr() if expr.is_Pow else sp.nan
            if not exponent.is_integer and not is_nonnegative(normal, value):
                bound = "≥ 0" if exponent.is_positive else "> 0"
                raise MissingCondition(
                    f"{text(expr)} needs {text(value)} {bound}, which is not plain from its form"
                )
            if not exponent.is_nonnegative:
                divisors.append(value)
    for divisor in divisors:
        if not _is_nonzero(normal, divisor, nonzero):
            places = [index for index in free_indices(divisor) if index.is_Dummy]  # in a matrix
            shown = text(
                substitute(divisor, dict(zip(places, (i, j), strict=False))) if places else divisor
            )
            raise MissingCondition(f"it needs {shown} ≠ 0, which is not declared (nonzero=)")


def _corners(derivative: sp.Derivative) -> Iterator[sp.Expr]:
    """A root or an absolute value has no derivative where its argument is zero."""
    variables = {
        variable.base if variable.is_Indexed else variable for variable in derivative.variables
    }
    for part in parts([derivative.expr]):
        is_root = part.is_Pow and not part.exp.is_integer
        if (is_root or isinstance(part, sp.Abs)) and free(part.args[0]) & variables:
            yield part.args[0]


def _is_nonzero(normal: NormalForm, divisor: sp.Expr, nonzero: list[sp.Expr]) -> bool:
    doubtful = set(_factors(normal, divisor))
    places = [*free_indices(divisor), *FIXED_INDICES[1:]]
    for declared in chain(nonzero, _spreads(divisor)):
        if not doubtful:
            break
        indices = free_indices(declared)  # the declaration holds for each of their values
        for values in product(places, repeat=len(indices)):
            instance = substitute(declared, dict(zip(indices, values, strict=True)))
            doubtful.difference_update(_factors(normal, instance, doubtful_only=False))
    return not doubtful


def _spreads(divisor: sp.Expr) -> Iterator[sp.Expr]:
    """Sums that are positive because the X[i] differ, with any weights that a divisor has."""
    sequences = [variable for variable in free(divisor) if isinstance(variable, sp.IndexedBase)]
    for w in [sp.S.One, *(sequence[i] for sequence in sequences if sequence.is_positive)]:
        yield total(w * X[i] ** 2)
        yield total(w) * total(w * X[i] ** 2) - total(w * X[i]) ** 2


def _factors(normal: NormalForm, expr: sp.Expr, doubtful_only: bool = True) -> Iterator[sp.Expr]:
    """The irreducible factors of an expression's numerator: it is zero only if one of them is."""
    if doubtful_only and sign(expr, normal.least) == Sign.POSITIVE:
        return
    if isinstance(expr, Quantity):
        yield from _factors(normal, expr.definition, doubtful_only)
    elif expr.is_Mul:
        for factor in expr.args:
            yield from _factors(normal, factor, doubtful_only)
    elif isinstance(expr, sp.Abs) or (expr.is_Pow and expr.exp.is_Rational and expr.exp != 0):
        yield from _factors(normal, expr.args[0], doubtful_only)
    else:
        numerator, _ = normal.as_fraction(normal.of(expr))
        number, powers = irreducibles(numerator)
        if not number:
            yield sp.S.Zero
        yield from (factor for factor in powers if sign(factor, normal.least) != Sign.POSITIVE)


def reduced(
    normal: NormalForm, value: Polynomial, zeros: list[sp.Expr], nonzero: list[sp.Expr]
) -> Polynomial:
    """The remainder of a polynomial once the expressions in `zeros` are set to 0."""
    if not zeros or not value.terms:
        return value

    def numerator(expr: sp.Expr) -> Polynomial:
        return normal.as_fraction(normal.of(expr))[0]

    # An inverse of the non-zero quantities lets the basis cancel them from an equation.
    inverse = sp.Dummy()
    divisors = [numerator(expr) for expr in [n, Sxx, *nonzero] if not free_indices(expr)]
    equations = [*map(numerator, zeros), normal.product([atom(inverse), *divisors]) - ONE]
    atoms = value.atoms().union(*(equation.atoms() for equation in equations)) - {inverse}
    # Earlier atoms are eliminated first, which leaves answers in terms of the data.
    order = sorted(atoms, key=lambda a: (free(a) <= {n, X, Y}, not a.has(sp.Sum), spelling(a)))
    ring = Ring([inverse, *order])
    basis = groebner([ring.element(eq) for eq in equations if eq.terms], ring.ring)
    return ring.polynomial(ring.element(value).rem([g for g in basis if g.degree(0) <= 0]))
