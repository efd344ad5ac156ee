import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import slrlib as slr
from tests.fit_oracles import FURTHER, X, Y, assert_digits, hard_cases

BCG, STATES = slr.load("bcg"), slr.load("states")
FITS = {
    ("weighted", "bcg"): BCG.fit(weights=1 / BCG.others["variance"]),
    ("weighted", "states"): STATES.fit(weights=STATES.others["population_thousands"]),
    ("origin", "formaldehyde"): slr.load("formaldehyde").fit(intercept=False),
    ("origin", "cars"): slr.load("cars").fit(intercept=False),
}


@pytest.mark.parametrize(("kind", "name"), FITS)
def test_agrees_with_r(kind, name):
    fit, r = FITS[kind, name], FURTHER[kind][name]
    terms = ["intercept", "slope"] if kind == "weighted" else ["slope"]
    ours = {
        "coefficients": [getattr(fit, term) for term in terms],
        "se": [fit.se(term) for term in terms],
        "hc3_se": [fit.test(term, cov="HC3").se for term in terms],
        "sigma": fit.sigma,
        "r_squared": fit.r_squared,
        "leverage": fit.leverage[:3],
        "cooks_distance": fit.cooks_distance[:3],
        "rstudent": fit.studentized_residuals[:3],
        "mean_interval": fit.mean_interval(r["x0"]),
        "prediction_interval_at_weight_1": fit.prediction_interval(r["x0"], weight=1),
    }
    for quantity, value in ours.items():
        assert_digits(value, r[quantity], 10, quantity)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(10))
def test_random_weighted_fits_agree_with_statsmodels(seed, intercept):
    rng = np.random.default_rng(seed)
    x, y = rng.standard_t(2, size=(2, rng.integers(5, 30))) + 3
    w, design = np.exp(2 * rng.normal(size=len(x))), sm.add_constant(x) if intercept else x[:, None]
    fit, model = slr.fit(x, y, weights=w, intercept=intercept), sm.WLS(y, design, w)
    theirs, anova = model.fit(), fit.anova()
    assert_digits(
        [anova.f, anova.p, fit.r_squared], [theirs.fvalue, theirs.f_pvalue, theirs.rsquared], 8
    )
    assert_digits(fit.residuals, theirs.resid, 8)
    assert_digits([fit.x_mean, fit.y_mean], np.average([x, y], axis=1, weights=w), 12)
    new = theirs.get_prediction(design, weights=w).conf_int(obs=True)
    assert_digits(fit.prediction_interval(x, weight=w), new.T, 8)

    rescaled = sm.OLS(model.wendog, model.wexog)
    influence = rescaled.fit().get_influence()
    assert_digits(fit.studentized_residuals, influence.resid_studentized_external, 8)
    assert_digits(fit.cooks_distance, influence.cooks_distance[0], 8)
    for cov in "classical", "HC0", "HC1", "HC2", "HC3", "HAC":
        lags = 2 if cov == "HAC" else None
        options = {"cov_type": cov.replace("classical", "nonrobust"), "use_t": True}
        theirs = rescaled.fit(**options, cov_kwds={"maxlags": lags} if lags else None)
        assert_digits(fit.interval(cov=cov, lags=lags), theirs.conf_int()[-1], 8, cov)
        band = theirs.get_prediction(design).conf_int().T
        assert_digits(fit.mean_interval(x, cov=cov, lags=lags), band, 7, cov)


@pytest.mark.parametrize("case", hard_cases())
def test_whole_weights_give_the_line_of_repeated_rows_on_hard_data(case):
    x, y = hard_cases()[case]
    counts = 1 + np.arange(len(x)) % 3
    fit, repeated = slr.fit(x, y, weights=counts), slr.fit(x.repeat(counts), y.repeat(counts))
    same_df = (repeated.df / fit.df) ** 0.5
    assert_digits([fit.slope, fit.slope_se], [repeated.slope, repeated.slope_se * same_df], 12)


@pytest.mark.parametrize("scale", [1e-250, 1e250])
def test_only_the_ratios_of_the_weights_matter(scale):
    plain, scaled = slr.fit(X, Y, weights=X), slr.fit(X, Y, weights=X * scale)
    assert_digits(scaled.mean_interval(2, cov="HC3"), plain.mean_interval(2, cov="HC3"), 12)
    assert_digits(scaled.interval(), plain.interval(), 12)


def test_a_weight_of_zero_leaves_its_pair_out_as_in_r():
    fit = slr.fit(X, Y, weights=[1, 1, 0, 1, 1])
    assert (fit.df, fit.rows.tolist(), fit.dropped) == (2, [1, 2, 4, 5], 0)
    assert fit.interval() == pytest.approx(slr.fit([1, 2, 4, 5], [2, 4, 4, 5]).interval())
    assert "weight 0 left out: 1" in repr(fit)


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, 1, -1, 1, 1], "weights is negative at position 2"),
        ([1, 1, None, 1, 1], "weights is missing .* position 2"),
        ([1, 1, np.inf, 1, 1], "weights is infinite at position 2"),
        ([1, 1], "x has 5 and weights has 2"),
        (2, "single value"),
        ([0, 0, 0, 0, 1], "positive weight; got 1"),
        (pd.Series(X)[::-1], "different pandas indexes"),
    ],
)
def test_bad_weights_are_named(weights, cause):
    with pytest.raises(ValueError, match=cause):
        slr.fit(pd.Series(X), Y, weights=weights)


def test_any_two_pandas_columns_must_share_an_index():
    backwards = pd.Series(X)[::-1]
    with pytest.raises(ValueError, match="y and weights have different pandas indexes"):
        slr.fit(np.array(X), pd.Series(Y), weights=backwards)
    with pytest.raises(ValueError, match="x0 and weight have different pandas indexes"):
        slr.fit(X, Y, weights=X).prediction_interval(pd.Series(X), weight=backwards)


def test_weights_whose_sum_overflows_give_the_same_slope():
    assert slr.fit(X, Y, weights=[1e308] * 5).slope == pytest.approx(slr.fit(X, Y).slope)


@pytest.mark.parametrize("weight", [None, 0, -1, np.nan, [1, 2]])
def test_a_new_point_of_a_weighted_fit_needs_its_weight(weight):
    with pytest.raises(ValueError, match="weight"):
        slr.fit(X, Y, weights=X).prediction_interval(3, weight=weight)


def test_the_origin_needs_only_an_x_that_is_not_zero():
    fit = slr.fit([2, 2, 2], [1, 2, 6], intercept=False)
    assert (fit.slope, fit.intercept, fit.df, fit.predict(0)) == (1.5, 0, 2, 0)
    assert "uncentred" in repr(fit)
    assert "Intercept" not in repr(fit)
    assert "One point" in repr(slr.fit([2], [3], intercept=False))
    with pytest.raises(ValueError, match="no intercept"):
        fit.test("intercept")
    with pytest.raises(ValueError, match="constant"):
        slr.fit([0, 0], [1, 2], intercept=False)
