"""What a skilled user of NumPy, SciPy and statsmodels would write in place of slrlib."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.stattools import durbin_watson

from benchmarks.measure import Call


def linregress(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    result = stats.linregress(x, y)
    return result.slope, result.stderr


def polyfit(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    coefficients, covariance = np.polyfit(x, y, 1, cov=True)
    return coefficients[0], np.sqrt(covariance[0, 0])


def statsmodels(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    result = _ols(x, y)
    return result.params[1], result.bse[1]


# Each returns the slope and its standard error.
FITS = {fit.__name__: fit for fit in (linregress, polyfit, statsmodels)}


def weighted_polyfit(x: np.ndarray, y: np.ndarray, w: np.ndarray) -> object:
    return np.polyfit(x, y, 1, w=np.sqrt(w), cov=True)


def weighted_sums(x: np.ndarray, y: np.ndarray, w: np.ndarray) -> object:
    (sxx, sxy), (_, syy) = np.cov(x, y, aweights=w, ddof=0)
    return sxy / sxx, np.sqrt((syy / sxx - (sxy / sxx) ** 2) / (len(x) - 2))


WEIGHTED_FITS = {
    "polyfit": weighted_polyfit,
    "np.cov": weighted_sums,
    "statsmodels": lambda x, y, w: sm.WLS(y, _design(x), w).fit().bse,
}


def _design(x: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(x)), x])


def _ols(x: np.ndarray, y: np.ndarray, **options: Any) -> Any:
    return sm.OLS(y, _design(x)).fit(**options)


def _lack_of_fit(x: np.ndarray, y: np.ndarray) -> object:
    """Group means by `bincount`: a model with a column for each x would be far slower."""
    levels, group = np.unique(x, return_inverse=True)
    pure = np.square(y - (np.bincount(group, y) / np.bincount(group))[group]).sum()
    top, bottom = len(levels) - 2, len(x) - len(levels)
    return stats.f.sf((_ols(x, y).ssr - pure) / top / (pure / bottom), top, bottom)


def _band(x: np.ndarray, y: np.ndarray) -> object:
    line = _ols(x, y).get_prediction([1, 12])
    return line.predicted_mean + np.sqrt(2 * stats.f.ppf(0.95, 2, len(x) - 2)) * line.se_mean


# For each job: slrlib's call on a fit, and the same from statsmodels. It has no calibration, so
# that is set beside one prediction interval, which is less work; Fisher's interval is SciPy's.
FURTHER: dict[str, tuple[Callable[[Any], object], Callable[..., object]]] = {
    "one-sided test": (
        lambda fit: fit.test(alternative="greater").p,
        lambda x, y: stats.t.sf(_ols(x, y).tvalues[1], len(x) - 2),
    ),
    "HC3": (lambda fit: fit.se(cov="HC3"), lambda x, y: _ols(x, y).HC3_se),
    "HAC": (
        lambda fit: fit.se(cov="HAC", lags=4),
        lambda x, y: _ols(x, y, cov_type="HAC", cov_kwds={"maxlags": 4}).bse,
    ),
    "Working-Hotelling": (lambda fit: fit.mean_interval(12, simultaneous=True), _band),
    "lack of fit": (lambda fit: fit.lack_of_fit().p, _lack_of_fit),
    "Breusch-Pagan": (
        lambda fit: fit.breusch_pagan().p,
        lambda x, y: het_breuschpagan(_ols(x, y).resid, _design(x)),
    ),
    "Durbin-Watson": (lambda fit: fit.durbin_watson, lambda x, y: durbin_watson(_ols(x, y).resid)),
    "calibration": (
        lambda fit: fit.calibrate(7),
        lambda x, y: _ols(x, y).get_prediction([1, 12]).conf_int(obs=True),
    ),
    "correlation interval": (
        lambda fit: fit.correlation_interval(),
        lambda x, y: stats.pearsonr(x, y).confidence_interval(),
    ),
}


def slopes(x: np.ndarray, y: np.ndarray, axis: int = -1) -> np.ndarray:
    """The slope of each row. Centring y is needless, and `vecdot` makes no temporary array."""
    u = x - x.mean(axis=axis, keepdims=True)
    return np.vecdot(u, y) / np.vecdot(u, u)


def at_each_batch(name: str, call: Callable[[int], object], n: int, reps: int) -> dict[str, Call]:
    """One peer for each batch size worth trying, from cache-sized to 2 million points."""
    batches = sorted({min(reps, max(1, 2**power // n)) for power in (13, 15, 17, 21)})
    return {f"{name}, batch {batch:,}": partial(call, batch) for batch in batches}


def scipy_bootstrap(x: np.ndarray, y: np.ndarray, reps: int, method: str, batch: int) -> object:
    return stats.bootstrap(
        (x, y),
        slopes,
        paired=True,
        vectorized=True,
        n_resamples=reps,
        method=method,
        batch=batch,
        rng=1,
    ).confidence_interval


def scipy_permutation_test(x: np.ndarray, y: np.ndarray, reps: int, batch: int) -> object:
    """Only y is shuffled, and the statistic is one product with fixed weights."""
    u = x - x.mean()
    return stats.permutation_test(
        (y,),
        lambda shuffled, axis: shuffled @ u,
        permutation_type="pairings",
        vectorized=True,
        n_resamples=reps,
        batch=batch,
        rng=1,
    ).pvalue


def choice_loop(x: np.ndarray, y: np.ndarray, n: int, reps: int) -> object:
    rng = np.random.default_rng(1)
    rows = np.array([rng.choice(len(x), n, replace=False, shuffle=False) for _ in range(reps)])
    xs, ys = x[rows], y[rows]
    b1 = slopes(xs, ys)
    return ys.mean(axis=1) - b1 * xs.mean(axis=1), b1


def numpy_at_fixed_x(kind: str, x: np.ndarray, y: np.ndarray, reps: int, batch: int) -> object:
    """The residual or wild bootstrap, or a simulation, as one matrix product for each batch."""
    rng, n = np.random.default_rng(1), len(x)
    u = x - x.mean()
    k = u / (u @ u)
    weights = np.column_stack([1 / n - x.mean() * k, k])
    line = y @ weights
    residuals = y - line[0] - line[1] * x
    lines = []
    for start in range(0, reps, batch):
        errors = _draw(kind, rng, (min(batch, reps - start), n))
        if kind == "residual":
            errors = residuals[errors]
        elif kind == "wild":
            errors = (2 * errors - 1) * residuals
        lines.append(line + errors @ weights)
    return np.concatenate(lines)


def _draw(kind: str, rng: np.random.Generator, shape: tuple[int, int]) -> np.ndarray:
    if kind == "simulate":
        return rng.standard_normal(shape)
    return rng.integers(shape[1] if kind == "residual" else 2, size=shape)
