"""Whether one line follows from another, and why.

A line follows if algebra alone makes the two equal after one round of replacing parts that are
there to be seen, each by its definition or by a fact. What a replacement brings in is not
replaced in its turn, except that a definition may be written out as far as the two lines go.
Padding is set aside first.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import sympy as sp

from slrlib.symbolic.argument.facts import Fact
from slrlib.symbolic.argument.opaque import same
from slrlib.symbolic.argument.padding import trimmed
from slrlib.symbolic.argument.readings import (
    ALWAYS_SHOWN,
    Effort,
    Line,
    Reading,
    Use,
    cost,
    together,
)
from slrlib.symbolic.argument.visible import (
    count_terms,
    gathers,
    has_brackets,
    is_name,
    is_sum_of_squares,
    letters,
    shows,
    shows_terms,
    written,
)
from slrlib.symbolic.trees import rebuild


class Reason(NamedTuple):
    """Why a line follows.

    It is `terse` if what is put in cannot be seen: the lines meet at a third that is not written,
    or the values that are put in vanish in the algebra.
    """

    uses: tuple[Use, ...] = ()
    terse: bool = False


def reason(before: sp.Expr, after: sp.Expr, facts: Sequence[Fact]) -> Reason | None:
    """The fewest replacements by which `after` follows from `before`, or None if it is a leap."""
    if same(before, after):
        return Reason()
    parts = trimmed(before, after)
    found = _search(*parts, facts, False)
    if not found or found.terse:
        dug = _search(*parts, facts, True)
        found = dug if dug and not (found and dug.terse) else found
    shown = letters(before) | letters(after) | ALWAYS_SHOWN
    uses = found.uses if found else ()
    unshown = {letters(use.new) - shown for use in uses if use.fact} - {frozenset()}
    return found if len(unshown) < 2 else None  # else the work is in what cancels unseen


def restated(left: sp.Expr, right: sp.Expr, facts: Sequence[Fact]) -> Fact | None:
    """The fact, if any, of which an equation is just another spelling."""
    uses = (_search(left, right, facts, False) or Reason()).uses
    quoted = [fact for fact in facts if any(use.fact is fact for use in uses)]
    return quoted[0] if len(quoted) == 1 else None


def _search(before: sp.Expr, after: sp.Expr, facts: Sequence[Fact], digging: bool) -> Reason | None:
    by_value: dict[int, list[Reading]] = {}
    for reading in Line(after, before, facts, digging).readings():
        by_value.setdefault(reading.value, []).append(reading)
    meetings = [
        (first, last)
        for first in Line(before, after, facts, digging).readings()
        for last in by_value.get(first.value, [])
        if _is_one_step(first, last)
    ]
    if not meetings:
        return None

    def rank(meeting: tuple[Reading, Reading]) -> tuple[Any, ...]:
        first, last = meeting
        return bool(first.effort and last.effort), cost(together(meeting)), len(last.uses)

    first, last = min(meetings, key=rank)
    uses = together([first, last]).uses
    is_terse = (
        bool(first.effort and last.effort)
        or _is_crowded(first, before, after, len(uses))
        or _is_crowded(last, after, before, len(uses))
    )
    return Reason(uses, is_terse)


def _is_crowded(reading: Reading, line: sp.Expr, other: sp.Expr, replacements: int) -> bool:
    """Whether the other line fails to show what was put into this one."""
    quoted = [use for use in dict.fromkeys(reading.uses) if use.fact]
    is_lost = any(not letters(use.new) <= letters(other) for use in quoted)
    is_far = has_brackets(other) and any(map(is_sum_of_squares, written(line)))
    terms = count_terms(other) - (0 in written(other) and not reading.effort & Effort.DROPS)
    if reading.effort & Effort.DIGS and (is_lost or is_far or replacements > terms):
        return True
    unseen = [use.new for use in quoted if is_name(use.old) and not _is_seen(use, line, other)]
    is_written_out = has_brackets(line) and any(map(gathers, unseen))
    return len(unseen) > 1 or (is_written_out and replacements > 1)


def _is_seen(use: Use, line: sp.Expr, other: sp.Expr) -> bool:
    """Whether a name's value is shown, or what it makes of a product such as SSR/SST."""
    products = (part for part in written(line) if part.is_Mul and use.old in part.args)
    results = (rebuild(p, [use.new if a == use.old else a for a in p.args]) for p in products)
    return (
        shows(line, use.new)
        or shows_terms(other, use.new)
        or any(shows(other, each) for each in results)
    )


def _is_one_step(before: Reading, after: Reading) -> bool:
    """A line that must be multiplied out, or that brings in a zero, leaves the rest in plain view.

    Otherwise two lines could meet at something that neither shows: any two zeros are equal.
    """
    if after.effort & Effort.DIGS and after.effort & Effort.DROPS and len(after.uses) > 1:
        return False
    if after.effort & (Effort.DIGS | Effort.DROPS):
        return not before.effort
    return not (before.effort & Effort.DIGS and after.effort)
