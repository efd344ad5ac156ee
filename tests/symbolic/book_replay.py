"""Replay the algebra of the book's notebooks, and record each derivation and verdict."""

import ast
import io
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import nbformat

from slrlib import exercises, symbolic

NOTEBOOKS = sorted((Path(__file__).parents[2] / "book").glob("*.ipynb"))
ALGEBRA = ("sympy", "fractions", "itertools", "slrlib.symbolic", "slrlib.exercises")


@dataclass
class Replay:
    derivations: list = field(default_factory=list)
    answers: dict = field(default_factory=dict)  # the answer that each check accepted
    verdicts: list = field(default_factory=list)
    names: dict = field(default_factory=dict)
    shown: list = field(default_factory=list)  # the Markdown outputs stored in the notebook


def _imports_numerics(statement):
    if isinstance(statement, ast.Import):
        return not all(alias.name.startswith(ALGEBRA) for alias in statement.names)
    return isinstance(statement, ast.ImportFrom) and not statement.module.startswith(ALGEBRA)


@cache
def replay(path):
    """Statements that need NumPy fail and are passed over; a test shows that no proof is lost."""
    record = Replay()

    def derive(*steps, **premises):
        record.derivations.append(symbolic.derive(*steps, **premises))
        return record.derivations[-1]

    def argue(*steps, **premises):
        record.verdicts.append(symbolic.argue(*steps, **premises))
        return record.verdicts[-1]

    def check(exercise, *answer):
        verdict = exercises.check(exercise, *answer)
        record.verdicts.append(verdict)
        if verdict.correct:
            record.answers[exercise] = answer
        return verdict

    names = record.names
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type != "code":
            continue
        outputs = (output.get("data", {}).get("text/markdown") for output in cell.outputs)
        record.shown += filter(None, outputs)
        for statement in ast.parse(cell.source).body:
            if not _imports_numerics(statement):
                with suppress(Exception), redirect_stdout(io.StringIO()):
                    exec(compile(ast.Module([statement], []), path.name, "exec"), names)
                names.update(derive=derive, argue=argue, check=check)
    return record
