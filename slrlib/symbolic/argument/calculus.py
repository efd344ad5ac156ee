"""The rules of derivatives, logarithms and exponentials, which count as algebra."""

from fractions import Fraction

from slrlib.symbolic.argument.atoms import (
    SCOPES,
    Atom,
    heads,
    mean,
    opened,
    operation,
    power,
    product,
    summed,
)
from slrlib.symbolic.polynomials import ONE, ZERO, Monomial, Polynomial, atom, merge, term


def derivative(value: Polynomial, variable: Polynomial) -> Polynomial:
    """The product rule and the chain rule. The derivative of a name stays as it is."""
    [by] = variable.atoms()

    def of_atom(factor: Atom) -> Polynomial:
        if factor == by or by.head not in heads(factor):
            return ONE if factor == by else ZERO
        if factor.head == "Σ":
            body, indices = opened(frozenset([(factor, 1)]))
            return summed(derivative(body, variable), indices)
        if factor.head not in ("()", "log", "exp", *SCOPES):
            return atom(operation("∂", [atom(factor), variable]))
        [inside] = factor.operands
        inner = derivative(inside, variable)
        if factor.head in SCOPES:
            return mean(inner, factor.head)
        return product(
            [inner, {"()": ONE, "log": power(inside, -1), "exp": atom(factor)}[factor.head]]
        )

    def of_monomial(monomial: Monomial) -> Polynomial:
        total = ZERO
        for factor, times in monomial:
            others = term(merge(monomial, frozenset([(factor, -1)])))
            total += product([others, of_atom(factor)]).scaled(Fraction(times))
        return total

    return value.map(of_monomial)


def log(value: Polynomial) -> Polynomial:
    """The log of a product is a sum."""
    if len(value.terms) != 1:
        return atom(operation("log", [value]))
    [(monomial, coefficient)] = value.terms.items()
    total = ZERO
    for number, sign in (coefficient.numerator, 1), (coefficient.denominator, -1):
        if number != 1:
            total += atom(operation("log", [ONE.scaled(Fraction(number))])).scaled(Fraction(sign))
    for factor, times in monomial:
        if factor.head in ("()", "exp"):
            part = log(*factor.operands) if factor.head == "()" else factor.operands[0]
        else:
            part = atom(operation("log", [atom(factor)]))
        total += part.scaled(Fraction(times))
    return total


def exp(value: Polynomial) -> Polynomial:
    """The exponential of a sum is a product."""
    return product(
        atom(operation("exp", [term(monomial).scaled(Fraction(1, c.denominator))]), c.numerator)
        for monomial, c in value.terms.items()
    )
