"""The formulas and proofs of Chapter 5."""

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import Sxx, X, Xbar, e, i, j, k, n, total

KEYS = {
    "5.3": Proof(total(k[i] * e[i]), 0, between=2),
    "5.4": Formula(
        Xbar - Sxx / (n * (X[j] - Xbar)),
        nonzero=[X[j] - Xbar],
        mistakes={
            Xbar: r"Moving one response moves $\bar Y$, so the line does not stay put at $\bar X$.",
            Xbar + Sxx / (n * (X[j] - Xbar)): "Check the sign: the pivot is across the mean.",
        },
    ),
}
