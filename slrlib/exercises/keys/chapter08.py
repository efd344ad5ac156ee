"""The formulas and proofs of Chapter 8."""

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import (
    n,
    sigma,
)

KEYS = {
    "8.3": Proof(
        "E[SSR]",
        "sigma^2 + beta1^2 Sxx",
        assume=["mean zero", "uncorrelated", "constant variance"],
        chapter=8,
    ),
    "8.4": Formula(
        (n - 1) * sigma**2,
        mistakes={
            (n - 2) * sigma**2: "That is for a line with two fitted coefficients.",
            n * sigma**2: "That is for the errors. The fitted slope absorbs some of them.",
            n - 1: "That is the divisor. The check wants the expectation.",
        },
    ),
    "8.6": Formula(
        n,
        mistakes={n - 2: "That divisor has no bias, but a larger one has less variance."},
    ),
    "8.7": Proof("Cov(e_i, Yhat_i)", "0", assume=["uncorrelated", "constant variance"], chapter=8),
    "8.8": Proof(
        "sum Var(Yhat_i)", "2 sigma^2", assume=["uncorrelated", "constant variance"], chapter=8
    ),
}
