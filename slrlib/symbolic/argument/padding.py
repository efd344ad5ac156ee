"""A step without its padding: what cancels within a line, and what both lines merely carry.

Padding changes no value, but it would put any name or formula on show.
"""

from collections.abc import Iterator

import sympy as sp

from slrlib.symbolic.argument.atoms import PRIME
from slrlib.symbolic.argument.opaque import bare, number, operands
from slrlib.symbolic.trees import rebuild, remembered

MAX_GROUPS = 2**12  # of terms or factors, tried for whether they cancel


def trimmed(before: sp.Expr, after: sp.Expr) -> tuple[sp.Expr, sp.Expr]:
    """The parts of two lines that differ. If those are equal, so are the lines."""
    before, after = _lean(before), _lean(after)
    for kind in sp.Add, sp.Mul:
        old, new = [*_parts(kind, before)], [*_parts(kind, after)]
        for part in old:
            twins = [each for each in new if number(each) == number(part)]
            if twins and number(part) not in (0, kind.identity):
                old.remove(part)
                new.remove(twins[0])
                return trimmed(kind(*old, evaluate=False), kind(*new, evaluate=False))
    return before, after


@remembered
def _lean(expr: sp.Expr) -> sp.Expr:
    """An expression without terms that add up to 0, or factors that multiply to 1.

    If all of them do, they stay: b₁ − b₁ says why a line is zero.
    """
    expr = bare(expr)
    if expr.is_Add or expr.is_Mul:
        parts = [_lean(part) for part in _parts(expr.func, expr)]
        idle = _cancelling(expr.func, parts)
        kept = [part for place, part in enumerate(parts) if place not in idle] or parts
        return rebuild(expr, kept) if kept[1:] else kept[0]
    inside = [_lean(part) for part in operands(expr)]
    return rebuild(expr, [*inside, *expr.args[len(inside) :]]) if inside else expr


def _cancelling(kind: type, parts: list[sp.Expr]) -> tuple[int, ...]:
    """The places of the most parts that cancel."""
    groups: list[tuple[int, tuple[int, ...]]] = [(kind.identity.p, ())]
    for place, value in enumerate(map(number, parts)):
        groups += [
            ((total + value if kind is sp.Add else total * value) % PRIME, (*places, place))
            for total, places in sorted(groups, key=lambda group: len(group[1]))[:MAX_GROUPS]
        ]
    return max((places for total, places in groups if total == kind.identity.p), key=len)


def _parts(kind: type, expr: sp.Expr) -> Iterator[sp.Expr]:
    expr = bare(expr)
    if isinstance(expr, kind):
        for part in expr.args:
            yield from _parts(kind, part)
    else:
        yield expr
