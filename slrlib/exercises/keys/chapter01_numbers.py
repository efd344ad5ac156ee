"""The numerical answers of Chapter 1."""

from math import erfc, exp, sqrt

from slrlib.exercises import Number


def _difference(sd: float) -> tuple[float, float, float]:
    """A normal difference's mean of 9, its standard deviation, and its chance of being negative."""
    return 9, sd, erfc(9 / sd / sqrt(2)) / 2


KEYS = {
    "1.1": Number(
        (10, 15),
        labels=("Sxx", "Sxy"),
        mistakes={
            (90, 135): "These are the raw sums. They have still to be centred.",
            (74, 111): "The product of the means is subtracted $n$ times, not once.",
            (15, 10): "Give $S_{xx}$ first.",
        },
    ),
    "1.2": Number(
        _difference(8 * sqrt(2)),
        labels=("mean", "standard deviation", "probability"),
        mistakes={
            _difference(8): "Both students have an error, and both errors add to the variance.",
            _difference(16): "Variances add; standard deviations do not.",
            (9, 8 * sqrt(2), 1 - erfc(9 / 16) / 2): "That is the chance that $D$ is positive.",
        },
    ),
    "1.5": Number(
        1 - exp(-1),
        labels=("share below the line",),
        within=0.01,
        mistakes={
            0.5: "Mean zero balances the errors' sizes, not their numbers. Is the shape skewed?",
            exp(-1): "That is the share above the line.",
        },
    ),
}
