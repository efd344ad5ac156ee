"""The formulas and proofs of Chapter 6."""

import sympy as sp

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import Sxx, X, i, n, sigma, total

L, H = sp.symbols("L H", real=True)

KEYS = {
    "6.3": Formula(
        sigma**2 / total(X[i] ** 2),
        nonzero=[total(X[i] ** 2)],
        mistakes={
            sigma**2 / Sxx: "That is the variance of $b_1$. These weights are not centred.",
            sigma**2 * total(X[i]) / total(X[i] ** 2): "Square each weight before you add.",
        },
    ),
    "6.4": Proof(
        "sum (X_i - M)^2 + (X_0 - M)^2",
        "Sxx + n (X_0 - Xbar)^2/(n + 1)",
        names=["M = (n Xbar + X_0)/(n + 1)"],
        chapter=6,
    ),
    "6.6": Formula(
        4 * sigma**2 / (n * (H - L) ** 2),
        nonzero=[H - L],
        mistakes={
            sigma**2 / (n * (H - L) ** 2): "Each end is only half the interval from the mean.",
            n * (H - L) ** 2 / 4: "That is the largest $S_{xx}$. Now give the variance.",
        },
    ),
    "6.7": Proof(
        "Cov(Y_i, b1)", "sigma^2 k_i", assume=["uncorrelated", "constant variance"], chapter=6
    ),
    "6.8": Proof(
        "Var(Yhat_i)",
        "sigma^2 (1/n + (X_i - Xbar)^2/Sxx)",
        assume=["uncorrelated", "constant variance"],
        chapter=6,
    ),
}
