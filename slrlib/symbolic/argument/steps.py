"""A chain judged as an argument: each line follows, or is a leap, or is false."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import sympy as sp

from slrlib.symbolic import layout, notation
from slrlib.symbolic.argument import facts
from slrlib.symbolic.argument.following import Reason, reason
from slrlib.symbolic.argument.opaque import same
from slrlib.symbolic.argument.padding import trimmed
from slrlib.symbolic.argument.readings import Use
from slrlib.symbolic.checker import Checker, Premises
from slrlib.symbolic.errors import StepError
from slrlib.symbolic.parsing import read_chain, read_premises, vocabulary_of
from slrlib.symbolic.printing import latex, text


@dataclass(frozen=True)
class Step:
    """The verdict on one line. It follows for a `reason`, or has an `error`, or else is a leap."""

    number: int
    before: sp.Expr
    after: sp.Expr
    reason: Reason | None = None
    error: StepError | None = None

    @property
    def verdict(self) -> str:
        """One of "follows", "leap" and "false"; or "undecided", past the checker's reach."""
        if self.error:
            return "false" if self.error.counterexample else "undecided"
        return "leap" if self.reason is None else "follows"

    @property
    def sources(self) -> set[str]:
        """The results that it quotes, other than that something is zero."""
        uses = self.reason.uses if self.reason else ()
        return {use.fact.source for use in uses if use.fact and use.new != 0}

    @property
    def pads(self) -> bool:
        """Whether the line is the one before, plus something or times something."""
        before, _ = trimmed(self.before, self.after)
        return before in (0, 1) and not same(before, self.before)

    @property
    def remark(self) -> str:
        """What stands beside the line: its reason, or what is wrong."""
        if self.reason is None:
            found = "true, but a leap" if self.verdict == "leap" else self.verdict
            return f"line {self.number}: {found}"
        quoted: dict[str, dict[str, None]] = {}
        for use in self.reason.uses:
            source, formula = _cited(use)
            quoted.setdefault(source, {})[formula] = None
        cited = (f"{source} {', '.join(each)}".strip(" :") for source, each in quoted.items())
        return "✓ " + ("; ".join(cited) or "algebra")

    @property
    def complaint(self) -> str:
        """Why the line is not accepted, in Markdown."""
        if self.error is None:
            return (
                f"Line {self.number} is true, but it is a leap: it does not follow in one step "
                "from the line before. Add a line between them."
            )
        if self.error.counterexample is None:
            return f"Line {self.number} could not be checked: `{self.error}`."
        example = self.error.counterexample.markdown("the line before", f"line {self.number}")
        return f"Line {self.number} is false. {example}"


def _cited(use: Use) -> tuple[str, str]:
    if use.fact is not None:
        left, right = (use.new, use.old) if use.new in use.fact.forms[:1] else (use.old, use.new)
        formula = f"${latex(left)} = {latex(right)}$" if use.fact.forms else ""
        return f"{use.fact.source}:", formula
    name = use.old if getattr(use.old, "definition", None) == use.new else use.new
    if isinstance(name, notation.eps.kind):
        return "the model", ""
    return "the definition of", f"${latex(name)}$"


@dataclass(frozen=True, repr=False)
class Argument:
    """A verdict on each line of a chain."""

    steps: tuple[Step, ...]

    @staticmethod
    def of(steps: Sequence[Step]) -> "Argument":
        """A terse step will do on the way, but it is a leap if it holds the whole argument.

        Another step shares the work only if it quotes a result that no other does, and does not
        just add a zero: a detour has to be undone. After such a zero, anything may be on show.
        """
        if any(step.reason is None for step in steps):
            return Argument(tuple(steps))
        quoted = Counter(source for step in steps for source in step.sources)
        padding = [step for step in steps if step.sources and step.pads]
        real = [step for step in steps if step not in padding]
        working = [step for step in real if any(quoted[each] == 1 for each in step.sources)]
        is_only_padded = not any(step.sources for step in real)

        def is_leap(step: Step) -> bool:
            found = step.reason or Reason()
            leans = any(step.sources & each.sources or is_only_padded for each in padding)
            if not found.terse and not (leans and found.uses and step in real):
                return False
            ends = (steps[0].before, step.before), (step.after, steps[-1].after)
            return working in ([], [step]) or all(reason(*pair, ()) for pair in ends)

        return Argument(tuple(replace(s, reason=None) if is_leap(s) else s for s in steps))

    @property
    def fault(self) -> Step | None:
        """The line to mend first: one that is not true or, failing that, a leap."""
        faults = [step for step in self.steps if step.verdict != "follows"]
        return min(faults, key=lambda step: step.error is None, default=None)

    @property
    def display(self) -> str:
        """The chain in Markdown, with each line's remark beside it."""
        lines = [self.steps[0].before, *(step.after for step in self.steps)]
        return layout.displayed(layout.chain(lines, [step.remark for step in self.steps]))

    def _repr_markdown_(self) -> str:
        summary = self.fault.complaint if self.fault else "Each line follows from the one before."
        return f"{self.display}\n\n{summary}"

    def __repr__(self) -> str:
        lines = (f"  = {text(step.after)}    [{step.verdict}]" for step in self.steps)
        return "\n".join([text(self.steps[0].before), *lines])


class Judge:
    """Judges steps between some lines, with the premises and some results to hand."""

    def __init__(
        self, lines: list[sp.Expr], premises: Premises, results: Sequence[facts.Fact]
    ) -> None:
        self.checker = Checker(lines, premises)
        self.facts = [*facts.stated(premises), *results]

    def step(self, number: int, before: sp.Expr, after: sp.Expr) -> Step:
        """Whether a line is true, and only then whether it follows."""
        try:
            self.checker.prove(before, after)
            return Step(number, before, after, reason(before, after, self.facts))
        except StepError as error:
            return Step(number, before, after, error=error.with_traceback(None))


def argue(
    *steps: Any,
    assume: Sequence[Any] = (),
    given: Sequence[Any] = (),
    nonzero: Sequence[Any] = (),
    names: Sequence[Any] = (),
    chapter: int | None = None,
) -> Argument:
    """Say of each line whether it follows from the one before, is true but a leap, or is false.

    The arguments are those of `derive`. A line may quote the book's results, up to the end of
    `chapter` if that is given.

    >>> argue("sum Y_i e_i = sum (Yhat_i + e_i) e_i = Syy - b1 Sxy = Syy", chapter=3)
    Σ_i(Y[i]*e_i)
      = Σ_i((Yhat_i + e_i)*e_i)    [follows]
      = S_yy - b_1*S_xy    [leap]
      = S_yy    [false]
    """
    with sp.evaluate(True):
        vocabulary = vocabulary_of(names, steps, given, nonzero)
        lines, _ = read_chain(steps, vocabulary)
        if len(lines) < 2:
            raise ValueError("an argument needs at least two expressions")
        premises = read_premises(assume, given, nonzero, vocabulary)
        judge = Judge(lines, premises, facts.results(premises, chapter))
        pairs = enumerate(pairwise(lines), start=2)
        return Argument.of([judge.step(number, *pair) for number, pair in pairs])
