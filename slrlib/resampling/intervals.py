"""Bootstrap confidence intervals: percentile, bootstrap-t, and bias-corrected and accelerated."""

import numpy as np

from slrlib.distributions import NORMAL
from slrlib.regression import Fit
from slrlib.sums import mean_and_sd


def percentile_interval(replicates: np.ndarray, level: float) -> tuple[float, float]:
    """Return the range of the middle `level` of the replicates."""
    return _quantile(replicates, (1 - level) / 2), _quantile(replicates, (1 + level) / 2)


def studentized_interval(
    ts: np.ndarray, level: float, *, estimate: float, se: float
) -> tuple[float, float]:
    """Return the t interval, with the resamples' own t statistics in place of the t table."""
    ts = np.sort(ts[~np.isnan(ts)])
    if not se or len(ts) < 2:
        return (np.nan, np.nan) if se else (estimate, estimate)
    beyond = int((1 - level) / 2 * (len(ts) - 1))  # no interpolation, as a t may be infinite
    return estimate - float(ts[-1 - beyond]) * se, estimate - float(ts[beyond]) * se


def bca_interval(
    replicates: np.ndarray, level: float, *, estimate: float, acceleration: float
) -> tuple[float, float]:
    """Return the percentile interval, with its tails adjusted for bias and skewness."""
    # A replicate equal to the estimate, but for rounding, counts as half below it.
    rounding = max(1e-12 * mean_and_sd(replicates)[1], 8 * np.spacing(abs(estimate)))
    below = np.count_nonzero(replicates < estimate - rounding)
    not_above = np.count_nonzero(replicates <= estimate + rounding)
    count = len(replicates)
    bias = NORMAL.inv_cdf(np.clip((below + not_above) / 2, 0.5, count - 0.5) / count)

    def adjusted(z: float) -> float:
        stretch = 1 - acceleration * (bias + z)
        # Past its pole the formula would jump to the other tail.
        return NORMAL.cdf(bias + (bias + z) / stretch) if stretch > 0 else float(bias + z > 0)

    z = NORMAL.inv_cdf((1 - level) / 2)
    return _quantile(replicates, adjusted(z)), _quantile(replicates, adjusted(-z))


def jackknife_acceleration(fit: Fit, coefficient: str) -> float:
    """Return BCa's acceleration, from the skewness of the leave-one-out estimates.

    Leaving out point i lowers a coefficient by its weight times e_i / (1 − h_i), so there is
    no need to fit n lines.
    """
    weights = fit.slope_weights if coefficient == "slope" else fit.intercept_weights
    drops = weights * fit.left_out_errors
    drops = drops[~np.isnan(drops)]  # nan where the other points have no line
    mean, sd = mean_and_sd(drops)
    if not sd:
        return 0.0
    influence = (drops - mean) / sd
    squares = influence * influence
    return float(squares @ influence / (6 * squares.sum() ** 1.5))


def _quantile(replicates: np.ndarray, share: float) -> float:
    """Like `np.quantile`, which takes several times as long."""
    below, fraction = divmod(share * (len(replicates) - 1), 1)
    upper_part = np.partition(replicates, int(below))[int(below) :]
    lower = upper_part[0]
    return float(lower + fraction * (upper_part[1:].min() - lower) if fraction else lower)
