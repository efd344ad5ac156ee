"""Typed answers: how they are read, what a verdict shows, and what judging them loads."""

import json
import pkgutil
import re
import subprocess
import sys
from fractions import Fraction
from importlib import import_module

import numpy as np
import pytest
import sympy as sp

import slrlib as slr
from slrlib.exercises import Formula, Number, check, key, keys, preview
from slrlib.symbolic import Slip, Sxx, latex, parse
from slrlib.symbolic.printing import text
from tests.symbolic.book_replay import NOTEBOOKS

MODULES = [f"{keys.__name__}.{module.name}" for module in pkgutil.iter_modules(keys.__path__)]
KEYS = {name: each for module in MODULES for name, each in import_module(module).KEYS.items()}


@pytest.mark.parametrize(
    ("value", "answers"),
    [
        (0.25, ["0.25", " .25 ", "1/4", "1 / 4", "25%", "25 %", "2.5e-1", Fraction(1, 4)]),
        (-3, ["−3", "- 3", "-6/2", sp.Integer(-3), np.float32(-3), np.array([-3])]),
        (47_500, ["47500", "47,500"]),
        ((3.1, -4.2), ["3.1, -4.2", "3.1,-4.2", "3.1 -4.2", "(3.1; −4.2)", ["3.1", -4.2]]),
        ((90, 135), ["90,135"]),
    ],
)
def test_a_number_may_be_typed_or_computed(value, answers):
    for answer in answers:
        assert Number(value).check(answer).correct, answer


@pytest.mark.parametrize(
    "answer",
    ["1/0", "0,25", "1 - 0.75", "0.25x", "nan", "1e999", "2" * 10**6, None, Sxx, 1j, b"x"],
    ids=lambda answer: str(answer)[:9],
)
def test_what_is_not_one_number_is_not_read_as_one(answer):
    assert Number(0.25).check(answer).text.startswith("This could not be read.")


def test_a_tiny_number_needs_its_three_digits_too():
    assert [bool(Number("1e-14").check(text)) for text in ("1.001e-14", "0")] == [True, False]


def test_each_field_has_its_own_number():
    assert check("3.1", "0.857", "1.07").text.endswith("intercept = 0.857; slope = 1.07.")
    assert "intercept; slope" in check("3.1", "0.857, 1.07", "").text
    assert check("3.1", "", " ").correct is None
    assert check("14.1", "18.1%", "3.47")
    assert check("4.1", "35", "2.5", "25%")


def test_the_recorded_keys_are_those_of_the_data():
    cars, geyser = slr.load("cars").fit(), slr.load("faithful")
    speeds = np.unique(cars.x)
    means = slr.fit(speeds, [cars.y[cars.x == speed].mean() for speed in speeds])
    stops = slr.fit(np.log(cars.x), np.log(cars.y))
    recomputed = {
        "13.4": [(means.intercept, means.slope)],
        "14.4": [(geyser.fit().slope,) * 2],
        "14.5": [stops.interval("slope"), cars.interval("slope", cov="HC3")],
    }
    # The right answers are recomputed by the solutions, in test_computer_exercises.
    for exercise, mistakes in recomputed.items():
        np.testing.assert_allclose(list(key(exercise).mistakes), mistakes, rtol=1e-4)


def test_each_key_describes_itself_and_reads_back_its_own_answer():
    for exercise, problem in KEYS.items():
        described = json.loads(json.dumps(problem.describe()))
        if isinstance(problem, Number):
            assert described["labels"] == list(problem.labels), exercise
        elif isinstance(problem, Formula):
            value = problem.expression(problem.value)
            assert check(exercise, latex(value)), exercise
            assert check(exercise, text(value)), exercise
        for name in described["names"]:
            assert "latex" in preview(exercise, name.replace("…", "X")), (exercise, name)


def test_a_verdict_shows_what_was_understood():
    for answer in "σ²/Σxᵢ²", "sigma^2 / Sxx", "n + 1", "1 / Xbar":
        assert latex(parse(answer)) in check("6.3", answer).message
    assert check("8.6", r"n \text{ times } 2").text.endswith("Taken as a remark: times 2")
    assert preview("6.3", "σ²/n") == {"latex": r"\frac{\sigma^{2}}{n}"}
    assert preview("3.1", "1e-7, 12%") == {"latex": r"1\times 10^{-7},\ 12\%"}


def test_an_exercise_knows_only_its_own_names():
    assert check("6.6", "(2 sigma / (H - L))^2 / n")
    assert re.search(r"not known.*Sxx.*H.*sigma/▶u", check("6.6", "sigma/u").text)
    assert "not known" in preview("6.3", "H")["slip"]
    assert "one formula" in check("6.3", "n = n").text


@pytest.mark.parametrize("exercise", ["3.1", "3.3", "3.4"])
@pytest.mark.parametrize("answer", ["`<b>x</b>` $x$", "n + `\n\n<b>**x**", "Correct"])
def test_a_readers_words_stay_text(exercise, answer):
    verdict = check(exercise, answer)
    assert not verdict and not verdict.text.startswith("Correct")
    assert not re.search("<b>|x[$*]", re.sub("`[^`\n]*`", "", verdict.message))


def test_an_instructors_problem_is_all_text():
    problem = Formula("1 / sum w_i", nonzero=["sum w_i"], names=["W = sum w_i"])
    assert problem.check("1/W")
    assert problem.check("W").correct is False
    with pytest.raises(Slip):
        Formula("1 / (n").check("n")
    with pytest.raises(ValueError, match="2 numbers"):
        Number(1, labels=("intercept", "slope"))


@pytest.mark.parametrize(
    ("exercise", "answer", "unused"),
    [("3.1", "1, 2", {"numpy", "sympy", "scipy"}), ("6.3", "n", {"numpy", "scipy"})],
)
def test_judging_loads_only_what_it_needs(exercise, answer, unused):
    modules = [name for name in MODULES if name.endswith("numbers") or "sympy" not in unused]
    program = f"""import sys, {", ".join(modules)}
from slrlib.exercises import check
check({exercise!r}, {answer!r})
print(*sys.modules)"""
    loaded = subprocess.check_output(
        [sys.executable, "-c", program], cwd=NOTEBOOKS[0].parents[1], text=True
    )
    assert not unused & set(loaded.split())
