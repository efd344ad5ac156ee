"""All that one line may become in one round of replacements."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from enum import IntEnum
from fractions import Fraction
from functools import cache, reduce
from itertools import permutations, product
from typing import Any, NamedTuple

import sympy as sp

from slrlib.symbolic import pair
from slrlib.symbolic.argument import atoms
from slrlib.symbolic.argument.atoms import PRIME, fingerprint
from slrlib.symbolic.argument.facts import ANY, TOWER, Fact
from slrlib.symbolic.argument.matching import pattern
from slrlib.symbolic.argument.opaque import (
    applied,
    bare,
    expanded,
    is_constant,
    label,
    operands,
)
from slrlib.symbolic.argument.visible import (
    PARAMETERS,
    gathers,
    is_name,
    is_square,
    is_sum_of_squares,
    letters,
    shows,
    sums_in,
    term_by_term,
    written,
)
from slrlib.symbolic.errors import UncheckableStep
from slrlib.symbolic.moments import Moment
from slrlib.symbolic.notation import X, Y, i
from slrlib.symbolic.polynomials import Polynomial
from slrlib.symbolic.quantities import Quantity
from slrlib.symbolic.trees import (
    free,
    free_indices,
    is_index,
    remembered,
    substitute,
)

# Of the ways to read a part, only so many are kept: those with the fewest replacements.
MAX_READINGS = 1_000
MAX_READINGS_IN_A_SUM = 100
MAX_TERMS = 100
MAX_CONSTANTS = 4
MAX_WORK = 20_000  # terms and readings in all, after which the rest of a line is read as written
ALWAYS_SHOWN = PARAMETERS | {label(X.label), label(Y.label)}  # the model's letters


class Effort(IntEnum):
    """What a reading of a line asks of its reader, beyond definitions. Several are joined by |."""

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
    toll: int = 0  # its replacements, less those that quote a whole moment, which seldom mislead


def cost(reading: Reading) -> tuple[int, int]:
    """The simplest reason has the fewest replacements, and then the fewest facts."""
    return len(reading.uses), sum(bool(use.fact) for use in reading.uses)


def _instances(fact: Fact, line: sp.Expr, other: sp.Expr) -> Iterator[Use]:
    """Each form of a fact in place of each other. "Any u" is one that the line subtracts."""
    unknowns = [each for each in ANY if fact.forms and each in free(fact.forms[0])]
    if not unknowns:
        yield from (Use(fact, *forms) for forms in permutations(fact.forms, 2))
    elif letters(fact.forms[0]) - {*map(label, ANY)} <= letters(line):
        taken = (-term for part in written(line) if part.is_Add for term in part.args[1:])
        candidates = [
            each
            for each in sorted(dict.fromkeys(taken), key=lambda each: i in free(each))
            if is_constant(each) or not fact.forms[0].has(Moment)
            if fact.forms[1] == 0 or shows(other, each)
        ]
        for values in product([sp.S.Zero, *candidates[:MAX_CONSTANTS]], repeat=len(unknowns)):
            yield _instance(fact, *zip(unknowns, values, strict=True))


@remembered
def _instance(fact: Fact, *chosen: tuple[sp.Expr, sp.Expr]) -> Use:
    return Use(fact, *(substitute(form, dict(chosen)) for form in fact.forms))


class Line:
    """The ways to read one line of a step."""

    def __init__(self, line: sp.Expr, other: sp.Expr, facts: Sequence[Fact], digging: bool) -> None:
        self.line, self.other, self.digging = line, other, digging
        self.letters = letters(line) | letters(other) | ALWAYS_SHOWN
        uses = [use for fact in facts for use in _instances(fact, line, other)]
        self.for_names = [use for use in uses if is_name(use.old) and not use.new.has(Moment)]
        parts = written(line) + written(other)
        names = dict.fromkeys(p for p in parts if isinstance(p, Quantity))
        folds = [Use(None, name.definition, name) for name in names]
        self.for_sums = [use for use in folds + uses if gathers(use.old)]
        sums = (term for p in parts if isinstance(p, sp.Sum) for term in term_by_term(p))
        plain = [sums_in(each) for each in sums if len(expanded(each).terms) == 1]
        self.shown_sums = set().union(*plain)
        self._polynomials = cache(lambda *part: self._counted(self._read(*part)))
        self._work = 0

    def readings(self) -> list[Reading]:
        """The fingerprint of the line after each round of replacements."""
        whole = self._quoted(self.line) if self.digging else []
        return self._numbers(self.line) + _fingerprinted(whole)

    def _counted(self, readings: list[Reading]) -> list[Reading]:
        self._work += sum(1 if isinstance(r.value, int) else len(r.value.terms) for r in readings)
        return readings if self._work < MAX_WORK else readings[:1]

    def _numbers(self, expr: sp.Expr) -> list[Reading]:
        """Outside every sum and moment, numbers will do, and are far quicker."""
        expr = bare(expr)
        if expr.is_Add or expr.is_Mul or is_square(expr):
            join = _plus if expr.is_Add else lambda a, b: a * b % PRIME
            pieces = ([*map(_noting_zero, self._numbers(piece))] for piece in _pieces(expr))
            return self._counted(_joined(join, pieces, MAX_READINGS))
        if expr.is_Pow and expr.exp.is_Rational:
            exponent = Fraction(expr.exp.p, expr.exp.q)
            bases = self._numbers(expr.base)
            return [each._replace(value=atoms.raised(each.value, exponent)) for each in bases]
        if (terms := term_by_term(expr)) != [expr]:
            split = _joined(_plus, map(self._numbers, terms), MAX_READINGS)
            return _fewest(split + _fingerprinted(self._quoted(expr)), MAX_READINGS)
        return _fingerprinted(self._polynomials(expr, None, False))

    def _read(self, expr: sp.Expr, within: type | None, in_definition: bool) -> list[Reading]:
        expr = bare(expr)
        if is_name(expr):
            stays = not in_definition or letters(expr) <= self.letters
            return [Reading(expanded(expr))] * stays + [
                *self._unfolded(expr, within, in_definition)
            ]
        within = type(expr) if isinstance(expr, sp.Sum | Moment) else within
        pieces = [self._polynomials(piece, within, in_definition) for piece in _pieces(expr)]
        if expr.is_Add:
            return _joined(Polynomial.__add__, pieces, MAX_READINGS_IN_A_SUM)
        if expr.is_Mul or is_square(expr):
            as_written = [Reading(expanded(expr))] * (not in_definition)
            return _joined(_times, pieces, MAX_READINGS_IN_A_SUM) or as_written
        choices = sorted((together(each) for each in product(*pieces)), key=cost)
        readings = []
        for each in choices[:MAX_READINGS_IN_A_SUM]:
            with suppress(UncheckableStep):  # too large to be what the reader meant
                readings.append(each._replace(value=applied(expr, each.value)))
        if isinstance(expr, sp.Sum | Moment) and not in_definition:
            readings += self._quoted(expr)
        return readings

    def _unfolded(
        self, name: sp.Expr, within: type | None, in_definition: bool
    ) -> Iterator[Reading]:
        """A name by its definition, or by a fact that brings in no letter that is not shown."""
        uses = [Use(None, name, name.definition)] if isinstance(name, Quantity) else []
        uses += filter(None, (_for_name(use, name) for use in self.for_names))
        for use in uses:
            if self._hides_sums(use, within):
                continue
            if letters(use.new) <= self.letters or not (in_definition or use.fact):
                yield _after(Reading(None), use, expanded(use.new))
            if not use.fact:
                deeper = self._polynomials(use.new, within, True)
                yield from (_after(each, use, each.value) for each in deeper if each.uses)

    def _hides_sums(self, use: Use, within: type | None) -> bool:
        """With X̄ and the like written out in raw sums, a whole proof would pass as algebra."""
        sums = [part for part in written(use.new) if isinstance(part, sp.Sum)]
        if within is sp.Sum:
            return bool(sums) and not free_indices(use.old)
        raw = [each for each in sums if len(expanded(each).terms) == 1 and each != bare(use.new)]
        return within is None and not all(sums_in(each) <= self.shown_sums for each in raw)

    def _quoted(self, expr: sp.Expr) -> list[Reading]:
        """A sum or moment that is one side of a fact, or has several among its terms."""
        value = expanded(expr)
        whole, partly = [], []
        for use in self.for_sums:
            changed, rest = pattern(use.old).replaced(value, use.new)
            if rest != value:
                is_general = use.fact is not None and use.old not in use.fact.forms  # for any u
                is_cross_term = use.new == 0 and is_sum_of_squares(expr)  # it must be written
                if letters(use.new) <= self.letters and not (is_general or is_cross_term):
                    partly.append(use)
                if not rest.terms and (changed.terms or use.new == 0):  # else terms had to cancel
                    toll = int(isinstance(expr, sp.Sum))
                    whole.append(_after(Reading(None), use, changed)._replace(toll=toll))
        if isinstance(expr, pair.KINDS["E", "X and Y"]):
            tower = Use(TOWER, expr, pair.E(pair.E(operands(expr)[0], given=pair.X)))
            if shows(self.other, tower.new):
                whole.append(_after(Reading(None), tower, expanded(tower.new)))
        dug = [Reading(value, effort=Effort.DIGS)]
        for use in partly if self.digging else []:
            for _ in range(2):  # twice, for a square
                replaced = ((each, *pattern(use.old).replaced(each.value, use.new)) for each in dug)
                dug += [_after(a, use, new + rest) for a, new, rest in replaced if rest != a.value]
                dug = self._counted(_fewest(dug, MAX_READINGS_IN_A_SUM))
        return whole + dug[1:]


def _after(reading: Reading, use: Use, value: Polynomial) -> Reading:
    effort = Effort.QUOTES * bool(use.fact) | Effort.DROPS * (use.new == 0)
    uses = tuple(dict.fromkeys([use, *reading.uses]))
    return Reading(value, uses, reading.effort | effort, len(uses))


def _noting_zero(reading: Reading) -> Reading:
    vanishes = reading.uses and not reading.value
    return reading._replace(effort=reading.effort | Effort.DROPS) if vanishes else reading


def _for_name(use: Use, name: sp.Expr) -> Use | None:
    """A fact about Ŷ[i], say, as it applies to Ŷ[0]."""
    if type(use.old) is not type(name):
        return None
    indices = {old: new for old, new in zip(use.old.args, name.args, strict=True) if is_index(old)}
    if substitute(use.old, indices) != name:
        return None
    return Use(use.fact, name, substitute(use.new, indices))


def _plus(left: int, right: int) -> int:
    return (left + right) % PRIME


def _times(left: Polynomial, right: Polynomial) -> Polynomial | None:
    is_small = len(left.terms) * len(right.terms) <= MAX_TERMS
    return atoms.product([left, right]) if is_small else None


def _pieces(expr: sp.Expr) -> Sequence[sp.Expr]:
    """The operands. A square has two, since just one of them may be replaced."""
    return [expr.base] * 2 if is_square(expr) else operands(expr)


def together(readings: Sequence[Reading]) -> Reading:
    """Several readings as one, whose value is the list of theirs."""
    uses = tuple(dict.fromkeys(use for each in readings for use in each.uses))
    effort = reduce(int.__or__, (each.effort for each in readings), 0)
    return Reading([each.value for each in readings], uses, effort, len(uses))


def _joined(join: Callable[..., Any], pieces: Iterable[list[Reading]], most: int) -> list[Reading]:
    """Every choice of a reading for each piece."""

    def pairs(left: list[Reading], right: list[Reading]) -> list[Reading]:
        readings = (
            Reading(
                join(a.value, b.value),
                a.uses + b.uses * (is_new := a.uses != b.uses),
                a.effort | b.effort,
                a.toll + b.toll * is_new,
            )
            for place, b in enumerate(sorted(right, key=lambda each: (each.toll, cost(each))))
            for a in left[: 3 * most // (place + 1)]
        )
        return _fewest((each for each in readings if each.value is not None), most)

    return reduce(pairs, pieces)


def _fewest(readings: Iterable[Reading], most: int) -> list[Reading]:
    """The first few, by their toll, with no value and effort twice."""
    kept: dict[tuple[Any, int], Reading] = {}
    for reading in sorted(readings, key=lambda reading: (reading.toll, len(reading.uses))):
        value = reading.value
        key = value if isinstance(value, int) else frozenset(value.terms.items())
        kept.setdefault((key, reading.effort), reading)
    return list(kept.values())[:most]


def _fingerprinted(readings: Iterable[Reading]) -> list[Reading]:
    return _fewest(
        (each._replace(value=fingerprint(each.value)) for each in readings), MAX_READINGS
    )
