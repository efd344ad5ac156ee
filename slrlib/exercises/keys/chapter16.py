"""The formulas and proofs of Chapter 16."""

import sympy as sp

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import n, sigma

rho = sp.Symbol("rho", real=True)

KEYS = {
    "16.3": Proof(
        "sum (e_i - u a_i)^2",
        "SSE - 2 u sum a_i Y_i + u^2 sum a_i^2",
        given=["sum a_i = 0", "sum a_i X_i = 0"],
        names=["u"],
        chapter=16,
    ),
    "16.5": Proof(
        "E[sum k_i e_i^2]",
        "-sigma^2 sum k_i h_ii",
        assume=["mean zero", "uncorrelated", "constant variance"],
        chapter=16,
    ),
    "16.6": Formula(
        2 * (n - 1) * (1 - rho) * sigma**2,
        mistakes={
            2 * n * (1 - rho) * sigma**2: "Count the steps: the sum starts at $i = 2$.",
            2 * (n - 1) * (1 + rho) * sigma**2: "In a difference, the covariance is subtracted.",
            (n - 1) * (2 - rho) * sigma**2: "The covariance appears twice in the square.",
        },
    ),
}
