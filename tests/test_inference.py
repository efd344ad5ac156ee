import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

import slrlib as slr
from tests.fit_oracles import ExactFit, R, X, Y, assert_digits, hard_cases, root


@pytest.mark.parametrize("name", R)
@pytest.mark.parametrize("coefficient", ["intercept", "slope"])
def test_tests_and_intervals_agree_with_r(name, coefficient):
    fit, r = slr.load(name).fit(), R[name]
    test = fit.test(coefficient)
    assert_digits(test.t, r[f"t_{coefficient}"], 12)
    # Near 1e-287, p magnifies the rounding in R's own t a thousandfold.
    assert_digits(test.p, r[f"p_{coefficient}"], 10 if test.p > 1e-200 else 9)
    assert_digits(fit.interval(coefficient), r[f"ci95_{coefficient}"], 10)
    for cov, errors in r["hc_se"].items():
        # R's HC0 and HC1 take the residual of a point of leverage 1 at its word.
        expected = None if name == "anscombe4" else errors[coefficient]
        assert_digits(fit.test(coefficient, cov=cov).se, expected, 10, cov)


@pytest.mark.parametrize("name", R)
def test_anova_and_predictions_agree_with_r(name):
    fit, r = slr.load(name).fit(), R[name]
    anova = fit.anova()
    assert_digits([anova.f, anova.p, anova.ssr / anova.sst], [r["F"], r["p_slope"], r["r2"]], 10)
    for point in r["predict"]:
        assert_digits(fit.predict(point["x"]), point["fit"], 10)
        assert_digits(fit.mean_interval(point["x"]), point["confidence95"], 10)
        assert_digits(fit.prediction_interval(point["x"]), point["prediction95"], 10)


@pytest.mark.parametrize("cov", ["classical", "HC0", "HC1", "HC2", "HC3"])
def test_agrees_with_statsmodels_at_another_level_and_value(cov):
    import statsmodels.api as sm

    data = slr.load("cars")
    model = sm.OLS(data.y, sm.add_constant(data.x))
    theirs = model.fit(cov_type=cov.replace("classical", "nonrobust"), use_t=True)
    assert_digits(data.fit().interval("slope", 0.8, cov=cov), theirs.conf_int(0.2)[1], 10)
    assert_digits(data.fit().test("slope", 3, cov=cov).p, theirs.t_test("x1 = 3").pvalue, 10)


@pytest.mark.parametrize("case", hard_cases())
def test_hard_data_agree_with_exact_fractions(case):
    x, y = hard_cases()[case]
    fit, exact = slr.fit(x, y), ExactFit(x, y)
    assert_digits(fit.anova().f, exact.slope**2 * exact.sxx / exact.s2, 12)
    k, h = exact.u / exact.sxx, exact.leverage(exact.x)
    for coefficient, w in ("slope", k), ("intercept", Fraction(1, exact.n) - exact.x_mean * k):
        for cov, power in ("HC0", 0), ("HC2", 1), ("HC3", 2):
            expected = root(((w * exact.e) ** 2 / (1 - h) ** power).sum())
            # A point 1e9 spreads away has an intercept weight 1/n − x̄·k that nearly cancels.
            digits = 7 if (case, coefficient, cov) == ("far x", "intercept", "HC3") else 12
            assert_digits(fit.test(coefficient, cov=cov).se, expected, digits, cov)
    if case == "far x":  # a band is narrow among the other points, however wide it is at x̄
        low, high = fit.mean_interval(0, cov="HC3")
        assert_digits([low, high], fit.interval("intercept", cov="HC3"), 6)
    t = stats.t.ppf(0.975, exact.n - 2)
    centre = float(exact.y[7] - exact.e[7])
    for interval, extra in (fit.mean_interval, 0), (fit.prediction_interval, 1):
        half = t * root(exact.s2 * (extra + h[7]))
        assert_digits(interval(x[7]), [centre - half, centre + half], 12)


def test_intervals_cover_and_the_test_has_its_size():
    rng, reps = np.random.default_rng(1), 2000
    hits = []
    for _ in range(reps):
        fit = slr.fit(X, 2 + 0.5 * X + rng.normal(size=5))
        targets = [
            (fit.interval("intercept", 0.9), 2),
            (fit.interval("slope", 0.9), 0.5),
            (fit.mean_interval(6, 0.9), 5),
            (fit.prediction_interval(4, 0.9), 4 + rng.normal()),
        ]
        covered = [low < truth < high for (low, high), truth in targets]
        hits.append([*covered, fit.test("slope", 0.5).p > 0.1])
    np.testing.assert_allclose(np.mean(hits, axis=0), 0.9, atol=3.5 * math.sqrt(0.09 / reps))


def test_an_exact_fit_rejects_every_value_but_its_own():
    fit = slr.fit(X, 2 * X)
    assert (fit.test("slope").t, fit.test("slope", 3).t) == (math.inf, -math.inf)
    assert fit.test("slope").p == fit.anova().p == 0
    assert np.isnan([fit.test("slope", 2).p, fit.test("intercept").p]).all()
    assert fit.interval("slope", cov="HC3") == (2, 2)


def test_tables_say_why_a_number_is_missing():
    assert "leverage h = 1" in repr(slr.load("anscombe4").fit().test("slope", cov="HC3"))
    for scale in 1e200, 1e-200:
        assert "beyond float64" in repr(slr.fit(X * scale, Y * scale).anova())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda fit: fit.interval("slope", level=95), "level"),
        (lambda fit: fit.mean_interval(1, level=0), "level"),
        (lambda fit: fit.prediction_interval(1, level=math.nan), "level"),
        (lambda fit: fit.test("b1"), "coefficient"),
        (lambda fit: fit.test("slope", cov="HC4"), "cov"),
        (lambda fit: fit.test("slope", value="0"), "value"),
        (lambda fit: fit.predict([1, None]), "x0 is missing .* position 1"),
        (lambda fit: fit.mean_interval(math.inf), "x0 is infinite"),
        (lambda fit: fit.predict("3"), "x0 .* text"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(slr.fit(X, Y))
