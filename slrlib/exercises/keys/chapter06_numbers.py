"""The numerical answers of Chapter 6."""

from slrlib.exercises import Number

KEYS = {
    "6.1": Number(
        (25 / 7, 2 / 7, -6 / 7),
        labels=("Var(b₀)", "Var(b₁)", "Cov(b₀, b₁)"),
        mistakes={
            (25 / 14, 1 / 7, -3 / 7): r"The formulas take $\sigma^2$, not $\sigma$.",
            (25 / 7, 2 / 7, 6 / 7): r"The covariance has the opposite sign to $\bar X$.",
            (2 / 7, 25 / 7, -6 / 7): "Give the intercept's variance first.",
        },
    ),
    "6.2": Number(
        160,
        labels=("number of plots",),
        mistakes={
            16: "That is the number of copies of the design. Each has ten plots.",
            40: "The standard deviation falls as the square root of the number of copies.",
            240: "Stretching the design by 1.5 multiplies $S_{xx}$ by $1.5^2$.",
            360: "That is right for the old doses. The new ones are further apart.",
        },
    ),
    # Sxx is chi-squared with 9 degrees of freedom, and the mean of its reciprocal is 1 / 7.
    "6.5": Number(
        1 / 7,
        labels=("variance of the slopes",),
        within=0.008,
        mistakes={
            1 / 9: r"That is $\sigma^2$ over the mean of $S_{xx}$. Draw new $X_i$ for each sample.",
            7**-0.5: "That is the standard deviation. Give the variance.",
        },
    ),
}
