"""A problem whose answer is a proof."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import sympy as sp

from slrlib.exercises.algebra import Algebra, stray_index
from slrlib.exercises.verdicts import Verdict, wrong
from slrlib.symbolic.argument import facts
from slrlib.symbolic.argument.following import restated
from slrlib.symbolic.argument.opaque import same
from slrlib.symbolic.argument.steps import Argument, Judge, Step
from slrlib.symbolic.derivations import check_chain
from slrlib.symbolic.printing import latex


@dataclass(frozen=True)
class Proof(Algebra):
    """A problem whose answer is a chain from `start` to `goal` in which each line follows.

    A line may use algebra, definitions, `assume`, `given`, and the results that come before this
    one in the book, up to the end of `chapter` if that is given. `without` names results to
    withhold, as in ["Theorem 6.3"]. `using` adds equations, each with the name to cite it by.

    >>> problem = Proof("sum k_i X_i", "1")
    >>> problem.check("1").correct
    False
    >>> problem.check("sum (X_i - Xbar) X_i / Sxx = Sxx / Sxx = 1").correct
    True
    """

    start: Any
    goal: Any
    _: KW_ONLY
    chapter: int | None = None
    without: Sequence[str] = ()
    using: Mapping[str, str] = field(default_factory=dict)

    def stated(self) -> list[Any]:
        return [self.start, self.goal]

    @cached_property
    def ends(self) -> tuple[sp.Expr, sp.Expr]:
        """The start and the goal."""
        return self.expression(self.start), self.expression(self.goal)

    @cached_property
    def results(self) -> list[facts.Fact]:
        """What a line may quote, besides the premises."""
        if unknown := sorted({*self.without} - {fact.source for fact in facts.book()}):
            raise ValueError(f'without= names results as in "Theorem 6.3", not {unknown[0]!r}')
        results = facts.results(self.premises, self.chapter)
        # What comes after the result that is being proved may rest on it.
        while circular := restated(*self.ends, results):
            results = results[: results.index(circular)]
        results = [fact for fact in results if fact.source not in self.without]
        for equation, source in self.using.items():
            forms = self.read((equation,))
            check_chain(forms, self.premises)
            results.append(facts.Fact(source, tuple(forms)))
        return results

    def describe(self) -> dict[str, Any]:
        start, goal = map(latex, self.ends)
        return super().describe() | {"start": start, "goal": goal}

    def verdict_on(self, answer: tuple[Any, ...]) -> Verdict:
        with sp.evaluate(True):
            _ = self.results  # a fault in the problem itself raises: it is not the reader's
        return super().verdict_on(answer)

    def judge(self, answer: tuple[Any, ...]) -> Verdict:
        start, goal = self.ends
        argument = self.argument(self.read(answer))
        if fault := argument.fault:
            hint = stray_index(fault.after, start) if fault.error else ""
            first, *rest = fault.complaint.split("\n\n", 1)
            return wrong("\n\n".join([first + hint, *rest, argument.display]))
        if not any(same(step.after, goal) for step in argument.steps):
            return wrong(
                f"Each line so far follows. Go on to ${latex(goal)}$.\n\n{argument.display}"
            )
        return Verdict(
            True, f"**Correct.** Each line follows from the one before.\n\n{argument.display}"
        )

    def argument(self, lines: list[sp.Expr]) -> Argument:
        """The verdict on each line, in order from the start to the goal.

        A reader may work from the goal instead, or from each end in turn until the two meet.
        """
        start, goal = self.ends
        judge = Judge([start, goal, *lines], self.premises, self.results)
        numbered = list(enumerate(lines, start=1))

        def run(end: sp.Expr, part: list[tuple[int, sp.Expr]]) -> list[Step]:
            pairs = pairwise([(0, end), *part])
            return [
                judge.step(number, a, b) for (_, a), (number, b) in pairs if latex(a) != latex(b)
            ]

        forward = run(start, numbered) or [judge.step(1, start, start)]
        stuck = next((step for step in forward if step.verdict != "follows"), None)
        if stuck is None or not same(stuck.after, goal) or same(lines[-1], goal):
            return Argument.of(forward)
        forward = forward[: forward.index(stuck)]
        backward = run(goal, numbered[stuck.number - 1 :])
        return Argument.of(forward + _met(judge, stuck.before, backward))


def _met(judge: Judge, reached: sp.Expr, backward: list[Step]) -> list[Step]:
    """Steps that lead away from the goal, turned round and joined to the line reached so far."""
    last = backward[-1]
    joint = (
        []
        if latex(reached) == latex(last.after)
        else [judge.step(last.number, reached, last.after)]
    )
    return joint + [replace(step, before=step.after, after=step.before) for step in backward[::-1]]
