"""The numerical answers of Chapter 4."""

from statistics import NormalDist

from slrlib.exercises import Number

# A score has SD 15. This is how far the lowest tenth of normal scores lie below the mean.
_SHORTFALL = 15 * NormalDist().pdf(NormalDist().inv_cdf(0.1)) / 0.1
_RELIABILITY = 12**2 / 15**2

KEYS = {
    "4.1": Number(
        (35, 2.5, 0.25),
        labels=("intercept", "slope", "share of the variation"),
        mistakes={
            (2.5, 35, 0.25): "Give the intercept first.",
            (35, 2.5, 0.5): "That is $r$. The share of the variation is its square.",
            (5, 5, 0.25): "The slope is $s_y/s_x$ only when $r = 1$.",
            (63.8, 0.1, 0.25): "The slope is in marks per hour, so $s_y$ goes above the bar.",
        },
    ),
    "4.2": Number(
        -0.6,
        labels=("correlation",),
        mistakes={
            0.6: "The correlation has the same sign as the slopes.",
            0.36: "The product of the slopes is $r^2$.",
            -0.36: "The product of the slopes is $r^2$.",
        },
    ),
    "4.5": Number(
        (1 - _RELIABILITY) * _SHORTFALL,
        labels=("mean gain",),
        within=0.6,
        mistakes={
            0: "That is the gain of all the pupils. Keep only those with the lowest first scores.",
            -(1 - _RELIABILITY) * _SHORTFALL: "Subtract the first score from the second.",
        },
    ),
}
