"""A hundred intervals for the slope, made with the normal multiplier and with Student's."""

import numpy as np

from slrlib.demos import Axis, Demo, Frame, Panel, Redraw, Slider, marks, portable
from slrlib.distributions import NORMAL, t_multiplier, t_tail
from slrlib.resampling.simulation import simulate

SIZES = (3, 4, 5, 7, 10, 20, 50)
SHOWN = 100
BATCHES = 8  # those that a page stores, and that set the axis
TRUE_SLOPE = 0.5


@portable
def intervals_demo() -> Demo:
    """Show the same samples' 95% intervals twice, and mark those that miss the true slope."""

    def draw(n: int, batch: int) -> Frame:
        reps = SHOWN * max(BATCHES, batch + 1)
        sim = simulate(np.linspace(0, 10, n), slope=TRUE_SLOPE, reps=reps, rng=n)
        slopes, ses = sim.slopes.reshape(-1, SHOWN), sim.slope_ses.reshape(-1, SHOWN)
        student = t_multiplier(0.95, n - 2)
        # One axis holds both panels, so that their lengths can be compared.
        reach = np.max((abs(slopes - TRUE_SLOPE) + student * ses)[[*range(BATCHES), batch]])
        axis = Axis("Slope", [TRUE_SLOPE - reach, TRUE_SLOPE + reach])
        panels, sentences = [], []
        for name, multiplier in ("normal", NORMAL.inv_cdf(0.975)), ("t", student):
            margins = multiplier * ses[batch]
            missed = abs(slopes[batch] - TRUE_SLOPE) > margins
            title = f"With the {name} multiplier ({multiplier:.2f})"
            panels.append(_panel(title, axis, slopes[batch], margins, missed))
            long_run = 2 * t_tail(multiplier, n - 2)
            sentences.append(f"{title}, {missed.sum()} of {SHOWN} miss (long run: {long_run:.1%}).")
        return Frame(panels, f"Samples of {n}. {' '.join(sentences)}")

    controls = [
        Slider("n", "Sample size n", SIZES, start=5),
        Redraw("batch", f"Draw {SHOWN} new samples", count=BATCHES),
    ]
    return Demo("How often does a 95% interval miss?", controls, draw)


def _panel(
    title: str, axis: Axis, slopes: np.ndarray, margins: np.ndarray, missed: np.ndarray
) -> Panel:
    """Draw one interval for each sample, and mark each miss, as it may be too short to see."""
    row, low, high = np.arange(1, SHOWN + 1), slopes - margins, slopes + margins
    misses = low[missed], row[missed], high[missed], row[missed]
    return Panel(
        title,
        axis,
        Axis("Sample"),
        [
            marks.segments(low, row, high, row, width=1.2, opacity=0.85, label="Covers"),
            marks.segments(*misses, color="fit", width=2.5),
            marks.points(
                np.where(slopes < TRUE_SLOPE, *np.ravel(axis.span))[missed],
                row[missed],
                color="fit",
                symbol="diamond",
                size=55,
                opacity=1,
                label=f"Misses ({missed.sum()}), marked on the side where they fall",
            ),
            marks.rule(x=TRUE_SLOPE, color="truth", dashed=True, label="True slope"),
        ],
        description=f"A stack of {SHOWN} intervals, of which {missed.sum()} miss the true slope.",
        height=400,
    )
