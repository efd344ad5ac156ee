"""Polynomials in atoms that algebra cannot take apart: names, and sums and means of products."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import reduce
from hashlib import blake2b
from itertools import count, permutations
from typing import NamedTuple

from slrlib.symbolic.errors import too_large
from slrlib.symbolic.polynomials import (
    ONE,
    ZERO,
    Monomial,
    Polynomial,
    atom,
    merge,
    multiplied,
    split,
    term,
)
from slrlib.symbolic.trees import remembered

FIXED, OF_X, RANDOM = range(3)  # OF_X is a function of a pair's X: random, but known given X
# For each kind of moment: the least that it averages over, and what its own value is.
SCOPES = {"errors": (RANDOM, FIXED), "Y given X": (RANDOM, OF_X), "X and Y": (OF_X, FIXED)}
PRIME = 2**61 - 1
MAX_PRODUCTS = 20_000
MAX_LINKED_SUMS = 4

_fresh = map("~{}".format, count())


class Atom(NamedTuple):
    """A name with its indices, or an operation that algebra cannot take apart.

    `head` is the name, or "δ", or "Σ" (whose indices are those it runs over), or the scope of an
    expectation, or "()" for several terms under a root or a fraction bar.
    """

    head: str
    indices: tuple[str, ...] = ()
    inside: tuple[frozenset[tuple[Monomial, Fraction]], ...] = ()
    varies: int = FIXED

    @property
    def operands(self) -> list[Polynomial]:
        """What the operation is applied to."""
        return [Polynomial(dict(terms)) for terms in self.inside]


def operation(head: str, values: list[Polynomial], indices: tuple[str, ...] = ()) -> Atom:
    """An atom that varies as its operands do."""
    varies = max((factor.varies for value in values for factor in value.atoms()), default=FIXED)
    return Atom(head, indices, tuple(frozenset(value.terms.items()) for value in values), varies)


def product(factors: Iterable[Polynomial]) -> Polynomial:
    """Multiply out."""

    def times(left: Polynomial, right: Polynomial) -> Polynomial:
        if len(left.terms) * len(right.terms) > MAX_PRODUCTS:
            raise too_large(f"{MAX_PRODUCTS:,} products of terms")
        return Polynomial.of(
            (_settled(merge(first, second)), multiplied(a, b))
            for first, a in left.terms.items()
            for second, b in right.terms.items()
        )

    return reduce(times, list(factors) or [ONE])


def power(base: Polynomial, exponent: Fraction | int) -> Polynomial:
    """A power. Several terms under a root or a fraction bar become one atom."""
    if exponent.denominator == 1 and exponent >= 0:
        return product([base] * int(exponent))
    if len(base.terms) == 1 and exponent.denominator == 1:
        [(monomial, coefficient)] = base.terms.items()
        raised = frozenset((factor, times * int(exponent)) for factor, times in monomial)
        return term(raised).scaled(coefficient ** int(exponent))
    return atom(operation("()", [base]), exponent)  # type: ignore[arg-type]


def delta(first: str, second: str) -> Polynomial:
    """1 if two indices are equal and 0 if not, or an atom if that depends on their values."""
    if first == second:
        return ONE
    if "0" in (first, second) or {first, second} in ({"1", "2"}, {"1", "n"}):
        return ZERO
    return atom(Atom("δ", tuple(sorted((first, second)))))


def _settled(monomial: Monomial) -> Monomial:
    """Beside δ[i, j], j may as well be i; and δ² is δ."""
    deltas = [item for item in monomial if item[0].head == "δ"]
    if len(deltas) != 1:
        return monomial
    kept, dropped = deltas[0][0].indices
    rest = renamed(term(monomial - {*deltas}), {dropped: kept})
    return min(rest.terms) | {(deltas[0][0], 1)} if [*rest.terms.values()] == [1] else monomial


@remembered
def indices_in(factor: Atom) -> frozenset[str]:
    """The indices on which an atom depends."""
    within = frozenset().union(*(indices_in(a) for value in factor.operands for a in value.atoms()))
    return within - {*factor.indices} if factor.head == "Σ" else within | {*factor.indices}


def names_in(value: Polynomial) -> frozenset[str]:
    """The names in a polynomial, without their indices. Sums bring in n, so it is left out."""
    return frozenset().union(*map(heads, value.atoms())) - {"n", "δ", "Σ", "()", *SCOPES}


@remembered
def heads(factor: Atom) -> frozenset[str]:
    """The names and operations in an atom."""
    within = (heads(inner) for value in factor.operands for inner in value.atoms())
    return frozenset([factor.head]).union(*within)


def renamed(value: Polynomial, names: Mapping[str, str]) -> Polynomial:
    """A polynomial with other indices."""

    def of_atom(factor: Atom) -> Polynomial:
        if indices_in(factor).isdisjoint(names):
            return atom(factor)
        if factor.head == "Σ":
            body, indices = opened(frozenset([(factor, 1)]))
            return summed(renamed(body, names), indices)
        indices = [names.get(index, index) for index in factor.indices]
        if factor.head == "δ":
            return delta(*indices)
        inside = (frozenset(renamed(each, names).terms.items()) for each in factor.operands)
        return atom(factor._replace(indices=tuple(indices), inside=tuple(inside)))

    def of_power(factor: Atom, times: int) -> Polynomial:
        new = of_atom(factor)
        return atom(new.atoms().pop(), times) if factor.head == "()" else power(new, times)

    return value.map(lambda monomial: product(of_power(*item) for item in monomial))


def opened(monomial: Monomial) -> tuple[Polynomial, list[str]]:
    """A product of sums as one multiple sum: its term, and the indices that it runs over."""
    sums = {(factor, times) for factor, times in monomial if factor.head == "Σ" and times > 0}
    factors = [term(monomial - sums)]
    indices: list[str] = []
    for factor, times in sums:
        for _ in range(times):
            names = dict(zip(factor.indices, _fresh, strict=False))
            factors.append(renamed(factor.operands[0], names))
            indices += names.values()
    return product(factors), indices


def summed(value: Polynomial, indices: Iterable[str]) -> Polynomial:
    """Sum from 1 to n over each index in turn."""
    for index in indices:
        value = value.map(lambda monomial, index=index: _sum(monomial, index))  # type: ignore[misc]
    return value


@remembered
def _sum(monomial: Monomial, index: str) -> Polynomial:
    inside, outside = split(monomial, lambda factor: index in indices_in(factor))
    if not inside:
        return product([term(outside), atom(Atom("n"))])
    body, inner = opened(inside)
    for factor in body.atoms():
        if factor.head == "δ":  # only one term of the sum survives
            [other] = {*factor.indices} - {index}
            return product([term(outside), summed(renamed(body, {index: other}), inner)])
    if len(inner) >= MAX_LINKED_SUMS:
        raise too_large(f"{MAX_LINKED_SUMS} sums that cannot be separated")
    names = tuple(f"#{place}" for place in range(len(inner) + 1))
    namings = (dict(zip(order, names, strict=True)) for order in permutations([index, *inner]))
    body = min((renamed(body, naming) for naming in namings), key=fingerprint)
    return product([term(outside), atom(operation("Σ", [body], names))])


def mean(value: Polynomial, scope: str) -> Polynomial:
    """An expectation, taken inside every sum, with all that is constant taken out."""
    return value.map(lambda monomial: _mean(monomial, scope))


@remembered
def _mean(monomial: Monomial, scope: str) -> Polynomial:
    least, result = SCOPES[scope]

    def of_term(monomial: Monomial) -> Polynomial:
        random, fixed = split(monomial, lambda factor: factor.varies >= least)
        expectation = operation(scope, [term(random)])._replace(varies=result)
        return term(fixed | {(expectation, 1)} if random else fixed)

    random, fixed = split(monomial, lambda factor: factor.varies >= least)
    body, indices = opened(random)
    return product([term(fixed), summed(body.map(of_term), indices)])


def fingerprint(value: Polynomial) -> int:
    """The value modulo a prime, when each atom stands for an arbitrary number.

    Equal fractions get the same one without being put over a common denominator.
    """
    total = 0
    for monomial, coefficient in value.terms.items():
        number = coefficient.numerator * pow(coefficient.denominator, -1, PRIME)
        for factor, times in monomial:
            number = number * raised(_number(factor), times) % PRIME
        total += number
    return total % PRIME


def raised(number: int, exponent: Fraction | int) -> int:
    """A whole or half power modulo the prime. The power (p + 1)/4 is a square root."""
    whole, half = divmod(exponent, 1)
    if not number:
        return _arbitrary("1/0") if exponent < 0 else int(exponent == 0)
    root = pow(number, (PRIME + 1) // 4, PRIME) if half else 1
    return pow(number, int(whole), PRIME) * root % PRIME


@remembered
def _number(factor: Atom) -> int:
    inside = [fingerprint(value) for value in factor.operands]
    return inside[0] if factor.head == "()" else _arbitrary(f"{factor[:2]}{inside}")


def _arbitrary(name: str) -> int:
    """A square, so that it has a root."""
    return pow(int.from_bytes(blake2b(name.encode(), digest_size=8).digest()), 2, PRIME)
