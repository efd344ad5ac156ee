"""Self-checks for the book's exercises."""

from importlib import import_module
from typing import Any

import sympy as sp

from slrlib.exercises.kinds import Formula, Number, Verdict, unchecked
from slrlib.exercises.proof import Proof

__all__ = ["Formula", "Number", "Proof", "Verdict", "check"]


def check(exercise: str, *answer: Any) -> Verdict:
    """Say whether an answer is right: a number, a formula, or the lines of a proof.

    A wrong answer, or `...` for none, raises nothing, so a notebook always runs to its end.

    >>> check("3.1", ...)
    Exercise 3.1 is waiting for your answer.
    """
    # Keys are built on first use, which may be inside the reader's `sp.evaluate(False)`.
    with sp.evaluate(True):
        key = _key(exercise)
        if not answer or any(part is ... for part in answer):
            return Verdict(None, f"Exercise {exercise} is waiting for your answer.")
        try:
            return key.judge(answer)
        except ValueError as error:
            return unchecked(error)


def _key(exercise: str) -> Formula | Number | Proof:
    try:
        return import_module(f"{__name__}.keys.chapter{int(exercise.split('.')[0]):02}").KEYS[
            exercise
        ]
    except (AttributeError, KeyError, ModuleNotFoundError, ValueError) as error:
        raise ValueError(f'there is no check for {exercise!r}: name one as in "3.1"') from error
