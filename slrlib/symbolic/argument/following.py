"""Whether one line follows from another, and why.

A line follows if algebra alone makes the two equal after one round of replacing parts that are
there to be seen, each by its definition or by a fact. What a replacement brings in is not
replaced in its turn, except that a definition may be written out as far as the other line goes.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from enum import IntFlag
from fractions import Fraction
from functools import cache, reduce
from itertools import permutations, product
from typing import Any, NamedTuple

import sympy as sp

from slrlib.symbolic import pair
from slrlib.symbolic.argument import atoms
from slrlib.symbolic.argument.atoms import PRIME, fingerprint, names_in
from slrlib.symbolic.argument.facts import ANY, TOWER, Fact
from slrlib.symbolic.argument.matching import pattern
from slrlib.symbolic.argument.opaque import applied, bare, expanded, is_constant, label, operands
from slrlib.symbolic.errors import UncheckableStep
from slrlib.symbolic.moments import Moment
from slrlib.symbolic.notation import beta0, beta1, sigma
from slrlib.symbolic.polynomials import Polynomial
from slrlib.symbolic.quantities import Quantity
from slrlib.symbolic.trees import free, free_indices, is_index, rebuild, remembered, substitute

# Of the ways to read a part, only so many are kept: those with the fewest replacements.
MAX_READINGS = 1_000
MAX_READINGS_IN_A_SUM = 100
MAX_TERMS = 100
PARAMETERS = frozenset(map(label, [beta0, beta1, sigma]))  # these are always in view


class Effort(IntFlag):
    """What a reading of a line asks of its reader, beyond definitions."""

    NONE = 0
    QUOTES = 1  # it quotes a fact
    DIGS = 2  # the part shows only once a sum or a moment is multiplied out
    DROPS = 4  # it drops a part that is zero


class Use(NamedTuple):
    """One replacement. A definition quotes no fact."""

    fact: Fact | None
    old: sp.Expr
    new: sp.Expr


class Reading(NamedTuple):
    """The value of a part after some replacements: a polynomial, or just its fingerprint."""

    value: Any
    uses: tuple[Use, ...] = ()
    effort: int = Effort.NONE


def reason(before: sp.Expr, after: sp.Expr, facts: Sequence[Fact]) -> tuple[Use, ...] | None:
    """The fewest replacements by which `after` follows from `before`, or None if it is a leap."""
    if same(before, after):
        return ()
    return _search(before, after, facts, False) or _search(before, after, facts, True)


def restated(left: sp.Expr, right: sp.Expr, facts: Sequence[Fact]) -> Fact | None:
    """The fact, if any, of which an equation is just another spelling."""
    quoted = {use.fact for use in _search(left, right, facts, False) or ()} & {*facts}
    return quoted.pop() if len(quoted) == 1 else None


def _search(
    before: sp.Expr, after: sp.Expr, facts: Sequence[Fact], digging: bool
) -> tuple[Use, ...] | None:
    by_value: dict[int, list[Reading]] = {}
    for reading in _Line(after, before, facts, digging).readings():
        by_value.setdefault(reading.value, []).append(reading)
    meetings = [
        _together([first, last])
        for first in _Line(before, after, facts, digging).readings()
        for last in by_value.get(first.value, [])
        if _one_step(first.effort, last.effort)
    ]
    return min(meetings, key=_cost).uses if meetings else None


def same(first: sp.Expr, second: sp.Expr) -> bool:
    """Whether two expressions are equal by algebra alone."""
    return fingerprint(expanded(first)) == fingerprint(expanded(second))


def _one_step(before: int, after: int) -> bool:
    """Digging in one line, or bringing in a zero, leaves the other only its definitions.

    Otherwise two lines could meet at something that neither shows: any two zeros are equal.
    """
    return not (
        (before & Effort.DIGS and after) or (after & (Effort.DIGS | Effort.DROPS) and before)
    )


def _cost(reading: Reading) -> tuple[int, int]:
    return len(reading.uses), sum(bool(use.fact) for use in reading.uses)


@remembered
def written(expr: sp.Expr) -> tuple[sp.Expr, ...]:
    """Every part of an expression that is there to be seen."""
    expr = bare(expr)
    return (expr, *(part for operand in operands(expr) for part in written(operand)))


def _is_name(expr: sp.Expr) -> bool:
    return isinstance(expr, Quantity | sp.Indexed | sp.Symbol)


@remembered
def _letters(expr: sp.Expr) -> frozenset[str]:
    """The names written in an expression, without their indices."""
    return frozenset().union(
        *(names_in(expanded(part)) for part in written(expr) if _is_name(part))
    )


def _gathers(expr: sp.Expr) -> bool:
    return any(isinstance(part, sp.Sum | Moment) for part in written(expr))


def _instances(fact: Fact, line: sp.Expr) -> Iterator[Use]:
    """Each form of a fact in place of each other, for any constant that the line subtracts."""
    unknowns = [each for each in ANY if each in free(fact.forms[0])]
    if not unknowns:
        yield from (Use(fact, *forms) for forms in permutations(fact.forms, 2))
    elif _letters(fact.forms[0]) - {*map(label, ANY)} <= _letters(line):
        terms = (term for part in written(line) if part.is_Add for term in part.args[1:])
        constants = dict.fromkeys(-term for term in terms if is_constant(term))
        for values in product(constants, repeat=len(unknowns)):
            chosen = dict(zip(unknowns, values, strict=True))
            yield Use(fact, *(substitute(form, chosen) for form in fact.forms))


class _Line:
    """The ways to read one line of a step."""

    def __init__(self, line: sp.Expr, other: sp.Expr, facts: Sequence[Fact], digging: bool) -> None:
        self.line, self.digging = line, digging
        self.other_letters = _letters(other) | PARAMETERS
        self.letters = _letters(line) | self.other_letters
        uses = [use for fact in facts for use in _instances(fact, line)]
        self.for_names = [use for use in uses if _is_name(use.old)]
        names = dict.fromkeys(p for p in written(line) + written(other) if isinstance(p, Quantity))
        folds = [Use(None, name.definition, name) for name in names]
        self.for_sums = [use for use in folds + uses if _gathers(use.old)]
        self._polynomials = cache(self._read)

    def readings(self) -> list[Reading]:
        """The fingerprint of the line after each round of replacements."""
        whole = self._quoted(expanded(self.line)) if self.digging else []
        return self._numbers(self.line) + _fingerprinted(whole)

    def _numbers(self, expr: sp.Expr) -> list[Reading]:
        """Outside every sum and moment, numbers will do, and are far quicker."""
        expr = bare(expr)
        if expr.is_Add or expr.is_Mul or _is_square(expr):
            join = (lambda a, b: (a + b) % PRIME) if expr.is_Add else (lambda a, b: a * b % PRIME)
            return _joined(join, map(self._numbers, _pieces(expr)), MAX_READINGS)
        if expr.is_Pow and expr.exp.is_Rational:
            exponent = Fraction(expr.exp.p, expr.exp.q)
            bases = self._numbers(expr.base)
            return [each._replace(value=atoms.raised(each.value, exponent)) for each in bases]
        if len(terms := _term_by_term(expr)) > 1:
            split = self._numbers(sp.Add(*terms, evaluate=False))
            return _fewest(split + _fingerprinted(self._quoted(expanded(expr))), MAX_READINGS)
        return _fingerprinted(self._polynomials(expr, False, False))

    def _read(self, expr: sp.Expr, in_sum: bool, in_definition: bool) -> list[Reading]:
        expr = bare(expr)
        if _is_name(expr):
            stays = not in_definition or _letters(expr) <= self.other_letters
            return [Reading(expanded(expr))] * stays + [
                *self._unfolded(expr, in_sum, in_definition)
            ]
        within = in_sum or isinstance(expr, sp.Sum)
        pieces = [self._polynomials(piece, within, in_definition) for piece in _pieces(expr)]
        if expr.is_Add:
            return _joined(Polynomial.__add__, pieces, MAX_READINGS_IN_A_SUM)
        if expr.is_Mul or _is_square(expr):
            as_written = [Reading(expanded(expr))] * (not in_definition)
            return _joined(_times, pieces, MAX_READINGS_IN_A_SUM) or as_written
        choices = sorted((_together(each) for each in product(*pieces)), key=_cost)
        readings = []
        for each in choices[:MAX_READINGS_IN_A_SUM]:
            with suppress(UncheckableStep):  # too large to be what the reader meant
                readings.append(each._replace(value=applied(expr, each.value)))
        if isinstance(expr, sp.Sum | Moment) and not in_definition:
            readings += self._quoted(expanded(expr))
            if isinstance(expr, pair.KINDS["E", "X and Y"]):
                tower = Use(TOWER, expr, pair.E(pair.E(*expr.args, given=pair.X)))
                readings.append(_after(Reading(None), tower, expanded(tower.new)))
        return readings

    def _unfolded(self, name: sp.Expr, in_sum: bool, in_definition: bool) -> Iterator[Reading]:
        """A name in terms of those that the step shows."""
        uses = [Use(None, name, name.definition)] if isinstance(name, Quantity) else []
        uses += filter(None, (_for_name(use, name) for use in self.for_names))
        for use in uses:
            if in_sum and _gathers(use.new) and not free_indices(name):
                continue  # X̄ written out inside a sum would hide a whole proof in the algebra
            shown = _letters(use.new) <= (self.other_letters if in_definition else self.letters)
            if shown or not (in_definition or use.fact):
                yield _after(Reading(None), use, expanded(use.new))
            if not use.fact:
                deeper = self._polynomials(use.new, in_sum, True)
                yield from (_after(each, use, each.value) for each in deeper if each.uses)

    def _quoted(self, value: Polynomial) -> list[Reading]:
        """A sum or moment that is one side of a fact, or has several among its terms."""
        whole, partly = [], []
        for use in self.for_sums:
            changed, rest = pattern(use.old).replaced(value, use.new)
            if rest != value:
                partly.append(use)
                if not rest.terms:
                    whole.append(_after(Reading(None), use, changed))
        dug = [Reading(value, effort=Effort.DIGS)]
        for use in partly if self.digging else []:
            for _ in range(2):  # twice, for a square
                replaced = ((each, *pattern(use.old).replaced(each.value, use.new)) for each in dug)
                dug += [_after(a, use, new + rest) for a, new, rest in replaced if rest != a.value]
                dug = _fewest(dug, MAX_READINGS_IN_A_SUM)
        return whole + dug[1:]


def _after(reading: Reading, use: Use, value: Polynomial) -> Reading:
    effort = Effort.QUOTES * bool(use.fact) | Effort.DROPS * (use.new == 0)
    return Reading(value, tuple(dict.fromkeys([use, *reading.uses])), reading.effort | effort)


def _for_name(use: Use, name: sp.Expr) -> Use | None:
    """A fact about Ŷ[i], say, as it applies to Ŷ[0]."""
    if type(use.old) is not type(name):
        return None
    indices = {old: new for old, new in zip(use.old.args, name.args, strict=True) if is_index(old)}
    if substitute(use.old, indices) != name:
        return None
    return Use(use.fact, name, substitute(use.new, indices))


def _times(left: Polynomial, right: Polynomial) -> Polynomial | None:
    is_small = len(left.terms) * len(right.terms) <= MAX_TERMS
    return atoms.product([left, right]) if is_small else None


def _is_square(expr: sp.Expr) -> bool:
    return bool(expr.is_Pow and expr.exp == 2)


def _pieces(expr: sp.Expr) -> Sequence[sp.Expr]:
    """The operands. A square has two, since just one of them may be replaced."""
    return [expr.base] * 2 if _is_square(expr) else operands(expr)


def _term_by_term(expr: sp.Expr) -> list[sp.Expr]:
    """Σ(A + B) shows ΣA and ΣB, and an expectation does likewise."""
    is_linear = isinstance(expr, sp.Sum) or (isinstance(expr, Moment) and expr.operator == "E")
    if is_linear and (inside := bare(expr.args[0])).is_Add:
        return [rebuild(expr, [term, *expr.args[1:]]) for term in inside.args]
    return [expr]


def _together(readings: Sequence[Reading]) -> Reading:
    uses = tuple(dict.fromkeys(use for each in readings for use in each.uses))
    effort = reduce(int.__or__, (each.effort for each in readings), 0)
    return Reading([each.value for each in readings], uses, effort)


def _joined(join: Callable[..., Any], pieces: Iterable[list[Reading]], most: int) -> list[Reading]:
    """Every choice of a reading for each piece."""

    def pairs(left: list[Reading], right: list[Reading]) -> list[Reading]:
        readings = (
            Reading(join(a.value, b.value), a.uses + b.uses, a.effort | b.effort)
            for place, b in enumerate(sorted(right, key=_cost))
            for a in left[: 8 * most // (place + 1)]
        )
        return _fewest((each for each in readings if each.value is not None), most)

    return reduce(pairs, pieces)


def _fewest(readings: Iterable[Reading], most: int) -> list[Reading]:
    """The first few, by their number of replacements, with no value and effort twice."""
    kept: dict[tuple[Any, int], Reading] = {}
    for reading in sorted(readings, key=lambda reading: len(reading.uses)):
        value = reading.value
        key = value if isinstance(value, int) else frozenset(value.terms.items())
        kept.setdefault((key, reading.effort), reading)
    return list(kept.values())[:most]


def _fingerprinted(readings: Iterable[Reading]) -> list[Reading]:
    return _fewest(
        (each._replace(value=fingerprint(each.value)) for each in readings), MAX_READINGS
    )
