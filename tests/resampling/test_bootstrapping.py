import numpy as np
import pytest
from scipy import stats

import slrlib as slr

CARS = slr.load("cars")
X, Y = np.array([1.0, 2, 3, 4, 5]), np.array([2.0, 4, 5, 4, 5])
every_scheme = pytest.mark.parametrize("scheme", ["pairs", "residual", "wild"])


@every_scheme
@pytest.mark.parametrize("n", [4, 50])  # with 4, many resamples are left out
def test_each_line_is_the_fit_of_its_resample(scheme, n):
    boot = slr.bootstrap(CARS.x[:n], CARS.y[:n], reps=6000, scheme=scheme, rng=1)
    expected = stats.linregress(*boot.sample(range(len(boot.slopes))), axis=1)
    np.testing.assert_allclose(boot.slopes, expected.slope, atol=1e-10)
    np.testing.assert_allclose(boot.intercepts, expected.intercept, atol=1e-10)


def test_rows_say_what_was_drawn():
    line = CARS.fit()
    pairs = slr.bootstrap(CARS.x, CARS.y, rng=1)
    np.testing.assert_array_equal(pairs.sample(7), (CARS.x[pairs.rows(7)], CARS.y[pairs.rows(7)]))
    residual = slr.bootstrap(CARS.x, CARS.y, scheme="residual", rng=1)
    np.testing.assert_allclose(
        residual.sample(7)[1], line.fitted + line.residuals[residual.rows(7)]
    )
    with pytest.raises(ValueError, match="signs, not rows"):
        slr.bootstrap(CARS.x, CARS.y, scheme="wild").rows(7)


def test_a_resample_of_long_integers_keeps_every_digit():
    boot = slr.bootstrap(17 * 10**17 + 100 * np.arange(5), Y, reps=9, rng=1)
    assert slr.fit(*boot.sample(3)).slope == pytest.approx(boot.slopes[3], rel=1e-12)


def test_pairs_match_the_enumeration_of_all_27_resamples():
    boot = slr.bootstrap([0, 1, 3], [0, 0, 3], reps=90_000, rng=1)
    assert boot.undefined == pytest.approx(10_000, abs=400)
    assert boot.slopes.mean() == pytest.approx(25 / 28, abs=0.008)
    assert f"x was constant: {boot.undefined:,}" in repr(boot)


@pytest.mark.parametrize("coefficient", ["slope", "intercept"])
@pytest.mark.parametrize(
    ("scheme", "cov", "factor"), [("residual", "classical", (48 / 50) ** 0.5), ("wild", "HC0", 1)]
)
def test_fixed_x_schemes_have_the_moments_that_theory_gives(coefficient, scheme, cov, factor):
    test = CARS.fit().test(coefficient, cov=cov)
    boot = slr.bootstrap(CARS.x, CARS.y, reps=200_000, scheme=scheme, rng=1)
    assert getattr(boot, coefficient + "s").mean() == pytest.approx(
        test.estimate, abs=test.se / 100
    )
    assert boot.se(coefficient) == pytest.approx(factor * test.se, rel=0.006)


@every_scheme
@pytest.mark.parametrize("method", ["percentile", "bca", "t"])
@pytest.mark.parametrize(
    ("x_unit", "y_unit"), [(1e15, 1), (1e200, 1e200), (1e-200, 1e-200), (1, 1e200)]
)
def test_results_follow_the_units(scheme, method, x_unit, y_unit):
    plain = slr.bootstrap(CARS.x, CARS.y, reps=500, scheme=scheme, rng=1)
    scaled = slr.bootstrap(CARS.x * x_unit, CARS.y * y_unit, reps=500, scheme=scheme, rng=1)
    for name, unit in ("slope", y_unit / x_unit), ("intercept", y_unit):
        ends = np.divide(scaled.interval(name, method=method), unit)
        assert ends == pytest.approx(plain.interval(name, method=method), rel=1e-11)
        assert scaled.se(name) / unit == pytest.approx(plain.se(name), rel=1e-11)


@every_scheme
def test_tiny_noise_is_not_lost(scheme):
    noise = np.random.default_rng(1).normal(size=50)
    plain = slr.bootstrap(CARS.x, noise, reps=500, scheme=scheme, rng=1)
    tiny = slr.bootstrap(CARS.x, 2 * CARS.x + 1e-9 * noise, reps=500, scheme=scheme, rng=1)
    assert tiny.se() / 1e-9 == pytest.approx(plain.se(), rel=1e-5)


@every_scheme
def test_constant_y_gives_slopes_of_exactly_zero(scheme):
    boot = slr.bootstrap([1, 2, 4], [0.1] * 3, reps=200, scheme=scheme, rng=1)
    assert not boot.slopes.any()
    assert boot.interval(method="bca") == (0, 0)


@every_scheme
def test_two_points_have_no_uncertainty_to_report(scheme):
    boot = slr.bootstrap([1, 2], [3, 5], reps=50, scheme=scheme, rng=1)
    assert (boot.slopes == 2).all()
    assert np.isnan([boot.se(), *boot.interval(), *boot.interval(method="bca")]).all()
    assert "Two points" in repr(boot)


def test_changing_the_input_later_changes_nothing():
    x, y = X.copy(), Y.copy()
    boot = slr.bootstrap(x, y, reps=99, rng=1)
    x[:] = y[:] = 0
    same = slr.bootstrap(X, Y, reps=99, rng=1)
    assert boot.interval(method="bca") == same.interval(method="bca")
    np.testing.assert_array_equal(boot.sample(0), same.sample(0))


@pytest.mark.parametrize("option", [{"level": 95}, {"method": "BCA"}, {"coefficient": "b1"}])
def test_bad_interval_options_are_named(option):
    with pytest.raises(ValueError, match=f"^{next(iter(option))} must be"):
        slr.bootstrap(X, Y, reps=9).interval(**option)


def test_an_unknown_scheme_is_refused():
    with pytest.raises(ValueError, match="scheme must be one of"):
        slr.bootstrap(X, Y, scheme="cases")
