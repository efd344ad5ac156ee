"""Add data, and watch the band for the mean close while the prediction band stays open."""

from functools import cache

import numpy as np

from slrlib.demos import Axis, Demo, Frame, Panel, Redraw, Slider, marks, portable
from slrlib.distributions import NORMAL
from slrlib.regression import Fit, fit
from slrlib.resampling.simulation import simulate

SIZES = (10, 20, 50, 100, 200, 500, 1000)
SAMPLES = 5  # those that a page stores, and that set the axes
INTERCEPT, SLOPE, SIGMA = 2, 0.5, 1
# Multiples of the golden ratio, modulo 1, spread evenly however early the list is cut off.
DESIGN = 10 * (np.arange(1, SIZES[-1] + 1) * (1 + 5**0.5) / 2 % 1)
GRID = np.linspace(0, 20, 41)
PLACES = (0, 5, 10, 15, 20)
MEAN, NEW = "For the mean", "For a new point"


@portable
def prediction_demo() -> Demo:
    """Show both 95% bands for a growing sample, beside their half-widths at one x."""

    @cache
    def fits(sample: int) -> list[Fit]:
        """The lines of one sample, as it grows."""
        sim = simulate(
            DESIGN, intercept=INTERCEPT, slope=SLOPE, sigma=SIGMA, reps=sample + 1, rng=5
        )
        _, y = sim.sample(sample)
        return [fit(DESIGN[:n], y[:n]) for n in SIZES]

    heights = [line.prediction_interval(GRID) for each in range(SAMPLES) for line in fits(each)]
    y_axis = Axis("y", [np.min(heights), np.max(heights)])
    width_axis = Axis("Half-width", [0, np.ptp(heights, axis=1).max() / 2])
    logs = np.log10(SIZES)
    size_axis = Axis("Sample size n (log scale)", ticks={1: "10", 2: "100", 3: "1,000"})

    @cache
    def half_widths(sample: int, x0: float) -> np.ndarray:
        ends = [[line.mean_interval(x0), line.prediction_interval(x0)] for line in fits(sample)]
        return np.ptp(ends, axis=2).T / 2

    def draw(n: int, x0: float, sample: int) -> Frame:
        at = SIZES.index(n)
        mean, new = half_widths(sample, x0)
        floor = NORMAL.inv_cdf(0.975) * SIGMA
        widths = Panel(
            f"Half-widths at x₀ = {x0:g}",
            size_axis,
            width_axis,
            [
                marks.rule(y=floor, color="truth", dashed=True, width=1.5, label="1.96σ"),
                marks.curve(logs, mean, label=MEAN),
                marks.curve(logs, new, color="second", label=NEW),
                marks.points(logs[at], mean[at], color="fit", size=90),
                marks.points(logs[at], new[at], color="second", size=90, symbol="square"),
            ],
            description="Half-width against sample size. The curve for the mean falls towards "
            "zero, and the curve for a new point levels off near 1.96σ.",
            height=320,
        )
        status = (
            f"With n = {n:,}, the 95% intervals at x₀ = {x0:g} are ± {mean[at]:.2f} for the mean "
            f"and ± {new[at]:.2f} for a new point."
        )
        return Frame([_bands(fits(sample)[at], x0, y_axis), widths], status)

    controls = [
        Slider("n", "Sample size n", SIZES),
        Slider("x0", "Predict at x₀", PLACES, start=5),
        Redraw("sample", "Draw another sample", count=SAMPLES),
    ]
    return Demo("One band closes and the other does not", controls, draw)


def _bands(line: Fit, x0: float, y_axis: Axis) -> Panel:
    """Draw the sample between its two bands."""
    return Panel(
        "The two 95% bands",
        Axis("x"),
        y_axis,
        [
            marks.band(GRID, *line.prediction_interval(GRID), color="second", label=NEW),
            marks.band(GRID, *line.mean_interval(GRID), opacity=0.4, label=MEAN),
            marks.points(line.x, line.y, size=min(40, 2 + 900 / line.n)),
            marks.line(INTERCEPT, SLOPE, color="truth", dashed=True, width=2, label="True line"),
            marks.rule(x=x0, width=1),
        ],
        description=f"Scatterplot of {line.n:,} points with a narrow band for the mean inside "
        "a wide band for a new point. Both flare beyond the data.",
        height=320,
    )
