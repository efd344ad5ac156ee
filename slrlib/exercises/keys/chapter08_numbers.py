"""The numerical answers of Chapter 8."""

from math import sqrt

from slrlib.exercises import Number


def _by_hand(divisor: int) -> tuple[float, float, float]:
    """The estimated variance and both standard errors of Exercise 8.1, where SSE is 27/14."""
    variance = 27 / 14 / divisor
    return variance, sqrt(variance / 14), sqrt(variance * (1 / 4 + 4 / 14))


def _sd_of_s2(excess_kurtosis: float) -> float:
    """The standard deviation of s² for X = 1, …, 10 and independent errors of variance 1."""
    leverages = (1 / 10 + (x - 5.5) ** 2 / 82.5 for x in range(1, 11))
    return sqrt(2 * 8 + excess_kurtosis * sum((1 - h) ** 2 for h in leverages)) / 8


SPREADS = _sd_of_s2(0), _sd_of_s2(-1.2), _sd_of_s2(6)  # normal, uniform, exponential

KEYS = {
    "8.1": Number(
        _by_hand(2),
        labels=("s²", "se(b₁)", "se(b₀)"),
        mistakes={
            _by_hand(4): "Divide SSE by $n - 2$, not by $n$.",
            _by_hand(3): "The line has two coefficients, so divide SSE by $n - 2$.",
        },
    ),
    "8.2": Number(
        0.4,
        labels=("reported standard error",),
        mistakes={
            0.6: "SSE and $S_{xx}$ both double, but the degrees of freedom change too.",
            0.6 / 2**0.5: "Nearly. The degrees of freedom go from 8 to 18, not to 16.",
        },
    ),
    "8.5": Number(
        SPREADS,
        labels=("SD for normal errors", "SD for uniform errors", "SD for skewed errors"),
        within=0.04,
        mistakes={tuple(sd**2 for sd in SPREADS): "Those are variances. Take their square roots."},
    ),
}
