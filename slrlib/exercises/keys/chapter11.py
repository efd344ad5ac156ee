"""The formulas and proofs of Chapter 11."""

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import Indicator, define, i, n, total

N_A = define("n_A", total(Indicator("G")[i]))
N_B = define("n_B", n - N_A)

KEYS = {
    "11.4": Proof("SSR/s^2", "(n - 2) r^2/(1 - r^2)", nonzero=["SSE", "SST"], chapter=11),
    "11.5": Formula(
        1 / N_A + 1 / N_B,
        nonzero=[N_A, N_B],
        mistakes={
            N_A * N_B / n: "That is $S_{xx}$ itself.",
            4 / n: "That holds only when the groups are of equal size.",
        },
    ),
}
