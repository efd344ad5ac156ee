"""The formulas and proofs of Chapter 7."""

import sympy as sp

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import (
    Sxx,
    X,
    beta0,
    beta1,
    i,
    n,
    sigma,
    total,
)

m = sp.Symbol("m", positive=True)

ORIGIN_BIAS = beta0 * total(X[i]) / total(X[i] ** 2)
GROUPS_EFFICIENCY = 6 * m * (n - m) ** 2 / (n * (n**2 - 1))

UNBIASED = ["sum a_i = 0", "sum a_i X_i = 1"]
DEPARTURES = "d_i = a_i - k_i"
GAUSS_MARKOV = dict.fromkeys(
    [
        "sum d_i = 0",
        "sum d_i X_i = 0",
        "sum k_i d_i = 0",
        "Var(sum a_i Y_i) = Var(b1) + sigma^2 sum d_i^2",
    ],
    "Theorem 7.3",
)

KEYS = {
    "7.2": Formula(
        ORIGIN_BIAS,
        nonzero=[total(X[i] ** 2)],
        mistakes={
            beta1 + ORIGIN_BIAS: r"That is the expectation. The bias is that minus $\beta_1$.",
            sp.Integer(0): r"That holds if $\beta_0 = 0$. Do the weights sum to zero?",
        },
    ),
    "7.3": Proof(
        "Cov(sum a_i Y_i, b1)",
        "Var(b1)",
        assume=["uncorrelated", "constant variance"],
        given=UNBIASED,
        names=[DEPARTURES],
        chapter=7,
        using=GAUSS_MARKOV,
    ),
    "7.5": Formula(
        GROUPS_EFFICIENCY,
        nonzero=[n - m],
        without=[Sxx],
        mistakes={
            2 * GROUPS_EFFICIENCY: "There are $2m$ weights that are not zero: $m$ at each end.",
            1 / GROUPS_EFFICIENCY: "Efficiency has the variance of least squares above the bar.",
        },
    ),
    "7.6": Formula(
        beta1**2 / (beta1**2 + sigma**2 / Sxx),
        nonzero=[beta1, beta1**2 + sigma**2 / Sxx],
        mistakes={
            sp.Integer(1): "That has the least bias. Add the variance to the squared bias.",
            sp.Integer(0): "That has the least variance. Add the squared bias to the variance.",
        },
    ),
    "7.7": Proof(
        "E[(sum a_i Y_i - beta1)^2]",
        "sigma^2 sum a_i^2",
        assume=["mean zero", "uncorrelated", "constant variance"],
        given=UNBIASED,
        names=[DEPARTURES],
        chapter=7,
        using=GAUSS_MARKOV
        | {"E[sum a_i Y_i] = beta1": "Lemma 7.2", "Cov(sum a_i Y_i, b1) = Var(b1)": "Exercise 7.3"},
    ),
}
