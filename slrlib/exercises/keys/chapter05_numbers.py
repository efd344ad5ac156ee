"""The numerical answers of Chapter 5."""

from itertools import accumulate, product
from statistics import NormalDist, fmean, linear_regression

from slrlib.exercises import Number


def _capped_mean(mean: float) -> float:
    """The mean of min(Y, 8), for a normal Y with this mean and SD 2."""
    y = NormalDist(mean, 2)
    return mean * y.cdf(8) - y.variance * y.pdf(8) + 8 * (1 - y.cdf(8))


def _lagged_slope(errors: tuple[int, ...]) -> float:
    """The slope of each value on the one before, in the series that these errors drive."""
    series = list(accumulate(errors, lambda last, error: last / 2 + error, initial=0.0))
    return linear_regression(series[:-1], series[1:]).slope


KEYS = {
    "5.1": Number(
        (10, 2.5),
        labels=("intercept", "slope"),
        mistakes={
            (2.5, 10): "Give the intercept first.",
            (-8, 7): "The response goes down by 45, not up.",
            (1, 2.5): "The intercept moves too, by $c_i$ times the change.",
            (12.25, 2.5): "The weight $c_i$ includes the term $1/n$.",
        },
    ),
    "5.2": Number(
        (2, 7 / 12),
        labels=("mean of the slope", "mean of its reciprocal"),
        mistakes={(2, 0.5): "Take the reciprocal of each possible slope first, and then average."},
    ),
    "5.5": Number(
        linear_regression(range(1, 11), [_capped_mean(x) for x in range(1, 11)]).slope,
        labels=("mean slope",),
        within=0.015,
        mistakes={
            1: "That is the mean without the ceiling. Cap the responses before you fit.",
            linear_regression(range(1, 11), [min(x, 8) for x in range(1, 11)]).slope: (
                "Cap each response after adding its error, not before."
            ),
        },
    ),
    "5.6": Number(
        fmean(map(_lagged_slope, product([-1, 1], repeat=10))),
        labels=("mean slope",),
        mistakes={0.5: r"That is $\beta_1$. Build each series from its errors, and fit a line."},
    ),
}
