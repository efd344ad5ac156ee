import numpy as np
import pytest
from scipy import stats

from slrlib.distributions import f_tail, normal_quantiles, t_density, t_multiplier, t_tail


@pytest.mark.parametrize("df", [1, 2, 3, 10, 48, 3000, 10**5, 10**7])
def test_the_t_distribution_agrees_with_scipy(df):
    close = {"rel": 1e-11 if df < 10**5 else 1e-7, "abs": 0}
    for t in -3, 0, 1e-3, 0.5, 1.7, 1.74, 2, 9, 30, np.inf:
        assert t_tail(t, df) == pytest.approx(stats.t.sf(t, df), **close)
        assert t_density(t, df) == pytest.approx(stats.t.pdf(t, df), **close)
    for level in 0.01, 0.5, 0.9, 0.95, 0.999, 1 - 1e-12:
        assert t_multiplier(level, df) == pytest.approx(stats.t.isf((1 - level) / 2, df), **close)


def test_random_f_tails_agree_with_scipy():
    rng = np.random.default_rng(1)
    for top, bottom in (10 ** rng.uniform(0, 6, size=(500, 2))).astype(int).tolist():
        f = np.exp(rng.normal() * 4 * (1 / top + 1 / bottom) ** 0.5)
        assert f_tail(f, top, bottom) == pytest.approx(stats.f.sf(f, top, bottom), rel=1e-8)


def test_what_does_not_exist_is_nan():
    assert np.isnan([t_tail(np.nan, 5), t_tail(1, 0), t_multiplier(0.95, 0)]).all()


def test_normal_quantiles():
    assert normal_quantiles(4) == pytest.approx(stats.norm.ppf([1 / 8, 3 / 8, 5 / 8, 7 / 8]))
