"""The numerical answers of Chapter 12."""

from math import sqrt

from slrlib.exercises import Number

T_3, T_8, T_206 = 3.182, 2.306, 1.972
S, H_00 = 7.91, 1 / 208 + (21 - 18.75) ** 2 / 750
MARGIN, EIGHT = T_206 * S, sqrt(1 / 8 + H_00)
COVERED = 167  # recomputed from the data in the tests
WHOLE_LINE = 1 - (1 + T_8**2 / 8) ** -4
F_95 = 4 * (0.05 ** (-1 / 4) - 1)


def _half_widths(multiplier: float) -> tuple[float, float]:
    """Those of Exercise 12.1, where s² is 0.8 and h₀₀ is 0.3."""
    return multiplier * sqrt(0.8 * 0.3), multiplier * sqrt(0.8 * 1.3)


KEYS = {
    "12.1": Number(
        _half_widths(T_3),
        labels=("half-width for the mean response", "half-width for a new response"),
        mistakes={
            _half_widths(1): r"Multiply these standard errors by $t_{\text{crit}}$.",
            _half_widths(2 * T_3): "Those are the full widths. Halve them.",
            _half_widths(1.96): r"The multiplier 1.96 is for a known $\sigma$.",
            _half_widths(T_3)[::-1]: "Give the half-width for the mean first.",
        },
    ),
    "12.4": Number(
        MARGIN * EIGHT,
        labels=("half-width (cm)",),
        mistakes={
            MARGIN * sqrt((1 + H_00) / 8): "All eight share the same error in the line.",
            MARGIN * sqrt(1 + H_00): "That is for one student.",
            MARGIN * sqrt(H_00): "That is for the mean of all such students, not of eight.",
            1.96 * S * EIGHT: r"The multiplier 1.96 is for a known $\sigma$.",
        },
    ),
    "12.5": Number(
        COVERED,
        labels=("number of successes",),
        within=0.5,
        mistakes={208 - COVERED: "That is how many fall outside."},
    ),
    "12.6": Number(
        (WHOLE_LINE, sqrt(2 * F_95)),
        labels=("probability", "multiplier"),
        mistakes={(WHOLE_LINE, sqrt(F_95)): "The largest $T^2$ is $2F$, not $F$."},
    ),
}
