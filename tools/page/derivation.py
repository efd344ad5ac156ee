"""What the form of "Check a derivation" asks of Python. An unticked box is an empty field."""

from contextlib import suppress
from typing import Any

from slrlib.exercises.verdicts import unchecked, unreadable
from slrlib.symbolic import StepError, argue, derive, latex, layout
from slrlib.symbolic.errors import MissingCondition
from slrlib.symbolic.parsing import read_chain, vocabulary_of
from slrlib.symbolic.slips import Slip
from tools.page.markup import MARKDOWN, display

ASSUMPTIONS = ["mean zero", "uncorrelated", "constant variance"]
DECLARE = "State the condition above, under “Definitions, given equations and divisors”."


def preview(steps: str, **fields: str) -> str:
    """How the steps are understood, as HTML."""
    if not steps.strip():
        return ""
    try:
        lines, reasons = read_chain([steps], vocabulary_of(premises(fields)["names"]))
    except ValueError as error:
        return MARKDOWN.render(explained(error))
    tex = layout.chain(lines, reasons[1:]) if lines[1:] else latex(lines[0])
    return display(tex)


def judge(steps: str, **fields: str) -> dict[str, Any]:
    """A verdict on each line and, if all are true, what they need: as HTML."""
    chosen = premises(fields)
    try:
        argument = argue(steps, **chosen)
        fault = argument.fault
        correct = not (fault and fault.error)
        if fault and not correct:
            advice = DECLARE if isinstance(fault.error, MissingCondition) else remedy(steps, chosen)
            parts = [f"**Not proved.** {fault.complaint}", argument.display, advice]
        else:
            tick = derive(steps, **chosen)._repr_markdown_().rpartition("\n\n")[2]
            leap = fault.complaint if fault else ""
            parts = ["**Every line is true.**", argument.display, tick, leap]
    except ValueError as error:
        correct, parts = False, [explained(error)]
    return {"correct": correct, "html": MARKDOWN.render("\n\n".join(parts))}


def premises(fields: dict[str, str]) -> dict[str, Any]:
    """The keywords of `derive`."""
    listed = {
        name: [line for line in fields[name].splitlines() if line.strip()]
        for name in ("given", "nonzero", "names")
    }
    if fields["pair"]:
        listed["names"][:0] = ["X", "Y"]
    return listed | {"assume": [name for name in ASSUMPTIONS if fields[name]]}


def explained(error: ValueError) -> str:
    if isinstance(error, Slip):
        return unreadable(error.markdown).message
    return (isinstance(error, StepError) and error.markdown) or unchecked(error).message


def remedy(steps: str, chosen: dict[str, Any]) -> str:
    """Name the assumptions that were left out, if the steps hold with them."""
    if chosen["assume"] != ASSUMPTIONS:
        with suppress(ValueError):
            needed = derive(steps, **chosen | {"assume": ASSUMPTIONS}).tick.premises.assume
            lacking = [str(each) for each in needed if str(each) not in chosen["assume"]]
            return f"Every line is true if you also assume: {', '.join(lacking)}."
    return ""
