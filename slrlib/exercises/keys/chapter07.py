"""The formulas and proofs of Chapter 7."""

import sympy as sp

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import (
    CONSTANT_VARIANCE,
    UNCORRELATED,
    Cov,
    Sxx,
    Var,
    X,
    Y,
    b1,
    beta0,
    beta1,
    i,
    n,
    sequence,
    sigma,
    total,
)

a = sequence("a")
m = sp.Symbol("m", positive=True)

ORIGIN_BIAS = beta0 * total(X[i]) / total(X[i] ** 2)
GROUPS_EFFICIENCY = 6 * m * (n - m) ** 2 / (n * (n**2 - 1))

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
        Cov(total(a[i] * Y[i]), b1),
        Var(b1),
        between=2,
        assume=[UNCORRELATED, CONSTANT_VARIANCE],
        names=["d_i = a_i - k_i"],
        given=[sp.Eq(total(a[i]), 0), sp.Eq(total(a[i] * X[i]), 1)],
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
}
