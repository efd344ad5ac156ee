"""Divide the same sums of squared residuals by n, n − 1 and n − 2."""

from functools import cache

import numpy as np

from slrlib.demos import Axis, Choice, Demo, Frame, Panel, Slider, Toggle, marks
from slrlib.resampling.simulation import simulate

DIVISORS = {"n": 0, "(n − 1)": 1, "(n − 2)": 2}  # each name, and what it takes from n
REPS = 100_000
SPAN = (0, 3)


def divisors_demo() -> Demo:
    """Show three estimates of σ² = 1, or their square roots, on the same simulated samples."""

    @cache
    def sums_of_squares(n: int, errors: str) -> np.ndarray:
        return simulate(np.arange(1, n + 1), sigma=1, errors=errors, reps=REPS, rng=1).sse

    def draw(n: int, errors: str, roots: bool) -> Frame:
        target = "σ" if roots else "σ²"
        panels, means = [], []
        for divisor, lost in DIVISORS.items():
            name, estimates = f"SSE / {divisor}", sums_of_squares(n, errors) / (n - lost)
            if roots:
                name, estimates = f"√({name})", np.sqrt(estimates)
            panels.append(_histogram(name, estimates, target))
            means.append(f"{estimates.mean():.2f}")
        status = (
            f"The true {target} is 1. Over {REPS:,} samples of {n} points, "
            f"the divisors n, n − 1 and n − 2 give means of {means[0]}, {means[1]} and {means[2]}."
        )
        return Frame(panels, status)

    controls = [
        Slider("n", "Number of points", [3, 4, 5, 7, 10, 20, 40], start=5),
        Choice("errors", "Errors", {"Normal": "normal", "Uniform": "uniform", "Skewed": "skewed"}),
        Toggle("roots", "Take square roots"),
    ]
    return Demo("Three divisors for the error sum of squares", controls, draw)


def _histogram(name: str, estimates: np.ndarray, target: str) -> Panel:
    """One estimator's values, with a rule at their mean and another at the truth."""
    return Panel(
        name,
        Axis(f"Estimate of {target}", SPAN),
        Axis("Density"),
        [
            marks.histogram(estimates, SPAN, bins=60, density=True),
            marks.rule(x=estimates.mean(), color="fit", width=3, label="Mean of the estimates"),
            marks.rule(x=1, color="truth", dashed=True, label=f"True {target}"),
        ],
        description=f"Histogram of {name}, with its mean and the true {target} marked.",
        main=True,
        wide=True,
        height=125,
    )
