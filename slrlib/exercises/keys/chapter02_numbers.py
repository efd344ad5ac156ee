"""The numerical answers of Chapter 2."""

from math import exp, log

from slrlib.exercises import Number

KEYS = {
    "2.1": Number(
        (1, 3, 2),
        labels=("m(0)", "m(1)", "least mean squared error"),
        mistakes={
            (0.5, 1.5, 2): "Divide each row by its total, to get probabilities given $X$.",
            (1, 3, 3): "That is the mean squared error of a guess that ignores $X$.",
            (1, 3, 4): "Weight each conditional variance by the probability of its $X$.",
        },
    ),
    "2.4": Number(
        (-1 / 6, 1, 1 / 180),
        labels=("intercept", "slope", "excess"),
        mistakes={
            (1, -1 / 6, 1 / 180): "Give the intercept first.",
            (-1 / 6, 1, 1 + 1 / 180): "That is the whole mean squared error. Give only the excess.",
        },
    ),
    "2.5": Number(
        (4 * exp(-1), 2 * log(2)),
        labels=("absolute error of the mean", "absolute error of the median"),
        within=0.02,
        mistakes={(2 * log(2), 4 * exp(-1)): "Give the error of the conditional mean first."},
    ),
    "2.6": Number(
        40 * log(4),
        labels=("kilograms of bread",),
        mistakes={
            40: "That is the mean, which is best for squared loss.",
            40 * log(2): "That is the median, which is best when the two costs are equal.",
            40 * log(4 / 3): "Running short is the dearer mistake, so bake more, not less.",
        },
    ),
}
