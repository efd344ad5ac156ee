"""The numerical answers of Chapter 14."""

from math import exp, log, pi
from statistics import linear_regression

from slrlib.exercises import Number

DAYS, LEVELS = [0, 1, 2, 4, 5], [31.0, 30.5, 29.5, 28.5, 27.5]
T_BRAINS, T_SHARES = 0.7517 / 0.02846, (0.7517 - 1) / 0.02846
R2_BRAINS, R2_SHARES = (t**2 / (t**2 + 60) for t in (T_BRAINS, T_SHARES))
KEPT = 1 - 2 / pi  # the share of its variance that a normal variable keeps above its mean

KEYS = {
    "14.1": Number(
        (100 * (1 - exp(-0.2)), log(2) / 0.2),
        labels=("fall in price (%)", "years"),
        mistakes={
            (20, log(2) / 0.2): "Reading the slope as a percentage is only approximate.",
            (20, 2.5): "Each year multiplies the price by the same factor. Find that factor.",
            (100 * exp(-0.2), log(2) / 0.2): "That is the share of the price that is left.",
        },
    ),
    "14.2": Number(
        linear_regression(DAYS, LEVELS).slope,
        labels=("slope",),
        mistakes={
            linear_regression([*DAYS, 3], [*LEVELS, -999]).slope: "Look at the smallest level.",
            linear_regression(
                [0, 31, 59, 120, 151], LEVELS
            ).slope: "The readings were taken daily.",
        },
    ),
    "14.3": Number(
        (T_SHARES, R2_SHARES),
        labels=("t", "R²"),
        mistakes={
            (T_SHARES, R2_BRAINS): "SSE is unchanged, but SST is not.",
            (T_BRAINS, R2_BRAINS): "Those are ours. Use the slope $b_1 - 1$.",
        },
    ),
    # The tests recompute the next two from the data.
    "14.4": Number(
        (6.3505, 5.4388),
        labels=("slope for short eruptions", "slope for long eruptions"),
        mistakes={(10.730, 10.730): "That is the slope of all the eruptions together."},
    ),
    "14.5": Number(
        (1.0874, 2.1173),
        labels=("lower end", "upper end"),
        mistakes={
            (1.3218, 1.8830): "That is the classical interval.",
            (3.0728, 4.7920): "Take logs of both variables first.",
        },
    ),
    "14.6": Number(
        (1, 2 * KEPT / (1 + KEPT)),
        labels=("slope when X > 0", "slope when Y > 0"),
        within=0.04,
        mistakes={(1, 1): "In the second case keep the points with $Y > 0$, whatever their $X$."},
    ),
}
