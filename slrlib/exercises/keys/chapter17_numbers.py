"""The numerical answers of Chapter 17."""

from math import atanh, tanh

from slrlib.exercises import Number

KEYS = {
    "17.1": Number(
        (100, 300),
        labels=("plots, at the two ends", "plots, spread evenly"),
        within=1,
        mistakes={
            (50, 300): "Count the plots at both ends.",
            (25, 75): "The noncentrality has the root of $S_{xx}$, over $\\sigma$. Square it all.",
        },
    ),
    "17.2": Number(
        (tanh(atanh(0.5) - 1.96 / 5), tanh(atanh(0.5) + 1.96 / 5)),
        labels=("lower end", "upper end"),
        mistakes={
            (0.1573, 0.9413): "Those are on Fisher's scale. Take tanh of each.",
            (0.108, 0.892): "Transform $r$ before you add and subtract the margin.",
        },
    ),
    "17.5": Number(
        (22.876, 27.642),
        labels=("lower end", "upper end"),
        within=0.06,
        mistakes={(16.87, 33.65): "That is for one car. Use the band for the mean."},
    ),
}
