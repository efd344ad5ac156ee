import dataclasses
import math
import pickle
import subprocess
import sys

import numpy as np
import pytest

import slrlib as slr
from tests.fit_oracles import ExactFit, R, X, Y, assert_digits, hard_cases


@pytest.mark.parametrize("name", R)
def test_agrees_with_r(name):
    fit = slr.load(name).fit()
    r_names = {"intercept_se": "se_intercept", "slope_se": "se_slope", "r_squared": "r2"}
    for ours in ("n", "intercept", "slope", "sigma", *r_names):
        assert_digits(getattr(fit, ours), R[name][r_names.get(ours, ours)], 11, ours)


def test_sums_and_means():
    fit = slr.fit(X, -Y)
    ours = [fit.x_mean, fit.y_mean, fit.sxx, fit.sxy, fit.syy, fit.sse, fit.r, fit.df]
    assert_digits(ours, [3, -4, 10, -6, 6, 2.4, -math.sqrt(0.6), 3], 14)


@pytest.mark.parametrize("case", hard_cases())
def test_arrays_agree_with_exact_fractions(case):
    x, y = hard_cases()[case]
    fit, exact = slr.fit(x, y), ExactFit(x, y)
    k = exact.u / exact.sxx
    for ours, theirs in [
        (fit.residuals, exact.e),
        (fit.fitted, exact.y - exact.e),
        (fit.predict(x), exact.y - exact.e),
        (fit.slope_weights, k),
        (fit.intercept_weights, 1 / exact.n - exact.x_mean * k),
    ]:
        expected = theirs.astype(float)
        np.testing.assert_allclose(ours, expected, rtol=0, atol=1e-12 * abs(expected).max())
    assert (fit.x.tolist(), fit.y.tolist()) == (x.tolist(), y.tolist())


def test_predict_keeps_the_shape_of_x0():
    fit = slr.fit(X, Y)
    assert type(fit.predict(3)) is float
    assert {type(end) for end in fit.mean_interval(3) + fit.interval("slope")} == {float}
    assert fit.predict([[1, 2], [3, 4]]).shape == (2, 2)
    assert fit.prediction_interval([])[0].shape == (0,)


@pytest.mark.parametrize("constant", [0.1, 0, 1e300, -1e-300])
def test_constant_y(constant):
    fit = slr.fit([1, 2, 4], [constant] * 3)
    assert (fit.slope, fit.intercept, fit.sigma) == (0, constant, 0)
    assert np.isnan([fit.r, fit.r_squared, fit.test("slope").p, fit.anova().p]).all()
    assert "y is constant" in repr(fit)


def test_two_points():
    fit = slr.fit([1, 2], [3, 5])
    assert (fit.slope, fit.intercept, fit.predict(3)) == (2, 1, 7)
    undefined = [fit.sigma, fit.slope_se, fit.intercept_se, fit.test("slope").p, fit.anova().f]
    undefined += [fit.test("slope", cov="HC0").se, *fit.interval("slope"), *fit.mean_interval(1)]
    assert np.isnan([*undefined, *fit.studentized_residuals, *fit.cooks_distance]).all()
    assert "Two points" in repr(fit)


@pytest.mark.parametrize(
    ("y", "note"),
    [(2 * X, "exactly on a line"), (0.1 * X, "rounding errors"), ([2, 4, None, 4, 5], "out: 1")],
)
def test_the_table_explains_itself(y, note):
    fit = slr.fit(X, y, missing="drop")
    assert note in repr(fit)
    assert note in fit._repr_html_()


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_rounding_in_x_gets_the_note_on_rounding(kind):
    assert "rounding errors" in repr(slr.fit((1000 + X / 10).astype(kind), X))
    assert "rounding errors" not in repr(slr.fit((1000 + X / 10).astype(kind), Y))


def test_a_long_exact_line_is_never_shown_as_scatter():
    x = np.arange(50_000.0)
    assert "rounding errors" in repr(slr.fit(3 * x, 7 + x)) or not slr.fit(3 * x, 7 + x).sigma


def test_the_table_hides_rounding_noise():
    x = np.linspace(-1, 1, 41)
    text = repr(slr.fit(x, x**2))
    assert "e-" not in text.splitlines()[3]
    assert text.endswith("R² = 0")


def test_a_fit_is_frozen_and_can_be_pickled():
    fit = slr.fit(X, Y)
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit.x_name = "z"
    for array in fit.x, fit.y, fit.residuals, fit.leverage:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
    assert repr(pickle.loads(pickle.dumps(fit))) == repr(fit)


def test_loading_and_fitting_need_only_numpy():
    script = "import sys, slrlib; slrlib.load('cars').fit().slope_se; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "numpy" in loaded
    assert not {"scipy", "matplotlib", "pandas", "sympy", "anywidget", "IPython"} & set(loaded)


def test_every_public_name_exists():
    assert [getattr(slr, name).__name__ for name in dir(slr) if name != "COLORS"] == sorted(
        set(slr.__all__) - {"COLORS"}
    )
    assert not hasattr(slr, "regress")
