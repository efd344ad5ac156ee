"""A step without its padding: what cancels within a line, and what both lines merely carry.

Padding changes no value, but it would put any name or formula on show.
"""

from collections.abc import Iterator

import sympy as sp

from slrlib.symbolic.argument.atoms import PRIME
from slrlib.symbolic.argument.opaque import bare, number, operands
from slrlib.symbolic.argument.visible import written
from slrlib.symbolic.trees import rebuild, remembered

MAX_GROUPS = 500  # the smallest groups of terms or factors, which are tried for cancelling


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
        if expr.is_Add and len(kept) < len(parts) and any(0 in written(parts[p]) for p in idle):
            kept.append(sp.S.Zero)  # it shows where something has vanished
        return rebuild(expr, kept) if kept[1:] else kept[0]
    inside = [_lean(part) for part in operands(expr)]
    return rebuild(expr, [*inside, *expr.args[len(inside) :]]) if inside else expr


def _cancelling(kind: type[sp.Expr], parts: list[sp.Expr]) -> set[int]:
    """The places of the parts that cancel, a group at a time."""
    neutral, idle = int(kind.identity), set[int]()
    groups: dict[int, frozenset[int]] = {neutral: frozenset()}  # by their sum or product
    for place, value in enumerate(map(number, parts)):
        longer = {
            (total + value if kind is sp.Add else total * value) % PRIME: places | {place}
            for total, places in groups.items()
        }
        idle |= longer.get(neutral, frozenset())
        left = [group for group in (longer | groups).items() if idle.isdisjoint(group[1])]
        groups = dict(sorted(left, key=lambda group: len(group[1]))[:MAX_GROUPS])
    return idle


def _parts(kind: type[sp.Expr], expr: sp.Expr) -> Iterator[sp.Expr]:
    expr = bare(expr)
    if isinstance(expr, kind):
        for part in expr.args:
            yield from _parts(kind, part)
    else:
        yield expr
