"""The formulas and proofs of Chapter 10."""

import sympy as sp

from slrlib.exercises import Formula
from slrlib.symbolic import SSE, Sxx, X, e, i, k, n, total

ebar = sp.Symbol("ebar", real=True)

KEYS = {
    "10.4": Formula(
        ebar * total(X[i]) / total(X[i] ** 2),
        nonzero=[total(X[i] ** 2)],
        mistakes={
            sp.Integer(0): r"That needs draws with mean zero. These have mean $\bar e$.",
            ebar: "That is how far each response moves. How far does the slope move?",
        },
    ),
    "10.6": Formula(
        total(k[i] ** 2 * e[i] ** 2),
        mistakes={
            (1 - 1 / n) * total(k[i] ** 2 * e[i] ** 2): "The $W_i$ are correlated: they total $n$.",
            total(k[i] ** 2 * e[i] ** 2) / n: "That is the variance of one draw. There are $n$.",
            SSE / (n * Sxx): "That is the residual bootstrap's. Here $e_i$ stays with $k_i$.",
        },
    ),
}
