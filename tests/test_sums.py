"""The line keeps 12 digits against exact fractions, on every path through the sums."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

import slrlib as slr
from tests.fit_oracles import ExactFit, X, Y, assert_digits, hard_cases


def assert_exact_to_12_digits(x, y):
    fit = slr.fit(x, y)
    exact = ExactFit(x, y)
    expected = exact.summary()
    # An intercept is a difference, so its error is measured against the terms.
    terms = abs(exact.y_mean) + abs(exact.slope) * max(abs(exact.x))
    assert abs(Fraction(fit.intercept) - expected.pop("intercept")) < terms / 10**13
    for name, value in expected.items():
        assert_digits(getattr(fit, name), value, 12, name)


@pytest.mark.parametrize("case", hard_cases())
def test_hard_data(case):
    assert_exact_to_12_digits(*hard_cases()[case])


@pytest.mark.parametrize("seed", range(100))
def test_random_offsets_scales_and_noise(seed):
    rng = np.random.default_rng(seed)
    z = rng.standard_t(2, size=rng.integers(3, 60))
    noise = 10 ** rng.uniform(-12, 0) * rng.normal(size=len(z))
    x_offset, y_offset = 10 ** rng.uniform(0, 12, 2) * rng.integers(-1, 2, 2)
    scale = 10 ** rng.uniform(-200, 200)
    assert_exact_to_12_digits((z + x_offset) * scale, (1 + z + noise + y_offset) * scale / 7)


@pytest.mark.parametrize("noise", [1, 1e-2, 1e-9])
def test_several_blocks_with_an_outlier_first(noise):
    rng = np.random.default_rng(2)
    z = np.r_[300, rng.normal(size=10_002)]
    assert_exact_to_12_digits(z + 1e9, z / 3 + noise * rng.normal(size=len(z)))


def test_residuals_far_below_the_spacing_of_y():
    assert_exact_to_12_digits([1e-13, 1, 3, 4, 9, 11], 1e12 + np.array([0, 1, 3, 4, 9, 11]))


def test_a_long_column_that_is_nearly_constant():
    x = np.zeros(10_001)
    x[1:5] = 1
    assert_exact_to_12_digits(x, 1 + x + np.random.default_rng(3).normal(size=len(x)))


@pytest.mark.parametrize("n", [3, 16, 25_000])
@pytest.mark.parametrize(("run", "rise", "intercept"), [(1, 2, 0), (3, 1, 0), (7, -5, 11)])
def test_an_exact_line_has_no_residual(n, run, rise, intercept):
    steps = np.arange(n) ** 2
    fit = slr.fit(run * steps, intercept + rise * steps)
    assert (fit.slope, fit.sigma, fit.r_squared) == (pytest.approx(rise / run, rel=1e-14), 0, 1)
    assert fit.intercept == pytest.approx(intercept, abs=1e-14 * abs(fit.y_mean))
    assert np.isnan(fit.test("intercept", intercept).p)
    assert not fit.residuals.any()


@pytest.mark.parametrize(("x_scale", "y_scale"), [(1e-200, 1e200), (1e200, 1e-200), (1e-320, 1)])
def test_a_slope_beyond_float64_is_refused(x_scale, y_scale):
    with pytest.raises(ValueError, match="beyond float64"):
        slr.fit(X * x_scale, Y * y_scale)


@pytest.mark.parametrize(("noise", "copies"), [(1, 1.2), (0, 4)])
def test_memory_stays_within_a_few_copies(noise, copies):
    x = np.arange(300_000.0)
    y = 2 * x + noise * np.random.default_rng(4).normal(size=len(x))
    tracemalloc.start()
    slr.fit(x, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < copies * (x.nbytes + y.nbytes)
