"""The numerical answers of Chapter 11."""

from math import exp, factorial, sqrt
from statistics import NormalDist, fmean

from slrlib.exercises import Number

T_8, T_10, T_11 = 2.306, 2.228, 2.201  # from the table, with 2.5% in each tail
VARIANCES = 12_885 / 247.6, 12_885 / 168.1


def _significant_slopes(slope: float) -> tuple[float, float]:
    """For X = 1, …, 10 and σ = 1: the chance that the t test rejects, and b1's mean if it does."""
    b1 = NormalDist(slope, 1 / sqrt(82.5))
    estimates = [b1.inv_cdf((m + 0.5) / 2000) for m in range(2000)]
    # SSE is independent of b1, and the test rejects when SSE is small enough.
    rejects = [_chi_squared_8_below(8 * (b / b1.stdev / T_8) ** 2) for b in estimates]
    return fmean(rejects), fmean(estimates, rejects)


def _chi_squared_8_below(x: float) -> float:
    return 1 - exp(-x / 2) * sum((x / 2) ** m / factorial(m) for m in range(4))


POWER, REPORTED = _significant_slopes(0.15)

KEYS = {
    "11.1": Number(
        (1.8 - 0.85 * T_10, 1.8 + 0.85 * T_10),
        labels=("lower end", "upper end"),
        within=0.006,
        mistakes={
            (1.8 - 0.85 * multiplier, 1.8 + 0.85 * multiplier): hint
            for multiplier, hint in [
                (1.96, r"The multiplier 1.96 is for a known $\sigma$."),
                (T_11, "There are $n - 2$ degrees of freedom."),
                (1.812, "Leave 2.5% in each tail, not 5%."),
            ]
        },
    ),
    "11.3": Number(
        tuple(map(sqrt, VARIANCES)),
        labels=("lower end", "upper end"),
        mistakes={
            VARIANCES: r"That is the interval for $\sigma^2$.",
            tuple(map(sqrt, VARIANCES[::-1])): "The larger quantile gives the lower end.",
        },
    ),
    "11.6": Number(
        (POWER, REPORTED),
        labels=("power", "average significant slope"),
        within=0.02,
        mistakes={(POWER, 0.15): "Average only the slopes of the samples that reject."},
    ),
    "11.7": Number(
        2 / 24,
        labels=("p-value",),
        within=0.0005,
        mistakes={1 / 24: "The test is two-sided. Which order is as steep downhill?"},
    ),
}
