"""The numerical answers of Chapter 7."""

from math import acos, pi, sqrt

from slrlib.exercises import Number

# With A = b1 − β1 and D = rival − b1, the rival is closer when D and 2A + D differ in sign.
# Both are normal, so the chance is an arc cosine of their correlation. Var D / Var A is 28 / 27.
RIVAL_CLOSER = acos(sqrt(28 / (4 * 27 + 28))) / pi

KEYS = {
    "7.1": Number(
        (0, 1 / 4, 8 / 15),
        labels=("a₃", "a₄", "efficiency"),
        mistakes={
            (0, 1 / 4, 15 / 8): "Efficiency has the variance of least squares above the bar.",
            (0, 1 / 4, 800 / 15): "Give the efficiency between 0 and 1, not as a percentage.",
        },
    ),
    "7.4": Number(
        RIVAL_CLOSER,
        labels=("fraction won by the rival",),
        within=0.025,
        mistakes={
            1 - RIVAL_CLOSER: "That is how often least squares is the closer.",
            0.5: r"Compare the distances from $\beta_1$, without their signs.",
        },
    ),
}
