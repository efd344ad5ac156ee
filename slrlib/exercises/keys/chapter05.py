"""The formulas and proofs of Chapter 5."""

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import Sxx, X, Xbar, j, n

KEYS = {
    "5.3": Proof("sum k_i e_i", "0", chapter=5),
    "5.4": Formula(
        Xbar - Sxx / (n * (X[j] - Xbar)),
        nonzero=[X[j] - Xbar],
        mistakes={
            Xbar: r"Moving one response moves $\bar Y$, so the line does not stay put at $\bar X$.",
            Xbar + Sxx / (n * (X[j] - Xbar)): "Check the sign: the pivot is across the mean.",
        },
    ),
    "5.7": Proof("sum c_i k_i", "-Xbar/Sxx", chapter=5),
    "5.8": Proof("E[e_i]", "0", assume=["mean zero"], chapter=5),
}
