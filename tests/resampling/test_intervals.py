from types import SimpleNamespace

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

import slrlib as slr
from slrlib.resampling.intervals import bca_interval, jackknife_acceleration


@pytest.mark.parametrize("name", ["cars", "mammals"])
@pytest.mark.parametrize("coefficient", ["slope", "intercept"])
@pytest.mark.parametrize("method", ["percentile", "bca"])
def test_scipy_gives_the_same_interval_from_the_same_replicates(name, coefficient, method):
    data = slr.load(name)
    boot = slr.bootstrap(data.x, data.y, reps=2000, rng=1)
    expected = stats.bootstrap(
        (data.x, data.y),
        lambda x, y, axis: getattr(stats.linregress(x, y, axis=axis), coefficient),
        paired=True,
        n_resamples=0,
        bootstrap_result=SimpleNamespace(bootstrap_distribution=getattr(boot, coefficient + "s")),
        method=method,
        confidence_level=0.9,
    ).confidence_interval
    assert boot.interval(coefficient, level=0.9, method=method) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("x", [[1, 2, 3, 4, 1e9], [8, 8, 8, 8, 19]])
def test_acceleration_matches_refitting_when_one_point_dominates(x):
    y = [2, 4, 5, 3, 9]
    rests = [(np.delete(x, i), np.delete(y, i)) for i in range(5)]
    slopes = np.array([stats.linregress(*rest).slope for rest in rests if np.ptp(rest[0])])
    expected = -stats.skew(slopes) / (6 * len(slopes) ** 0.5)
    assert jackknife_acceleration(slr.fit(x, y), "slope") == pytest.approx(expected, abs=1e-10)


def test_bca_of_an_exact_line_is_a_point():
    x = np.arange(1, 17)
    assert slr.bootstrap(x, 2 * x, rng=1).interval(method="bca") == (2, 2)
    rounded = slr.bootstrap(x / 10, 0.3 * x + 0.7, rng=1)
    assert rounded.interval(method="bca") == pytest.approx((3, 3), rel=1e-13)


def test_bca_needs_no_more_replicates_than_points():
    x, y = np.random.default_rng(1).normal(size=(2, 300))
    boot = slr.bootstrap(x, y, reps=199, rng=1)
    low, high = boot.interval(method="bca")
    assert -1 < low < boot.slope < high < 1


@pytest.mark.parametrize("estimate", [-5, 50, 500])
@pytest.mark.parametrize("acceleration", [-0.16, 0.16])
def test_bca_stays_in_order_when_its_corrections_are_extreme(estimate, acceleration):
    low, high = bca_interval(
        np.arange(100.0), 1 - 1e-12, estimate=estimate, acceleration=acceleration
    )
    assert 0 <= low < high <= 99


def test_ties_with_the_estimate_do_not_depend_on_rounding():
    x, y = np.array([1, 2, 3, 4]), np.array([1, 3, 2, 7])
    whole = slr.bootstrap(x, y, rng=1).interval(level=0.6, method="bca")
    assert slr.bootstrap(x / 10, y / 10, rng=1).interval(level=0.6, method="bca") == pytest.approx(
        whole
    )


@pytest.mark.parametrize("scheme", ["pairs", "residual", "wild"])
def test_coverage_is_near_the_level(scheme):
    sim = slr.simulate(np.linspace(0, 1, 100), slope=2, reps=400, rng=1)
    covered = 0
    for seed, (x, y) in enumerate(zip(*sim.sample(range(400)), strict=True)):
        low, high = slr.bootstrap(x, y, reps=499, scheme=scheme, rng=seed).interval(level=0.9)
        covered += low < 2 < high
    assert covered / 400 == pytest.approx(0.9, abs=0.05)


@pytest.mark.parametrize("coefficient", ["slope", "intercept"])
@pytest.mark.parametrize("scheme", ["pairs", "residual", "wild"])
def test_the_bootstrap_t_is_the_one_that_statsmodels_gives_by_refitting(scheme, coefficient):
    data, place = slr.load("cars"), ["intercept", "slope"].index(coefficient)
    boot = slr.bootstrap(data.x, data.y, reps=41, scheme=scheme, rng=1)

    def estimate_and_se(x, y):
        ols = sm.OLS(y, sm.add_constant(x)).fit()
        return ols.params[place], (ols.bse if scheme == "residual" else ols.HC3_se)[place]

    estimate, se = estimate_and_se(data.x, data.y)
    estimates, ses = np.transpose(list(map(estimate_and_se, *boot.sample(range(41)))))
    expected = estimate - se * np.quantile((estimates - estimate) / ses, [0.975, 0.025])
    assert boot.interval(coefficient, method="t") == pytest.approx(expected, rel=1e-9)


def test_the_bootstrap_t_covers_a_small_sample_better_than_the_percentiles():
    rng, covered = np.random.default_rng(1), []
    for x, noise in rng.normal(size=(400, 2, 15)):
        boot = slr.bootstrap(x, x * noise, reps=399, rng=rng)
        ends = [boot.interval(method=method) for method in ("percentile", "t")]
        covered.append([low < 0 < high for low, high in ends])
    percentile, t = np.mean(covered, axis=0)
    assert percentile < t == pytest.approx(0.95, abs=0.05)


@pytest.mark.parametrize("method", ["percentile", "bca", "t"])
def test_a_slope_that_rests_on_one_point_has_no_interval_unless_errors_are_shared(method):
    x, y = np.r_[np.zeros(29), 1], np.random.default_rng(1).normal(size=30)
    for scheme in "pairs", "wild":
        boot = slr.bootstrap(x, y, reps=200, scheme=scheme, rng=1)
        assert np.isnan([boot.se(), *boot.interval(method=method)]).all()
        assert "rests on one point" in repr(boot)
    shared = slr.bootstrap(x, y, reps=200, scheme="residual", rng=1)
    assert np.isfinite(shared.interval(method=method)).all()
