"""One-sided tests, bands, calibration, serial correlation and the tests of the model."""

import numpy as np
import pytest
import statsmodels.api as sm
from statsmodels.stats.sandwich_covariance import S_hac_simple

import slrlib as slr
from slrlib.diagnostics import andrews_lags
from tests.fit_oracles import FURTHER, X, Y, assert_digits


@pytest.mark.parametrize("name", FURTHER["further"])
def test_agrees_with_r(name):
    fit, r = slr.load(name).fit(), FURTHER["further"][name]
    calibration, breusch_pagan = fit.calibrate(r["y0"]), fit.breusch_pagan()
    ours = {
        "p_greater": fit.test(alternative="greater").p,
        "correlation_interval": fit.correlation_interval(),
        "working_hotelling": fit.mean_interval(r["x0"], simultaneous=True),
        "hc3_mean_interval": fit.mean_interval(r["x0"], cov="HC3"),
        "calibration": [calibration.estimate, calibration.low, calibration.high],
        "durbin_watson": fit.durbin_watson,
        "breusch_pagan": [breusch_pagan.statistic, breusch_pagan.p],
        "hac_se": [fit.se(term, cov="HAC", lags=r["lags"]) for term in ("intercept", "slope")],
    }
    if "lack_of_fit" in r:
        ours["lack_of_fit"] = [fit.lack_of_fit().f, fit.lack_of_fit().p]
    assert set(ours) == set(r) - {"x0", "y0", "lags"}
    for quantity, value in ours.items():
        assert_digits(value, r[quantity], 9, quantity)
    assert fit.test(alternative="less").p == pytest.approx(1 - r["p_greater"])


def assert_rate(hits, rate):
    tolerance = 3.5 * (rate * (1 - rate) / len(hits)) ** 0.5
    np.testing.assert_allclose(np.mean(hits, axis=0), rate, atol=tolerance)


@pytest.mark.parametrize("intercept", [True, False])
def test_exact_tests_have_their_size_and_intervals_their_coverage(intercept):
    rng, x, hits = np.random.default_rng(1), np.repeat([1.0, 2, 4, 7], 2), []
    everywhere = 3.5 + np.tan(np.linspace(-1.57, 1.57, 60))
    for noise in rng.normal(size=(1500, 9)):
        fit = slr.fit(x, 2 * x + noise[:8] * x**0.5, weights=1 / x, intercept=intercept)
        low, high = fit.mean_interval(everywhere, 0.8, simultaneous=True)
        new_y = 2 * 5 + noise[8] * 5**0.5
        calibration = fit.calibrate(new_y, 0.8, weight=1 / 5)
        hits.append(
            [
                fit.test("slope", 2, alternative="greater").p > 0.2,
                fit.test("slope", 2, alternative="less").p > 0.2,
                fit.lack_of_fit().p > 0.2,
                ((low < 2 * everywhere) & (2 * everywhere < high)).all(),
                calibration.low < 5 < calibration.high,
            ]
        )
    assert_rate(hits, 0.8)


def test_large_sample_methods_are_near_their_level():
    rng, hits = np.random.default_rng(2), []
    for x, noise in rng.normal(size=(1500, 2, 150)):
        fit = slr.fit(x, 0.6 * x + 0.8 * noise)
        low, high = fit.correlation_interval(0.9)
        hits.append([low < 0.6 < high, fit.breusch_pagan().p > 0.1])
    assert_rate(hits, 0.9)


@pytest.mark.parametrize(
    ("n", "rho", "least"), [(1000, 0.6, 0.93), (100, 0.8, 0.86), (100, 0, 0.91), (2000, 0.99, 0.84)]
)
def test_hac_recovers_most_of_the_coverage_that_serial_correlation_takes(n, rho, least):
    sim = slr.simulate(np.arange(n), slope=0, correlation=rho, reps=600, rng=1)
    covered = [
        slr.fit(x, y).test(cov="HAC").p > 0.05 for x, y in zip(*sim.sample(range(600)), strict=True)
    ]
    assert least < np.mean(covered) < 0.975


def test_hac_covers_the_mean_when_the_errors_drift_and_x_does_not():
    x = np.random.default_rng(1).normal(size=300)
    sim = slr.simulate(x, slope=0, correlation=0.8, reps=600, rng=1)
    fits = list(map(slr.fit, *sim.sample(range(600))))
    low, high = np.transpose([fit.mean_interval(0, cov="HAC") for fit in fits])
    assert 0.91 < np.mean((low < 0) & (high > 0)) < 0.975
    assert fits[0].interval("intercept", cov="HAC") == pytest.approx((low[0], high[0]))


def test_prewhitening_is_as_the_book_describes_it():
    lake = slr.load("huron").fit()
    v = lake.slope_weights * lake.residuals
    rho = sm.tsa.acf(v)[1] * (1 + 5 / 98) + 2 / 98
    whitened = np.r_[(1 - rho**2) ** 0.5 * v[0], v[1:] - rho * v[:-1]] / (1 - rho)
    variance = S_hac_simple(whitened, nlags=andrews_lags(whitened)).item()
    assert lake.se(cov="HAC") == pytest.approx(variance**0.5, 1e-10)


def test_hac_is_never_narrower_for_prewhitening():
    drift = slr.simulate(range(500), correlation=0.9, reps=20, rng=1).sample(range(20))[1]
    for y in drift + np.random.default_rng(2).normal(size=drift.shape):
        fit = slr.fit(range(500), y)
        lags = andrews_lags(fit.slope_weights * fit.residuals)
        assert fit.se(cov="HAC") >= fit.se(cov="HAC", lags=lags)


def test_the_lags_are_those_of_andrews_rule_in_r():
    lake = slr.load("huron").fit()
    terms = np.tile(lake.slope_weights * lake.residuals, 100)  # long, so any estimate of ρ agrees
    # sandwich 3.0.2: bwAndrews(matrix(terms), kernel = "Bartlett", prewhite = 0) is 53.65
    assert andrews_lags(terms) == 53


def test_dates_set_the_order_whatever_the_order_of_the_rows():
    inflation = sm.datasets.macrodata.load_pandas().data["infl"].to_numpy()
    quarters = np.datetime64("1959-01") + 3 * np.arange(len(inflation))
    shuffled = np.random.default_rng(1).permutation(len(inflation))
    fit = slr.fit(quarters[shuffled], inflation[shuffled])
    assert fit.durbin_watson == pytest.approx(0.72, abs=0.005)
    assert fit.serially_correlated
    assert "correlated in time" in repr(fit)
    assert fit.test(cov="HC3").p < 0.05 < fit.test(cov="HAC").p
    assert fit.se(cov="HAC") == pytest.approx(slr.fit(quarters, inflation).se(cov="HAC"))
    assert "(HAC)" in repr(fit.table(cov="HAC"))
    assert "HAC, lags = 4" in repr(fit.table(cov="HAC", lags=4))
    assert not slr.fit(quarters, inflation[shuffled]).serially_correlated


@pytest.mark.parametrize("cov", ["HC0", "HC1", "HC2", "HC3", "HAC"])
def test_no_robust_error_exists_for_a_slope_that_rests_on_one_point(cov):
    fit = slr.load("anscombe4").fit()
    assert np.isnan([*fit.interval(cov=cov), *fit.mean_interval(10, cov=cov)]).all()
    assert "rests on one point" in repr(fit.table(cov=cov))


@pytest.mark.parametrize(("y0", "gap"), [(4, False), (40, True)])
def test_a_weak_slope_gives_an_unbounded_calibration(y0, gap):
    fit = slr.fit(X, Y)
    result = fit.calibrate(y0)
    assert (result.low, result.high) == (-np.inf, np.inf)
    assert "unbounded" in repr(result)
    low, high = fit.prediction_interval(np.linspace(-100, 100, 2001))
    assert ("ruled out" in repr(result)) == ((y0 < low) | (y0 > high)).any() == gap


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: slr.fit(X, Y).lack_of_fit(), "needs replicates"),
        (lambda: slr.fit([1, 1, 2, 2, 2], Y).lack_of_fit(), "few distinct values"),
        (lambda: slr.fit([1, 2, 2, 2, 3], [1, 0.7, 0.7, 0.7, 5]).lack_of_fit(), "no pure error"),
        (lambda: slr.fit(X[:3], Y[:3]).breusch_pagan(), "more points"),
        (lambda: slr.fit(X, 0.1 * X).breusch_pagan(), "scatter"),
        (lambda: slr.fit([1, 1, 2, 2], [0.1, 0.3, 0.7, 0.9]).breusch_pagan(), "to vary"),
        (lambda: slr.fit(X[:3], Y[:3]).correlation_interval(), "at least 4"),
        (lambda: slr.fit(X, Y, weights=X).correlation_interval(), "no weights"),
        (lambda: slr.fit(X, Y, intercept=False).correlation_interval(), "an intercept"),
        (lambda: slr.fit(X[:2], Y[:2]).calibrate(3), "too few points"),
        (lambda: slr.fit(X, Y, weights=X).calibrate(3), "weight"),
        (lambda: slr.fit(X, Y).test(alternative="larger"), "alternative"),
        (lambda: slr.fit(X, Y).test(lags=2), "lags goes with"),
        (lambda: slr.fit(X, Y).test(cov="HAC", lags=5), "lags must be at most 4"),
    ],
)
def test_what_does_not_exist_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_rounding_errors_are_not_tested_as_if_they_were_scatter():
    fit = slr.fit([1, 1, 2, 2, 3, 3], [0.1 + 0.2, 0.3, 0.6, 0.6, 0.9, 0.9])
    assert np.isnan(fit.durbin_watson)
    with pytest.raises(ValueError, match="rounding"):
        fit.lack_of_fit()


def test_a_bootstrap_t_with_many_exact_resamples_is_unbounded():
    assert slr.bootstrap(X, Y, reps=500, rng=1).interval(method="t") == (-np.inf, np.inf)


@pytest.mark.parametrize("intercept", [2, "no", None])
def test_intercept_is_true_or_false(intercept):
    with pytest.raises(ValueError, match="True or False"):
        slr.fit(X, Y, intercept=intercept)
