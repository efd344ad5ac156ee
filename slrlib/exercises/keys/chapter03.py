"""The formulas and proofs of Chapter 3."""

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import SSE, Sxy, X, Xbar, Y, Ybar, b1, e, i, j, n, total

KEYS = {
    "3.3": Formula(
        total(X[i] * Y[i]) / total(X[i] ** 2),
        nonzero=[total(X[i] ** 2), Xbar],
        mistakes={
            b1: "That is the best slope when the intercept is free. Here it is held at 0.",
            Ybar / Xbar: "That line passes through the means, but without an intercept the best "
            "line need not. Differentiate the loss.",
        },
    ),
    "3.4": Proof(total(Y[i] * e[i]), SSE, between=2),
    "3.5": Proof(total(total((X[i] - X[j]) * (Y[i] - Y[j]), j)), 2 * n * Sxy, between=2),
}
