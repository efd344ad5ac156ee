"""The numerical answers of Chapter 13."""

from slrlib.exercises import Number

KEYS = {
    "13.1": Number(
        -1,
        labels=("expected slope",),
        mistakes={
            2: "That is the effect of tutoring alone. Add the bias.",
            -3: "That is the bias. Add the true slope to it.",
            5: "Mind the sign: the tutored students had lower earlier marks.",
        },
    ),
    "13.2": Number(
        (0.0344**0.5, (0.0272 / 0.4**2 + 0.0072 / 0.7**2) ** 0.5),
        labels=("HC0", "HC3"),
        mistakes={
            (0.0344, 0.0272 / 0.4**2 + 0.0072 / 0.7**2): "Those are variances: take square roots.",
            (0.0344**0.5, (0.0272 / 0.4 + 0.0072 / 0.7) ** 0.5): (
                "Your second number is HC2. For HC3, divide by the square of $1 - h_{ii}$."
            ),
        },
    ),
    # The tests recompute these two lines from the data.
    "13.4": Number(
        (-17.579, 3.9324),
        labels=("intercept", "slope"),
        mistakes={(-15.797, 3.7431): "Weight each mean by its count."},
    ),
    "13.5": Number(
        (0.67, 0.94),
        labels=("coverage from 200 points", "coverage from 10 means"),
        within=0.04,
        mistakes={(0.94, 0.67): "Give the coverage from all 200 points first."},
    ),
}
