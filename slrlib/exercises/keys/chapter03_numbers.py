"""The numerical answers of Chapter 3."""

from slrlib.exercises import Number

KEYS = {
    "3.1": Number(
        (6 / 7, 15 / 14),
        labels=("intercept", "slope"),
        mistakes={
            (15 / 14, 6 / 7): "Give the intercept first.",
            (3 - 2 * 39 / 30, 39 / 30): "Subtract the means before you multiply and square.",
            (3 - 2 * 15 / 18, 15 / 18): "Divide by $S_{xx}$, not by $S_{yy}$.",
        },
    ),
    "3.2": Number(
        (-2, 1),
        labels=("fourth residual", "fifth residual"),
        mistakes={(-0.5, -0.5): r"These sum to zero with the rest, but so must $X_i e_i$."},
    ),
    "3.6": Number(
        0.6,
        labels=("slope",),
        mistakes={0: "The raw sums have lost their digits: centre the data first."},
    ),
}
