"""The formulas and proofs of Chapter 1."""

import sympy as sp

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import Sxx, Syy, X, Xbar, beta1, i, n, sigma, total

u = sp.Symbol("u", real=True)

KEYS = {
    "1.4": Proof(total((X[i] - u) ** 2), Sxx + n * (Xbar - u) ** 2, between=2),
    "1.6": Formula(
        beta1**2 * Sxx + (n - 1) * sigma**2,
        without=[Syy],
        mistakes={
            (n - 1) * sigma**2: "The responses have different means, and that adds to the spread.",
            beta1**2 * Sxx + n * sigma**2: r"Deviations are from $\bar Y$, which has an error too.",
            sigma**2 + beta1**2 * Sxx / (n - 1): (
                "That is the mean of the sample variance. The check wants the mean of $S_{yy}$."
            ),
        },
    ),
}
