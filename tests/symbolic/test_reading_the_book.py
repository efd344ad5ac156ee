"""Each step that the book prints can be typed back in."""

from unittest.mock import patch

import pytest
import sympy as sp

from slrlib import exercises, symbolic
from slrlib.symbolic import bracket, latex, parse
from slrlib.symbolic.notation import centred
from slrlib.symbolic.printing import text
from tests.symbolic.book_replay import NOTEBOOKS, replay


def outline(expr):
    """An expression as SymPy would arrange it, with nothing worked out."""
    if isinstance(expr, bracket.kind | centred.kind):
        return outline(expr.definition)
    return expr.func(*map(outline, expr.args)) if expr.args else expr


def has_matrix(step):
    """Matrices cannot be typed, nor can what is made of them, such as a trace."""
    return any(font in latex(step) for font in (r"\mathbf", r"\boldsymbol", "pmatrix"))


@pytest.mark.slow
def test_each_printed_step_is_read_back():
    with patch.object(symbolic, "derive") as derive, patch.object(exercises, "check"):
        for path in NOTEBOOKS:
            replay.__wrapped__(path)  # only to collect the steps: other tests check them
    written = (step for call in derive.call_args_list for step in call.args)
    steps = [step[0] if isinstance(step, tuple) else step for step in written]
    scalars = [step for step in steps if isinstance(step, sp.Expr) and not has_matrix(step)]
    assert len(scalars) > 500
    for step in scalars:
        for printed in latex(step), text(step):
            read = parse(printed, names=[step])
            if latex(read) != latex(step):
                assert sp.expand(outline(read) - outline(step)) == 0, printed
