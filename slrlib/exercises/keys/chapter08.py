"""The formulas and proofs of Chapter 8."""

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import (
    CONSTANT_VARIANCE,
    MEAN_ZERO,
    SSR,
    UNCORRELATED,
    E,
    Sxx,
    beta1,
    n,
    sigma,
)

KEYS = {
    "8.3": Proof(
        E(SSR),
        sigma**2 + beta1**2 * Sxx,
        between=2,
        assume=[MEAN_ZERO, UNCORRELATED, CONSTANT_VARIANCE],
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
}
