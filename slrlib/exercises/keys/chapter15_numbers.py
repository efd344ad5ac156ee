"""The numerical answers of Chapter 15."""

from math import sqrt

from slrlib.exercises import Number

KEYS = {
    "15.1": Number(
        (2, 2, sqrt(2)),
        labels=("intercept", "slope", "standard error"),
        mistakes={
            (2, 2, 1): "The divisor is $n - 2$. It counts the points, and not their weights.",
            (2, 2, sqrt(11 / 6)): "Weight the squared residuals too.",
            (2, 2, 2): "That is the estimated variance. Take its square root.",
        },
    ),
    "15.2": Number(
        (0.12, 2.5),
        labels=("fixed-effect standard error", "weighted SSE"),
        mistakes={
            (0.03, 2.5): "The printed standard error already has the factor $s_w$. Take it out.",
            (0.24, 2.5): "A standard error has the factor $s_w$, not $s_w^2$.",
            (0.12, 5): "Square $s_w$ before you multiply by the degrees of freedom.",
            (0.12, 3): "There are $n - 2$ degrees of freedom.",
        },
    ),
    "15.6": Number(
        0.392,  # from 200,000 samples
        labels=("coverage",),
        within=0.05,
        mistakes={0.95: "That is what the interval promises. Use the second fit's interval."},
    ),
}
