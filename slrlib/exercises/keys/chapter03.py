"""The formulas and proofs of Chapter 3."""

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import X, Xbar, Y, Ybar, b1, i, total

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
    "3.4": Proof("sum Y_i e_i", "SSE", chapter=3),
    "3.5": Proof("sum_i sum_j (X_i - X_j)(Y_i - Y_j)", "2 n Sxy", chapter=3),
    "3.7": Proof("1/n sum Yhat_i", "Ybar", chapter=3),
    "3.8": Proof("SSE", "sum Y_i^2 - b0 sum Y_i - b1 sum X_i Y_i", chapter=3),
}
