"""The formulas and proofs of Chapter 15."""

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import UNCORRELATED, Assumption, i, sequence, sigma

w = sequence("w", positive=True)

KEYS = {
    "15.3": Formula(
        "sum(Y_i) / sum(X_i)",
        nonzero=["sum X_i", "X_i", "sum X_i^3"],
        mistakes={
            "sum(X_i Y_i) / sum(X_i^2)": "That is for equal weights.",
            "sum(Y_i / X_i) / n": "That has weights $1/X_i^2$. Here it is the variance, and not "
            "the standard deviation, that is proportional to $X_i$.",
            "sum(X_i^2 Y_i) / sum(X_i^3)": "A weight is the reciprocal of a variance.",
        },
    ),
    "15.4": Proof(
        "sum (Y_i - v X_i)^2",
        "sum(Y_i^2) - v^2 sum(X_i^2)",
        names=["v = sum(X_i Y_i) / sum(X_i^2)"],
        chapter=15,
    ),
    "15.5": Proof(
        "Cov(sum a_i Y_i, sum w_i (p + q X_i) Y_i)",
        "sigma^2 q",
        assume=[UNCORRELATED, Assumption("known weights", variance=sigma**2 / w[i])],
        given=["sum a_i = 0", "sum a_i X_i = 1"],
        names=[w[i], "p", "q"],
        chapter=15,
    ),
    "15.7": Formula(
        "sigma^2 (1/n + Xbar^2 / Sxx)",
        mistakes={
            "sigma^2 / n": r"Remember that $\sum_i X_i^2 = S_{xx} + n\bar X^2$.",
            "sigma^2 / Sxx": "That is the mean squared error of $b_1$. Set the other equal to it, "
            r"and solve for $\beta_0^2$.",
        },
    ),
}
