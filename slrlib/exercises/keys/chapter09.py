"""The formulas and proofs of Chapter 9."""

import sympy as sp

from slrlib.exercises import Formula
from slrlib.symbolic import n, sigma

N, Pxy = sp.Symbol("N", positive=True), sp.Symbol("P_xy", real=True)

KEYS = {
    "9.4": Formula(
        sigma**2 / n * (N - n) / (N - 1),
        nonzero=[N - 1],
        mistakes={
            -(sigma**2) / (N - 1): r"That is the covariance. Go on to the variance of $\bar Y$.",
            sigma**2 / n: "That is for independent draws. It should be zero when $n = N$.",
            sigma**2 / n * (N - n) / N: r"Nearly. With $n = 1$ it should be $\sigma^2$.",
        },
    ),
    "9.6": Formula(
        (n - 1) / (N - 1) * Pxy,
        nonzero=[N - 1],
        mistakes={n / N * Pxy: "A sample is centred on its own means: at $n = 1$ the sum is zero."},
    ),
}
