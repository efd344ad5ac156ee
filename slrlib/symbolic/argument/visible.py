"""What is there to be seen in a line, as it is written."""

from collections.abc import Iterator

import sympy as sp

from slrlib.symbolic.argument.atoms import Atom, names_in
from slrlib.symbolic.argument.opaque import bare, expanded, label, operands, same
from slrlib.symbolic.moments import Moment
from slrlib.symbolic.notation import beta0, beta1, sigma
from slrlib.symbolic.polynomials import term
from slrlib.symbolic.quantities import Quantity
from slrlib.symbolic.trees import bound_by, free, rebuild, remembered

PARAMETERS = frozenset(map(label, [beta0, beta1, sigma]))


@remembered
def written(expr: sp.Expr) -> tuple[sp.Expr, ...]:
    """Every part of an expression that is there to be seen."""
    expr = bare(expr)
    return (expr, *(part for operand in operands(expr) for part in written(operand)))


def is_name(expr: sp.Expr) -> bool:
    """Whether this is a symbol, a term of a sequence or a named quantity."""
    return isinstance(expr, Quantity | sp.Indexed | sp.Symbol)


@remembered
def letters(expr: sp.Expr) -> frozenset[str]:
    """The names written in an expression, without their indices."""
    return frozenset().union(*(names_in(expanded(part)) for part in written(expr) if is_name(part)))


@remembered
def gathers(expr: sp.Expr) -> bool:
    """Whether a sum or a moment is written in it."""
    return any(isinstance(part, sp.Sum | Moment) for part in written(expr))


def shows(line: sp.Expr, expr: sp.Expr) -> bool:
    """Whether some part of the line is this expression, up to algebra."""
    return any(same(part, expr) for part in written(line))


def shows_terms(line: sp.Expr, expr: sp.Expr) -> bool:
    """Whether the line shows this expression, or else each of its terms but β₀ and the like."""
    seen = {monomial for part in written(line) for monomial in expanded(part).terms}
    unseen = [term(monomial) for monomial in expanded(expr).terms.keys() - seen]
    return shows(line, expr) or all(names_in(each) <= PARAMETERS for each in unseen)


def is_square(expr: sp.Expr) -> bool:
    """Whether this is written as U²."""
    return bool(expr.is_Pow and expr.exp == 2)


def is_sum_of_squares(expr: sp.Expr) -> bool:
    """Whether this is written as ΣU²."""
    return isinstance(expr, sp.Sum) and is_square(bare(expr.function))


def has_brackets(line: sp.Expr) -> bool:
    """Whether multiplying out would show more terms."""
    return len(expanded(line).terms) > count_terms(line)


def sums_in(expr: sp.Expr) -> set[Atom]:
    """The sums that are left when it is multiplied out."""
    return {factor for factor in expanded(expr).atoms() if factor.head == "Σ"}


@remembered
def count_terms(expr: sp.Expr) -> int:
    """How many different terms a line is written in, inside its factors and sums too."""
    expr = bare(expr)
    if expr == 0:
        return 0
    parts = dict.fromkeys(operands(expr))
    if expr.is_Add and expanded(expr).terms:  # U/3 + 2U/3 shows no more than U does
        parts = dict.fromkeys({frozenset(expanded(p).terms) or p: p for p in parts}.values())
    counts = [count_terms(part) for part in parts if not expr.is_Pow]
    return sum(max(count, 1) for count in counts) if expr.is_Add else max(counts, default=1)


@remembered
def term_by_term(expr: sp.Expr) -> list[sp.Expr]:
    """Σ(A + B) shows ΣA and ΣB, and an expectation does likewise. Σ(X̄ A) shows X̄ ΣA."""
    if not isinstance(expr, sp.Sum) and getattr(expr, "operator", None) != "E":
        return [expr]

    def over(term: sp.Expr) -> sp.Expr:
        return rebuild(expr, [term, *expr.args[1:]])

    inside = bare(expr.args[0])
    if inside.is_Add:
        return [each for term in inside.args for each in term_by_term(over(term))]
    if isinstance(inside, sp.Sum) and len(terms := term_by_term(inside)) > 1:
        return list(map(over, terms))
    if isinstance(expr, sp.Sum) and inside.is_Mul:
        factors = list(_factors(inside))
        varying = [each for each in factors if not free(each).isdisjoint(bound_by(expr))]
        if fixed := [each for each in factors if each not in varying]:
            return [sp.Mul(*fixed, over(sp.Mul(*varying, evaluate=False)), evaluate=False)]
    return [expr]


def _factors(expr: sp.Expr) -> Iterator[sp.Expr]:
    for factor in map(bare, expr.args):
        yield from _factors(factor) if factor.is_Mul else [factor]
