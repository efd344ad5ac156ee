"""The line under a derivation, which names all that its steps rest on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import sympy as sp

from slrlib.symbolic import pair
from slrlib.symbolic.checker import Checker, Premises
from slrlib.symbolic.counterexamples import Counterexample
from slrlib.symbolic.errors import StepError
from slrlib.symbolic.language import parts
from slrlib.symbolic.matrices import Matrix, scalars
from slrlib.symbolic.moments import Assumption, Moment
from slrlib.symbolic.names import BOOKS_OWN
from slrlib.symbolic.notation import Indicator, Y, i
from slrlib.symbolic.signs import Sign, sign
from slrlib.symbolic.trees import free, is_index, n, substitute

# What a symbol may be declared to be, the strongest first.
_RELATIONS = {
    "positive": sp.Gt,
    "negative": sp.Lt,
    "nonnegative": sp.Ge,
    "nonpositive": sp.Le,
    "nonzero": sp.Ne,
}


@dataclass(frozen=True)
class Tick:
    """Every step holds under `premises`, for n from `least`, with `restricted` as declared.

    Any other symbol may be any real number. Those in `constants` stand inside a moment.
    """

    variables: frozenset[sp.Basic]
    least: int
    premises: Premises
    restricted: tuple[sp.Basic, ...]
    constants: tuple[sp.Basic, ...]
    defined: tuple[sp.Expr, ...] = ()  # names that the reader typed definitions of

    def words(self, write: Callable[[sp.Basic], str]) -> str:
        """The claim in sentences, with formulas written by `write`."""
        sentences = [f"✓ Checked for {self._scope()}."]
        if meanings := [sp.Eq(name, name.definition, evaluate=False) for name in self.defined]:
            sentences.append(f"By definition, {_listed(list(map(write, meanings)))}.")
        if self.premises.given:
            sentences.append(f"Given {_listed([write(eq) for eq in self.premises.given])}.")
        provisos = [_restriction(variable, write) for variable in self.restricted]
        for expr in self.premises.nonzero:
            if free(expr) != {n} or sign(expr, self.least) != Sign.POSITIVE:
                provisos.append(write(sp.Ne(expr, 0, evaluate=False)))
        if provisos:
            sentences.append(f"Provided that {_listed(provisos)}.")
        if names := [write(_typical(variable)) for variable in self.constants]:
            article = "" if self.constants[0].is_Symbol else "the "
            verb = "are constants" if article or len(names) > 1 else "is a constant"
            sentences.append(f"Here {article}{_listed(names)} {verb}.")
        if self.premises.assume:
            sentences.append(f"Needs: {', '.join(map(str, self.premises.assume))}.")
        return " ".join(sentences)

    def _scope(self) -> str:
        sizes = "every n" if self.least == 2 else f"every n ≥ {self.least}"
        if any(free(equation) == {n} for equation in self.premises.given):
            sizes = "the given n"
        if self.variables & {pair.X, pair.Y}:
            return "any joint distribution" + (f" and {sizes}" if n in self.variables else "")
        if Y in self.variables and not self.premises.assume:
            return f"{sizes}, with no assumption about the errors"
        has_size = any(v.is_integer or not v.is_Symbol for v in self.variables)
        return sizes if has_size else "all values of its symbols"


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _typical(variable: sp.Basic) -> sp.Expr:
    return variable[i] if isinstance(variable, sp.IndexedBase) else variable


def _restriction(variable: sp.Basic, write: Callable[[sp.Basic], str]) -> str:
    """What was declared about a symbol or sequence, if anything."""
    if isinstance(variable, Indicator):
        return f"{write(variable[i])} is 0 or 1"
    for word, relation in _RELATIONS.items():
        if variable.assumptions0.get(word):
            return write(relation(_typical(variable), 0, evaluate=False))
    return ""


def needed(
    first: sp.Expr, last: sp.Expr, premises: Premises
) -> tuple[tuple[Assumption, ...], dict[Assumption, Counterexample]]:
    """Drop each assumption in turn, and keep those that the result cannot spare."""
    needs, examples = premises.assume, {}
    for assumption in premises.assume:
        fewer = tuple(other for other in needs if other != assumption)
        try:
            Checker([first, last], replace(premises, assume=fewer)).prove(first, last)
            needs = fewer
        except StepError as error:
            if error.counterexample:
                examples[assumption] = error.counterexample
    return needs, examples


def tick_for(steps: list[sp.Expr], premises: Premises, needs: Sequence[Assumption]) -> Tick:
    """Find what a proved chain rests on, by trying all its steps without each thing in turn."""
    for assumption in premises.assume:
        fewer = replace(premises, assume=tuple(a for a in premises.assume if a != assumption))
        if assumption not in needs and (len(steps) == 2 or _holds(steps, fewer)):
            premises = fewer

    checker = Checker(steps, premises)
    everything = list(parts([*scalars(steps), *checker.conditions]))
    moments = [part for part in everything if isinstance(part, Moment)]
    inside = frozenset().union(*map(free, moments))
    constants = [variable for variable in inside - BOOKS_OWN if not is_index(variable)]

    constants.sort(key=lambda variable: (bool(variable.is_Symbol), str(variable)))

    restricted, loose_steps, loose_premises = [], steps, premises
    for variable in sorted(set(_suspects(everything, checker)), key=str):
        loosened = without_restriction(variable, loose_steps, loose_premises)
        if _holds(*loosened):
            loose_steps, loose_premises = loosened
        else:
            restricted.append(variable)
    variables = frozenset().union(*map(free, scalars(steps)))
    variables |= (
        {n} if any(isinstance(step, Matrix) and n in step.size for step in steps) else set()
    )
    return Tick(variables, checker.least, premises, tuple(restricted), tuple(constants))


def _suspects(everything: list[sp.Expr], checker: Checker) -> Iterator[sp.Basic]:
    """The variables whose declarations a proof could have used.

    A sign counts only in a divisor, root, logarithm or product.
    """
    assumed = frozenset().union(*map(free, checker.model.formulas.values()))
    for part in everything:
        if part.is_Indexed and isinstance(part.base, Indicator):
            yield part.base
        is_power = part.is_Pow and not (part.exp.is_Integer and part.exp >= 0)
        if is_power or isinstance(part, sp.Abs | sp.log | sp.Product):
            has_moment = assumed and any(isinstance(each, Moment) for each in parts([part]))
            for variable in free(part) | (assumed if has_moment else frozenset()):
                if not variable.is_integer and _restriction(variable, str):
                    yield variable


def without_restriction(
    variable: sp.Basic, steps: list[sp.Expr], premises: Premises
) -> tuple[list[sp.Expr], Premises]:
    """The same claim about a variable that may be any real number."""
    kind = sp.IndexedBase if isinstance(variable, sp.IndexedBase) else sp.Symbol
    change = {variable: kind(f"any {variable.name}", real=True)}

    def loose(expr: sp.Expr | None) -> sp.Expr | None:
        if isinstance(expr, Matrix):
            return Matrix(expr.size, lambda *place: loose(expr.entry(*place)), expr.written)
        return None if expr is None else substitute(sp.sympify(expr), change)

    assume = tuple(
        replace(a, mean=loose(a.mean), variance=loose(a.variance), covariance=loose(a.covariance))
        for a in premises.assume
    )
    given = tuple(sp.Eq(*map(loose, eq.args), evaluate=False) for eq in premises.given)
    return list(map(loose, steps)), Premises(assume, given, tuple(map(loose, premises.nonzero)))


def _holds(steps: list[sp.Expr], premises: Premises) -> bool:
    try:
        checker = Checker(steps, premises)
        for check in checker.prove_symbolically, checker.prove:  # the first fails sooner
            for left, right in pairwise(steps):
                check(left, right)
    except StepError:
        return False
    return True
