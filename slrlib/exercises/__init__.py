"""Self-checks for the book's exercises, and the means to set your own."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from slrlib.exercises.numbers import Number
from slrlib.exercises.problems import Problem, is_blank
from slrlib.exercises.verdicts import Verdict

if TYPE_CHECKING:
    from slrlib.exercises.formulas import Formula
    from slrlib.exercises.proof import Proof

__all__ = ["Formula", "Number", "Proof", "Verdict", "check", "key", "preview"]

# These load on first use, so that judging a number does not wait for SymPy.
_ON_FIRST_USE = {"Formula": "formulas", "Proof": "proof"}


def __getattr__(name: str) -> object:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_ON_FIRST_USE[name]}"), name)


def check(exercise: str, *answer: Any) -> Verdict:
    """Say whether an answer is right: numbers, a formula or a proof, as text or in Python.

    A wrong answer, or a blank one, raises nothing, so a notebook always runs to its end.

    >>> check("3.1", "", "")
    Exercise 3.1 is waiting for your answer.
    >>> check("6.3", "sigma^2 / sum X_i^2").correct
    True
    """
    problem = key(exercise)
    if is_blank(answer):
        return Verdict(None, f"Exercise {exercise} is waiting for your answer.")
    return problem.check(*answer)


def preview(exercise: str, text: str) -> dict[str, str]:
    """How an exercise understands some text, as "latex"; or the "slip" that it finds there."""
    return key(exercise).preview(text)


def key(exercise: str) -> Problem:
    """The `Number`, `Formula` or `Proof` that judges one of the book's exercises."""
    chapter = f"{__name__}.keys.chapter{str(exercise).partition('.')[0]:0>2}"
    if isinstance(exercise, str) and chapter[-2:].isdigit():
        found = _keys(f"{chapter}_numbers").get(exercise) or _algebra_keys(chapter).get(exercise)
        if found:
            return found
    raise ValueError(f'there is no check for {exercise!r}: name one as in "3.1"')


def _keys(module: str) -> dict[str, Problem]:
    return import_module(module).KEYS if find_spec(module) else {}


def _algebra_keys(module: str) -> dict[str, Problem]:
    import sympy as sp

    with sp.evaluate(True):  # the first use may be inside the reader's `sp.evaluate(False)`
        return _keys(module)
