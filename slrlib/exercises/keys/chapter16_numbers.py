"""The numerical answers of Chapter 16."""

from slrlib.exercises import Number

KEYS = {
    "16.1": Number(
        (6, 27, 13.5),
        labels=("SSPE", "SSLF", "F"),
        mistakes={
            (6, 13.5, 6.75): "Each group's gap counts once for each of its points.",
            (6, 27, 4.5): "Divide each sum of squares by its degrees of freedom.",
        },
    ),
    "16.2": Number(
        (0.16, 0.00025),
        labels=("Bonferroni p-value", "single p-value needed"),
        mistakes={(0.0008, 0.05): "That would be right for a point chosen in advance."},
    ),
    "16.4": Number(
        2.296,
        labels=("F",),
        mistakes={
            2.236: "Divide by the mean square of the parabola, not that of the line.",
            2.345: "The parabola has three coefficients, and so 47 degrees of freedom.",
        },
    ),
    "16.7": Number(
        0.91,
        labels=("ratio of the variances",),
        within=0.035,
        mistakes={1.1: "Put the variance of least squares above the bar."},
    ),
}
