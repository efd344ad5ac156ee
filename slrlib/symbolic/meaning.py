"""From the grammar's tree to a SymPy expression, kept as written."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy as sp
from lark import Token, Tree

from slrlib.symbolic import moments, pair
from slrlib.symbolic.grammar import tree_of
from slrlib.symbolic.names import BOOKS_OWN
from slrlib.symbolic.notation import Y, bracket, i, same, sigma
from slrlib.symbolic.slips import Slip
from slrlib.symbolic.trees import Binder, free, free_indices, is_index, n
from slrlib.symbolic.vocabulary import Name, Vocabulary

MAX_DIGITS = 30
MAX_POWER = 64
MAX_LEVELS = 120  # of the tree, which has two or three for each bracket

_FUNCTIONS = {"exp": sp.exp, "log": sp.log, "ln": sp.log, "abs": sp.Abs}


def expression_of(text: str, vocabulary: Vocabulary) -> sp.Expr:
    """Read one expression in the one spelling."""
    return _Reader(text, vocabulary).value(tree_of(text, vocabulary))


@dataclass
class _Factor:
    value: sp.Expr
    node: Tree | Token
    divides: bool = False
    touches: bool = False  # no sign and no space stand before it


def _start(node: Tree | Token) -> int:
    return (node.start_pos or 0) if isinstance(node, Token) else _start(node.children[0])


def _is(node: Tree | Token, *kinds: str) -> bool:
    return (node.type if isinstance(node, Token) else node.data) in kinds


def _base(node: Any) -> Tree | Token:
    return node.children[0] if _is(node, "power") else node


def _negative(value: sp.Expr) -> sp.Expr:
    return -value if value.is_Rational and value > 0 else sp.Mul(-1, value, evaluate=False)


def _reciprocal(value: sp.Expr) -> sp.Expr:
    return sp.Pow(value, -1, evaluate=False)


def _quotient(above: sp.Expr, below: sp.Expr) -> sp.Expr:
    if above.is_Integer and below.is_Integer and below > 1 and sp.igcd(above, below) == 1:
        return sp.Rational(above, below)
    return sp.Mul(above, _reciprocal(below), evaluate=False)


def _multiplied(factors: list[_Factor]) -> sp.Expr:
    values = [factors[0].value]
    for factor in factors[1:]:
        if factor.divides:
            values = [_quotient(sp.Mul(*values, evaluate=False), factor.value)]
        else:
            values.append(factor.value)
    return sp.Mul(*values, evaluate=False)


def _bound(kind: type[Binder], term: sp.Expr, index: sp.Symbol) -> sp.Expr:
    """`sp.Sum` would rearrange its term."""
    inner = term.args if isinstance(term, kind) else (term,)
    node = sp.Expr.__new__(kind, *inner, sp.Tuple(index, 1, n))
    node.is_commutative = True
    return node


def _degree(expr: sp.Basic) -> sp.Expr:
    """The largest product of exponents, one inside another."""
    inner = max(map(_degree, expr.args), default=1)
    return inner * max(1, abs(expr.exp)) if expr.is_Pow and expr.exp.is_Rational else inner


class _Reader:
    """Has a method for each rule of the grammar."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.text, self.vocabulary, self.level = text, vocabulary, 0

    def value(self, node: Any) -> sp.Expr:
        if isinstance(node, Token):
            return self.number(node) if node.type == "NUMBER" else self.name(node)
        self.level += 1
        if self.level > MAX_LEVELS:
            raise Slip("There are too many operations inside one another.", _start(node))
        value = getattr(self, node.data)(*node.children)
        self.level -= 1
        return value

    def number(self, token: Token) -> sp.Expr:
        digits, _, exponent = token.lower().partition("e")
        if len(token) > MAX_DIGITS or len(digits) + abs(int(exponent or 0)) > MAX_DIGITS:
            raise Slip(f"The limit for a number is {MAX_DIGITS} digits.", _start(token))
        return sp.Rational(*Fraction(token).as_integer_ratio())

    def name(self, token: Token) -> sp.Expr:
        if isinstance(token.value, re.Match):
            return self._derivative(token, self._inner(token.value, "of"))
        return token.value

    def sum(self, *parts: Any) -> sp.Expr:
        terms, negative = [], False
        for part in parts:
            if _is(part, "SIGN"):
                negative ^= part == "-"
            else:
                terms.append(_negative(self.value(part)) if negative else self.value(part))
                negative = False
        return sp.Add(*terms, evaluate=False)

    def product(self, *parts: Any) -> sp.Expr:
        if sum(_is(part, "OPERATOR", "OVER") for part in parts) > MAX_LEVELS // 6:
            raise Slip("There are too many operations inside one another.", _start(parts[0]))
        factors: list[_Factor] = []  # those to the right, since a sum sign acts on them
        for place in reversed(range(len(parts))):
            part, before = parts[place], parts[place - 1] if place else Token("TIMES", "")
            if _is(part, "OVER"):
                factors[0].divides = True
                self._require_clear_divisor(factors)
            elif _is(part, "SIGN"):
                factors[0].value = _negative(factors[0].value) if part == "-" else factors[0].value
            elif _is(part, "OPERATOR"):
                factors = self._applied(part, factors, before)
            elif not _is(part, "TIMES"):
                signs = "TIMES", "OVER", "SIGN", "OPERATOR"
                side_by_side = not _is(before, *signs)
                if side_by_side and _is(_base(part), "NUMBER") and not _is(before, "fraction"):
                    raise Slip("Put `*` or `^` before this number.", _start(part))
                touches = side_by_side and not self.text[_start(part) - 1].isspace()
                factors.insert(0, _Factor(self.value(part), part, touches=touches))
                if len(factors) > 1 and factors[1].touches:
                    self._require_product(*factors[:2])
        return _multiplied(factors)

    def _require_product(self, first: _Factor, second: _Factor) -> None:
        r"""Refuse what looks like a function of its bracket, as m(X_i) and σ²\{b_1\} do."""
        group: Any = _base(second.node)
        if not _is(group, "group") or group.children[0] == "{":
            return
        inside = second.value.base if _is(second.node, "power") else second.value
        letter = first.value.base if _is(first.node, "power") else first.value
        is_lone = not inside.is_Add and not inside.is_number
        is_spread = letter == sigma or str(letter) in ("s", "s^2")
        if is_spread and Y in free(inside) and (is_lone or group.children[0] == "⦃"):
            raise Slip("Write `Var(…)` for a variance, or put `*` for a product.", _start(group))
        is_new = first.value.is_Symbol and first.value not in BOOKS_OWN
        if is_new and (inside.is_Indexed or inside == pair.X):
            raise Slip("Call a function `f` or `g`, or put `*` for a product.", _start(group))

    def _require_clear_divisor(self, factors: list[_Factor]) -> None:
        if len(factors) > 1 and factors[1].touches:
            raise _above_or_below(factors[1])

    def _applied(self, sign: Token, factors: list[_Factor], before: Any) -> list[_Factor]:
        """Put the sum, product or derivative in place of the factors that it covers."""
        if "sign" not in sign.value.groupdict():
            return [_Factor(self._derivative(sign, _multiplied(factors)), sign)]
        first, nested = factors[0], _is(before, "OPERATOR")
        is_bracket = _is(_base(first.node), "group")
        is_call = (
            is_bracket and sign.lower() in ("sum", "prod") and _start(first.node) == sign.end_pos
        )
        if is_call and _is(first.node, "power") and not first.value.args[0].is_Add:
            raise Slip(
                "Is the power inside the sum or outside? Write `sum(a_i^2)` or `(sum a_i)^2`.",
                _start(sign),
            )
        own = is_bracket and free_indices(first.value)
        indices = self._limits(sign) or [self._index(sign, own or _used(factors), nested)]
        kind = sp.Product if sign.value["sign"] in ("∏", "prod") else sp.Sum

        # Last factors that lack the index stay outside if they start with a big sign of their own,
        # or follow a bracket. A product's value depends on that, so its bracket must be a call's.
        end, is_closed = len(factors), is_bracket if kind is sp.Sum else is_call
        while end > 1 and not {*indices} & {*_used(factors[end - 1 : end])}:
            if not is_closed and not _is(factors[end - 1].node, "OPERATOR"):
                if _is(before, "OVER"):
                    raise _above_or_below(factors[end - 1])
                break
            end -= 1
        term = _multiplied(factors[:end])
        for index in reversed(indices):
            term = _bound(kind, term, index)
        return [_Factor(term, sign), *factors[end:]]

    def _limits(self, sign: Token) -> list[sp.Symbol]:
        """The indices written under a sum sign."""
        match = sign.value
        below = re.sub(r"\s", "", match["braced"] or match["round"] or match["bare"] or "1")
        letters = re.sub(r"(^|=)1$|,", "", below)
        indices = [self.vocabulary.indices.get(letter, n) for letter in letters]
        if "≠" in below:
            raise Slip("Sum over all terms, and subtract those with i = j.", _start(sign))
        top = (match["top"] or "n").strip("{ }")
        if top != "n" or len(set(filter(is_index, indices))) < len(indices):
            raise Slip("Expected a sum over i, j or l, from 1 to n.", _start(sign))
        return indices

    def _index(self, sign: Token, candidates: tuple[sp.Symbol, ...], nested: bool) -> sp.Symbol:
        if len(candidates) > 1 and not nested:
            raise Slip("Say which index this runs over, as in `sum_i` or `sum_j`.", _start(sign))
        return candidates[-1] if candidates else i

    def _inner(self, match: re.Match[str], group: str) -> sp.Expr:
        return self._read(match[group], match.start(group))

    def _read(self, text: str, start: int) -> sp.Expr:
        return expression_of(" " * start + text, self.vocabulary)

    def _derivative(self, sign: Token, of: sp.Expr) -> sp.Expr:
        match = sign.value
        group = "by" if match["by"] else "plain_by"
        variables = []
        for each in re.finditer(rf"{match[group][0]}([^{match[group][0]}]*)", match[group]):
            variable = self._read(each[1], match.start(group) + each.start(1))
            is_second = variable.is_Pow and variable.exp == 2
            variables += [variable.base] * 2 if is_second else [variable]
        if len(variables) != (2 if match["order"] or match["plain_order"] else 1):
            raise Slip("Expected the same order above and below, 1 or 2.", _start(sign))
        return self._differentiated(sign, of, variables)

    def _differentiated(self, sign: Token, of: sp.Expr, variables: list[sp.Expr]) -> sp.Expr:
        if not all(isinstance(each, sp.Symbol | sp.Indexed) for each in variables):
            raise Slip("Expected a variable to differentiate by, as in `d/du`.", _start(sign))
        return sp.Derivative(of, *variables)

    def power(self, base: Any, sign: Token, exponent: Tree) -> sp.Expr:
        return self._raised(self.value(base), sign, self.value(exponent))

    def _raised(self, base: sp.Expr, sign: Token, exponent: sp.Expr) -> sp.Expr:
        if exponent.has(sp.exp) or any(power.exp != -1 for power in exponent.atoms(sp.Pow)):
            raise Slip("An exponent cannot hold another power.", _start(sign))
        if exponent.is_number and not exponent.atoms(sp.Function):
            exponent = exponent.doit()  # quick, since it holds no power
        power = sp.Pow(base, exponent, evaluate=False)
        if _degree(power) > MAX_POWER:
            raise Slip(f"The limit for a power is {MAX_POWER}.", _start(sign))
        return power

    def exponent(self, *parts: Any) -> sp.Expr:
        return self.sum(*parts)

    def group(self, opening: Token, first: Tree, following: Token, *rest: Any) -> sp.Expr:
        if rest:
            raise Slip("Expected the closing bracket.", _start(following))
        return self.value(first)

    def fraction(self, _: Token, above: Any, below: Any) -> sp.Expr:
        return _quotient(self.value(above), self.value(below))

    def absolute(self, opening: Token, inside: Tree, closing: Token) -> sp.Expr:
        return sp.Abs(self.value(inside), evaluate=False)

    def root(self, sign: Token, inside: Any) -> sp.Expr:
        if _is(inside, "group") and inside.children[0] == "[":
            raise Slip("Only square roots can be read. Write others as powers.", _start(inside))
        return sp.Pow(self.value(inside), sp.S.Half, evaluate=False)

    def call(self, function: Token, *parts: Any) -> sp.Expr:
        *power, argument = parts
        if not _is(argument, "group"):
            if re.match(r"\s*[\^\w(]", self.text[argument.end_pos :]):
                raise Slip("Put brackets round the argument, as in `E(b1^2)`.", _start(argument))
            inside = [argument]
        else:
            inside = [part for part in argument.children[1:-1] if not _is(part, "COMMA")]
        given = inside.pop() if _is(inside[-1], "GIVEN") else None
        value = self._called(function, inside, given)
        return self._raised(value, power[0], self.value(power[1])) if power else value

    def _called(self, function: Token, inside: list[Any], given: Token | None) -> sp.Expr:
        name = "var" if function == "V" else function.lower()
        if isinstance(function.value, Name):
            make = function.value.make
            count = max(1, function.value.latex.count("#"))
            name = ""
        else:
            count = 2 if name in ("cov", "rational", "kroneckerdelta", "same") else 1
        if given and name not in ("e", "var", "cov"):
            raise Slip("Only E, Var and Cov take a condition.", _start(given))
        if name in ("total", "sum", "product", "derivative", "diff"):
            return self._python_call(function, self.value(inside[0]), inside[1:])
        if len(inside) != count:
            wanted = "one argument" if count == 1 else f"{count} arguments, with commas between"
            raise Slip(f"Expected {wanted}.", _start(function))
        arguments = [self.value(part) for part in inside]
        if name in ("e", "var", "cov"):
            if self.vocabulary.of_pair:
                return getattr(pair, name.title())(*arguments, given=pair.X if given else None)
            return getattr(moments, name.title())(*arguments)  # these are all given X
        if name == "exp" and arguments[0].has(sp.exp):
            raise Slip("An exponent cannot hold another power.", _start(function))
        if name in _FUNCTIONS:
            return _FUNCTIONS[name](*arguments, evaluate=False)
        others = {
            "sqrt": lambda value: sp.Pow(value, sp.S.Half, evaluate=False),
            "kroneckerdelta": lambda *at: sp.KroneckerDelta(*at, evaluate=False),
            "rational": _quotient,
            "bracket": bracket,
            "same": same,
        }
        return (others[name] if name else make)(*arguments)

    def _python_call(self, function: Token, term: sp.Expr, rest: list[Any]) -> sp.Expr:
        """total(term, j), Sum(term, (j, 1, n)) and Derivative(term, u, 2)."""
        rows = [self._tuple(part) for part in rest]
        if function in ("Derivative", "diff"):
            variables: list[sp.Expr] = []
            for each in (value for row in rows for value in row):
                variables += variables[-1:] if each == 2 else [each]
            return self._differentiated(function, term, variables or [sp.S.One])
        for index, *limits in rows or [[i]]:
            if not is_index(index) or limits not in ([], [1, n]) or len(rows) > 3:
                raise Slip("Expected a sum over i, j or l, from 1 to n.", _start(function))
            term = _bound(sp.Product if function == "Product" else sp.Sum, term, index)
        return term

    def _tuple(self, node: Any) -> list[sp.Expr]:
        if _is(node, "product") and len(node.children) == 1 and _is(node.children[0], "group"):
            parts = node.children[0].children[1:-1]
            if not _is(parts[-1], "GIVEN"):
                return [self.value(part) for part in parts[::2]]
        return [self.value(node)]


def _above_or_below(factor: _Factor) -> Slip:
    advice = "Is this above the bar or below it? Write `a/(b c)` or `(a/b) c`."
    return Slip(advice, _start(factor.node))


def _used(factors: list[_Factor]) -> tuple[sp.Symbol, ...]:
    return free_indices(sp.Tuple(*(factor.value for factor in factors)))
