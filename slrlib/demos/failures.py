"""Break one assumption, and see what becomes of the slope and its intervals."""

from functools import cache
from typing import Any

import numpy as np

import slrlib as slr
from slrlib.demos import Axis, Choice, Demo, Frame, Panel, Redraw, Slider, marks, portable
from slrlib.inference import t_interval

INTERCEPT, SLOPE, REPS = 2, 0.5, 2_000
SLOPE_SPAN = (0.0, 1.0)


def design(n: int) -> np.ndarray:
    """Return n values from 0 to 10, crowded to the left: a symmetric design hides some failures."""
    return 10 * np.linspace(0, 1, n) ** 2


def failures(x: np.ndarray) -> dict[str, dict[str, Any]]:
    """Return the options of `simulate` for each failure of one assumption."""
    # Residuals have no slope on x, so the omitted variable's slope on x is exactly 1/4.
    z = x / 4 + slr.fit(x, np.random.default_rng(13).normal(size=len(x))).residuals
    return {
        "Nothing": {},
        "Curvature": {"curvature": 0.08},
        "Omitted variable": {"omitted": 0.5 * z},
        "Error in X": {"x_noise": 1.5},
        "Unequal variances": {"sigma": 0.2 + 0.025 * x**2},
        "Correlated errors": {"correlation": 0.6},
        "Heavy tails": {"errors": "heavy"},
    }


def experiments(x: np.ndarray) -> dict[str, dict[str, Any]]:
    """Return Chapter 13's bench: each failure alone, and two that do more harm together."""
    alone = failures(x)
    return alone | {"Unequal and skewed": alone["Unequal variances"] | {"errors": "skewed"}}


@portable
def failures_demo() -> Demo:
    """Show one sample and its residuals, above the slopes and the coverage of many samples."""

    @cache
    def simulation(failure: str, n: int, reps: int) -> slr.Simulation:
        x = design(n)
        options = experiments(x)[failure]
        return slr.simulate(x, intercept=INTERCEPT, slope=SLOPE, reps=reps, rng=1, **options)

    def draw(failure: str, n: int, sample: int) -> Frame:
        sim = simulation(failure, n, REPS)
        shown = slr.fit(*simulation(failure, n, max(REPS, sample + 1)).sample(sample))
        classical, hc3 = (_coverage(sim, se) for se in (sim.slope_ses, sim.hc3_slope_ses))
        panels = [*_one_sample(shown), _slopes(sim), _bars(classical, hc3)]
        bias = f"{sim.slopes.mean() - SLOPE:z.3f}".replace("-", "−")
        status = (
            f"In {REPS:,} samples of {n}, the slope has bias {bias} and standard deviation "
            f"{sim.slopes.std(ddof=1):.3f}. The classical 95% interval covers the true slope in "
            f"{classical:.1%} of them, and the HC3 interval in {hc3:.1%}."
        )
        return Frame(panels, status)

    controls = [
        Choice("failure", "What is wrong", [*experiments(design(50))], start="Unequal variances"),
        Slider("n", "Sample size", [20, 50, 100, 200, 400], start=50),
        Redraw("sample", "Show another sample", count=4),
    ]
    return Demo("Break one assumption", controls, draw)


def _coverage(sim: slr.Simulation, standard_errors: np.ndarray) -> float:
    low, high = t_interval(sim.slopes, standard_errors, sim.n - 2, 0.95)
    return float(np.mean((low <= SLOPE) & (high >= SLOPE)))


def _one_sample(fit: slr.Fit) -> list[Panel]:
    x_axis = Axis("X", (0, 10))
    scatter = Panel(
        "One sample",
        x_axis,
        Axis("Y", (-2, 14)),
        [
            marks.points(fit.x, fit.y, size=20, opacity=0.7),
            marks.line(INTERCEPT, SLOPE, color="truth", dashed=True, label="Line β₀ + β₁X"),
            marks.line(fit.intercept, fit.slope, label="Fitted line"),
        ],
        description="Scatterplot of one sample, with its fitted line and the model's line.",
        height=190,
    )
    residuals = Panel(
        "Its residuals",
        x_axis,
        Axis("Residual", (-6, 6)),
        [
            marks.rule(y=0, color="population", width=1),
            marks.points(fit.x, fit.residuals, size=20, opacity=0.7),
        ],
        description="The sample's residuals against X, about a level line at zero.",
        height=190,
    )
    return [scatter, residuals]


def _slopes(sim: slr.Simulation) -> Panel:
    return Panel(
        f"The slopes of {REPS:,} samples",
        Axis("Slope", SLOPE_SPAN),
        Axis("Samples"),
        [
            marks.histogram(sim.slopes, SLOPE_SPAN, bins=80),
            marks.rule(x=sim.slopes.mean(), color="fit", label="Mean of the slopes"),
            marks.rule(x=SLOPE, color="truth", dashed=True, label="True slope"),
        ],
        description="Histogram of the fitted slopes, marked with their mean and the true slope.",
        main=True,
        height=190,
    )


def _bars(classical: float, hc3: float) -> Panel:
    return Panel(
        "How often the intervals cover",
        Axis("", (-0.6, 1.6), ticks={0: "Classical", 1: "HC3"}),
        Axis("Coverage (%)", (0, 100)),
        [
            marks.bars([0, 1], [100 * classical, 100 * hc3], thickness=0.55, opacity=0.45),
            marks.text([0, 1], 2, [f"{classical:.1%}", f"{hc3:.1%}"]),
            marks.rule(y=95, dashed=True, width=1.5, label="The promised 95%"),
        ],
        description="Bars for the coverage of the classical and HC3 intervals, against 95%.",
        main=True,
        height=190,
    )
