"""The formulas and proofs of Chapter 12."""

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import h, i, n, sigma, total

KEYS = {
    "12.3": Formula(
        (n + 2) * sigma**2,
        without=[total(h[i, i]), h[i, i]],
        mistakes={
            (n - 2) * sigma**2: "That is for the responses to which the line was fitted.",
            n * sigma**2: "That would be right for the true line. Ours has errors of its own.",
        },
    ),
    "12.7": Proof(
        "E[(Y_0 - Yhat_0)^2]",
        "sigma^2 (1 + h_00)",
        assume=["mean zero", "uncorrelated", "constant variance"],
        chapter=12,
    ),
}
