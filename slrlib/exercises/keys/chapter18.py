"""The formulas and proofs of Chapter 18."""

import sympy as sp

from slrlib.exercises import Formula, Proof

q = sp.Symbol("q", real=True)

KEYS = {
    "18.3": Proof("sum_j k_j h_ji", "k_i", chapter=8),
    "18.4": Proof(
        "sum f_i Y_i", "sum Z_i e_i", names=["Z_i", "f_i = Z_i - sum_j h_ij Z_j"], chapter=8
    ),
    "18.5": Formula(
        1 - q**2,
        nonzero=[1 - q**2],
        mistakes={
            1 / (1 - q**2): "That is $g$ divided by the analyst's slope. Turn it over.",
            sp.Integer(1): "The numerators agree. Do the denominators?",
        },
    ),
}
