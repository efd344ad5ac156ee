"""The formulas and proofs of Chapter 1."""

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import Sxx, Syy, beta1, n, sigma

KEYS = {
    "1.4": Proof("sum (X_i - u)^2", "Sxx + n (Xbar - u)^2", chapter=1),
    "1.6": Formula(
        beta1**2 * Sxx + (n - 1) * sigma**2,
        without=[Syy],
        mistakes={
            (n - 1) * sigma**2: "The responses have different means, and that adds to the spread.",
            beta1**2 * Sxx + n * sigma**2: r"Deviations are from $\bar Y$, which has an error too.",
            sigma**2 + beta1**2 * Sxx / (n - 1): (
                "That is the mean of the sample variance. The check wants the mean of $S_{yy}$."
            ),
        },
    ),
    "1.7": Proof("sum (X_i - u)(Y_i - v)", "Sxy + n (Xbar - u)(Ybar - v)", chapter=1),
    "1.8": Proof(
        "Cov(Y_i - Ybar, Ybar)", "0", assume=["uncorrelated", "constant variance"], chapter=1
    ),
}
