"""The formulas and proofs of Chapter 13."""

import sympy as sp

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import Sxx, b1, e, h, j, k, n, sigma

rho = sp.Symbol("rho", real=True)

KEYS = {
    "13.3": Formula(
        (1 - rho) * sigma**2 / Sxx,
        mistakes={
            sigma**2 / Sxx: r"The terms with $i \ne j$ do not sum to zero.",
            (1 + (n - 1) * rho) * sigma**2 / Sxx: "That factor suits equal weights. "
            "The $k_i$ sum to zero.",
        },
    ),
    "13.6": Formula(
        k[j] * e[j] / (1 - h[j, j]),
        nonzero=[1 - h[j, j]],
        without=[b1],
        mistakes={
            k[j] * e[j]: "The other points miss $Y_j$ by more than $e_j$.",
            -k[j] * e[j] / (1 - h[j, j]): "Subtract the slope without point $j$ from $b_1$.",
        },
    ),
    "13.8": Proof("Cov(Ybar, b1)", "1/n sum k_i Var(eps_i)", assume=["uncorrelated"], chapter=13),
}
