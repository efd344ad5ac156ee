"""Bend the true mean away from a line, and see how often two tests notice."""

from bisect import bisect_left
from functools import cache

import numpy as np

from slrlib.demos import Axis, Choice, Demo, Frame, Panel, Redraw, Slider, marks, portable
from slrlib.distributions import f_tail
from slrlib.regression import fit

LEVELS = np.arange(1.0, 9.0)
BENDS = (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1)  # root mean square gap from the line; σ is 1
REPS = 10_000
TESTS = {"Lack of fit": (len(LEVELS), "fit"), "Squared term": (3, "second")}  # coefficients, colour


@portable
def bending_demo() -> Demo:
    """Show one sample from a bent mean, and the power of two F tests of the line."""

    @cache
    def power(degree: int, replicates: int) -> dict[str, np.ndarray]:
        x = np.repeat(LEVELS, replicates)
        errors = np.random.default_rng(16).normal(size=(REPS, len(x)))
        samples = [_mean(x, degree, bend) + errors for bend in BENDS]
        return {
            name: np.array([_share_rejected(x, y, coefficients) for y in samples])
            for name, (coefficients, _) in TESTS.items()
        }

    def draw(bend: float, degree: int, replicates: int, seed: int) -> Frame:
        x = np.repeat(LEVELS, replicates)
        y = _mean(x, degree, bend) + np.random.default_rng(seed).normal(size=len(x))
        line, curves = fit(x, y), power(degree, replicates)
        p = line.lack_of_fit().p
        sample = Panel(
            f"One sample of {len(x)} points",
            Axis("X"),
            Axis("Y", (-2, 10)),
            [
                marks.points(x, y),
                marks.curve(x, _mean(x, degree, bend), color="truth", label="True mean"),
                marks.line(line.intercept, line.slope, label="Fitted line"),
            ],
            description="Replicates at eight values of X, their true mean and the fitted line.",
            readout=f"Lack of fit: {'p < 0.001' if p < 0.001 else f'p = {p:.3f}'}",
            main=True,
        )
        general, aimed = (shares[BENDS.index(bend)] for shares in curves.values())
        status = (
            f"This sample {'fails' if p < 0.05 else 'passes'} the lack-of-fit test at the 5% "
            f"level. Of {REPS:,} samples, that test rejects the line in {general:.0%}, "
            f"and the test of a squared term in {aimed:.0%}."
        )
        return Frame([sample, _power_panel(curves, bend)], status)

    controls = [
        Slider("bend", "Bend, in units of σ", BENDS, start=0.5),
        Choice("degree", "Shape", {"Bow": 2, "S": 3}),
        Slider("replicates", "Replicates at each X", [2, 3, 6, 12], start=3),
        Redraw("seed", "New sample", count=4),
    ]
    return Demo("How large a bend will a test notice?", controls, draw)


def _polynomials(x: np.ndarray) -> np.ndarray:
    """Perpendicular columns of length 1. The first p of them make any polynomial of p terms."""
    q, r = np.linalg.qr(np.vander(x - x.mean(), len(LEVELS), increasing=True))
    return q * np.sign(np.diag(r))


def _mean(x: np.ndarray, degree: int, bend: float) -> np.ndarray:
    """A line, plus a curve that no line can absorb."""
    return 2 + 0.5 * x - bend * len(x) ** 0.5 * _polynomials(x)[:, degree]


def _share_rejected(x: np.ndarray, y: np.ndarray, coefficients: int) -> float:
    """Test the line against a polynomial, in each row of y. With 8 terms it meets every mean."""
    explained = (y @ _polynomials(x)[:, :coefficients]) ** 2
    drop, full_sse = explained[:, 2:].sum(axis=1), (y**2).sum(axis=1) - explained.sum(axis=1)
    extra, df = coefficients - 2, len(x) - coefficients
    return float(np.mean((drop / extra) / (full_sse / df) > _five_percent_point(extra, df)))


@cache
def _five_percent_point(top_df: int, bottom_df: int) -> float:
    grid = np.arange(0, 10, 0.001)
    return float(grid[bisect_left(grid, True, key=lambda f: f_tail(f, top_df, bottom_df) < 0.05)])


def _power_panel(curves: dict[str, np.ndarray], bend: float) -> Panel:
    shown = [marks.rule(y=5, color="population", dashed=True, width=1, label="5%")]
    for name, (_, color) in TESTS.items():
        percent = 100 * curves[name]
        shown += [
            marks.curve(BENDS, percent, color=color, label=name, dashed=color == "second"),
            marks.points(bend, percent[BENDS.index(bend)], color=color, size=90, opacity=1),
        ]
    return Panel(
        "The power of two tests",
        Axis("Bend, in units of σ"),
        Axis("Samples rejected (%)", (0, 100)),
        shown,
        description="The share of samples in which each test rejects the line, against the bend.",
        readout="The dots mark the chosen bend",
        main=True,
    )
