"""The formulas and proofs of Chapter 4."""

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import SSE, Sxx, Sxy, Syy, b1, r

KEYS = {
    "4.3": Proof("sum (Y_i - Ybar)(Yhat_i - Ybar)", "SSR", nonzero=["Syy"], chapter=4),
    "4.4": Formula(
        b1 - 1,
        mistakes={
            b1: "The response is now $Y_i - X_i$, not $Y_i$.",
            Sxy / Sxx + 1: "The change is $Y_i - X_i$: check the sign.",
        },
    ),
    "4.6": Formula(
        2 / (1 + r),
        nonzero=[Syy, SSE, 1 + r, 1 - r],
        mistakes={
            2 * (1 - r): r"That is the loss over SST. Divide by SSE instead.",
            (1 + r) / 2: "That is upside down: no line has a smaller loss than SSE.",
        },
    ),
    "4.7": Proof("sum (X_i - Xbar)(Yhat_i - Ybar)", "Sxy", chapter=4),
}
