"""The numerical answers of Chapter 9."""

from math import comb, sqrt

from slrlib.exercises import Number

KEYS = {
    "9.1": Number(
        comb(206, 30) / comb(208, 30),
        labels=("probability (four decimal places)",),
        within=0.0001,
        mistakes={
            0.732: "Right as far as it goes: give four decimal places.",
            (178 / 208) ** 2: "Nearly. Missing one student makes it harder to miss the other.",
            (206 / 208) ** 30: "That draws with replacement. No student can be drawn twice.",
            178 / 208: "That is the chance of missing one given student. Miss both.",
            1 - comb(206, 30) / comb(208, 30): "That is the chance of drawing at least one.",
        },
    ),
    "9.2": Number(
        (0.009 / sqrt(0.95 * 0.05 / 1000), 47_500),
        labels=("distance in standard errors", "number of samples"),
        mistakes={
            (-0.009 / sqrt(0.95 * 0.05 / 1000), 47_500): "Give the distance without its sign.",
            (0.009 / sqrt(0.941 * 0.059 / 1000), 55_519): "If the claim is true, $p$ is 0.95.",
            (0.009 / sqrt(0.95 * 0.05 / 1000), 475): "A tenth of a percentage point is 0.001.",
        },
    ),
    "9.3": Number(
        (8 / 27, 10 / 27),
        labels=("probability of too high", "probability of too low"),
        mistakes={
            (1 / 2, 1 / 2): "Unbiased means right on average, not too high half of the time.",
            (1 / 3, 2 / 3): "When all three errors are equal, the slope is exactly right.",
            (10 / 27, 8 / 27): "Give the chance of a slope that is too high first.",
        },
    ),
    # The means of four million samples; one run of 50,000 has a standard error of 0.013.
    "9.5": Number(
        (2.075, 0.753),
        labels=("mean slope for the masses", "mean slope for their logarithms"),
        within=0.07,
        mistakes={(0.966, 0.752): "Those are the population's slopes. Average the samples'."},
    ),
}
