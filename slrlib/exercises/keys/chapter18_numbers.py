"""The numerical answers of Chapter 18."""

from math import sqrt

from slrlib.exercises import Number

KEYS = {
    "18.1": Number(
        (20, 0.9, 1.4),
        labels=("determinant", "b₀", "b₁"),
        mistakes={
            (20, 18, 28): "Divide by the determinant.",
            (20, 1.4, 0.9): "The column of ones comes first, and so does the intercept.",
            (20, -5.1, 13.9): "In the inverse, the two diagonal entries change places.",
        },
    ),
    "18.2": Number(
        (sqrt(0.1), 0.5),
        labels=("standard error of the slope", "leverage"),
        mistakes={
            (0.1, 0.5): "That is the estimated variance. Take its square root.",
            (sqrt(1.3), 0.5): "The first entry of the diagonal belongs to the intercept.",
            (sqrt(4 / 130), 0.5): "Invert the whole matrix, and not just one entry.",
        },
    ),
    "18.6": Number(
        (0.0999593, 0.0659682),
        labels=("coefficient of the square", "its standard error"),
        mistakes={
            (0.0999593, 0.0652774): "Three coefficients were fitted, so divide by $n - 3$.",
        },
    ),
}
