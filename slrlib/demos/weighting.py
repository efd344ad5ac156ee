"""Move from equal weights to the right ones and past them, and watch the slope and its interval."""

from functools import cache

import numpy as np

from slrlib.demos import Axis, Choice, Demo, Frame, Panel, Redraw, Slider, marks, portable
from slrlib.distributions import t_multiplier
from slrlib.regression import Fit, fit

INTERCEPT, SLOPE = 2, 0.5
X = np.linspace(0, 10, 20)
POWERS = np.arange(9) / 2
REPS = 10_000


@portable
def weighting_demo() -> Demo:
    """Show a line with weights 1/σ^p, and its slope's true and reported standard deviations."""

    @cache
    def coverage(ratio: int, power: float) -> float:
        sds = _error_sds(ratio)
        return _coverage(_sample(sds, power, seed=0), sds)

    def draw(power: float, ratio: int, seed: int) -> Frame:
        sds = _error_sds(ratio)
        line, plain = _sample(sds, power, seed), _sample(sds, 0, seed)
        true, reported = np.transpose([_slope_sds(_sample(sds, p, 0), sds) for p in POWERS])
        sd, se = _slope_sds(line, sds)
        sample = Panel(
            "One sample",
            Axis("x", X),
            Axis("y", (-2, 13)),
            [
                marks.line(INTERCEPT, SLOPE, color="truth", dashed=True, label="True line"),
                marks.line(plain.intercept, plain.slope, color="second", label="Equal weights"),
                marks.line(line.intercept, line.slope, label="Weighted line"),
                marks.points(X, line.y, size=6 + 800 * line.weights / line.weights.sum()),
            ],
            description="Points that fan out to the right, drawn larger where they weigh more.",
        )
        spread = Panel(
            "The slope's standard deviation",
            Axis("Power, p", (-0.2, 4.2)),
            Axis("Standard deviation", (0, 0.2)),
            [
                marks.rule(x=2, color="population", width=1),
                marks.curve(POWERS, true, color="accent", label="True SD"),
                marks.curve(POWERS, reported, color="ink", dashed=True, label="Reported SD"),
                marks.points(power, sd, color="accent", size=70),
                marks.points(power, se, color="ink", size=70, hollow=True),
            ],
            description="The true standard deviation is least at a power of 2, "
            "where the reported one agrees with it.",
            main=True,
        )
        status = (
            f"The slope's standard deviation is {sd:.3f}, for an efficiency of "
            f"{(true.min() / sd) ** 2:.0%}. The fit reports about {se:.3f}, and its 95% interval "
            f"covers the true slope in {coverage(ratio, power):.0%} of {REPS:,} samples."
        )
        return Frame([sample, spread], status)

    controls = [
        Slider("power", "Power, p", POWERS, start=2),
        Choice("ratio", "Largest σ over smallest", [10, 2]),
        Redraw("seed", "New sample", count=5),
    ]
    return Demo("From equal weights to the right ones, and past them", controls, draw)


def _error_sds(ratio: int) -> np.ndarray:
    return np.linspace(3 / ratio, 3, len(X))


def _sample(sds: np.ndarray, power: float, seed: int) -> Fit:
    errors = np.random.default_rng(seed + 1).normal(0, sds)
    return fit(X, INTERCEPT + SLOPE * X + errors, weights=sds**-power)


def _slope_sds(line: Fit, sds: np.ndarray) -> tuple[float, float]:
    """The slope's standard deviation, and the root of its squared standard error's expectation."""
    expected_sse = np.sum(line.weights * sds**2 * (1 - line.leverage))
    return np.sqrt(line.slope_weights**2 @ sds**2), np.sqrt(expected_sse / line.df / line.sxx)


def _coverage(line: Fit, sds: np.ndarray) -> float:
    """How often the 95% interval of a fit with these weights holds the true slope."""
    errors = np.random.default_rng(1).normal(0, sds, (REPS, len(X)))
    tilt, lift = errors @ line.slope_weights, errors @ line.intercept_weights
    sse = (errors - lift[:, None] - tilt[:, None] * X) ** 2 @ line.weights
    se = np.sqrt(sse / line.df / line.sxx)
    return float(np.mean(abs(tilt) <= t_multiplier(0.95, line.df) * se))
