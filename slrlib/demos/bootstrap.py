"""Resample one sample, and compare the result with drawing fresh samples."""

from functools import partial

import numpy as np

from slrlib.datasets import Data, check_data
from slrlib.demos import Axis, Demo, Draws, Frame, Panel, Toggle, marks
from slrlib.demos.engine.estimates import BINS, Run, histogram_panel, spans
from slrlib.demos.engine.wording import equation, number
from slrlib.regression import fit
from slrlib.resampling.bootstrapping import bootstrap
from slrlib.resampling.population import repeated_samples

FRESH = range(20_000)  # the samples from the population that make the overlay


def _side_by_side(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return x with coinciding points moved a little apart, so that none hides another."""
    _, place, counts = np.unique([x, y], axis=1, return_inverse=True, return_counts=True)
    shifts = np.zeros(len(x))
    for shared in np.flatnonzero(counts > 1):
        reach = min(0.011 * (counts[shared] - 1), 0.022)  # as a share of the range of x
        shifts[place == shared] = np.linspace(-reach, reach, counts[shared])
    return x + shifts * np.ptp(x)


def bootstrap_demo(data: Data, *, sample: Data | None = None, n: int = 30, rng: int = 1) -> Demo:
    """Treat `data` as a population, and show the pairs bootstrap of one sample from it.

    Unless you give the `sample`, it is the first of `repeated_samples(n=n, rng=rng)`. A
    population of n or fewer gives a sample of half its size.
    """
    population = check_data(data).fit()
    if sample is not None:
        n = len(check_data(sample, "sample").x)
    elif n >= population.n:
        n = max(2, population.n // 2)
    fresh = Run(partial(repeated_samples, population.x, population.y, n=n), rng)
    own = fit(*fresh.first(1).sample(0)) if sample is None else sample.fit()
    run = Run(partial(bootstrap, own.x, own.y), rng)
    # A larger sample's points are merged on a grid instead.
    x, y = _side_by_side(own.x, own.y) if n <= marks.MAX_POINTS else own.x, own.y
    moved = "" if np.array_equal(x, own.x) else " (equal points side by side)"
    span = spans([run, fresh])
    own_line = own.intercept, own.slope

    def scatter(times: np.ndarray, line: marks.Mark) -> Panel:
        never, once, more = times == 0, times == 1, times > 1
        return Panel(
            f"The sample of {n:,}, and a resample of it{moved}",
            Axis(data.x_name, (x.min(), x.max())),
            Axis(data.y_name, (y.min(), y.max())),
            [
                marks.points(
                    x[never], y[never], color="population", hollow=True, label="Not drawn"
                ),
                marks.points(x[once], y[once], size=50, label="Drawn once"),
                marks.points(
                    x[more],
                    y[more],
                    color="fit",
                    symbol="diamond",
                    size=60 * times[more],
                    label="Drawn repeatedly",
                ),
                marks.line(*own_line, color="sample", label="Sample's line"),
                line,
            ],
            description=f"Scatterplot of {data.y_name} against {data.x_name}: the sample and its "
            "line, and the latest resample and its line.",
            wide=True,
        )

    def histogram(name: str, draws: range, overlay: bool) -> Panel:
        estimate, truth = getattr(own, name), getattr(population, name)
        # The mean of the estimates settles on the sample's value, and must show through it.
        reach = (span[name][1] - span[name][0]) / 70
        rules = [
            marks.strip(
                estimate - reach,
                estimate + reach,
                color="sample",
                opacity=0.5,
                label=f"Sample: {number(estimate)}",
            ),
            marks.rule(x=truth, color="truth", dashed=True, label=f"Population: {number(truth)}"),
        ]
        outline = marks.histogram(
            fresh.values(name, FRESH) if overlay else [],
            span[name],
            bins=BINS,
            color="ink",
            label="Fresh samples",
            opacity=0.8,
            outline=True,
            weight=len(draws) / len(FRESH),
            running=True,
        )
        on_top = [*rules, *(mark.when(overlay) for mark in outline)]
        values = run.values(name, draws)
        return histogram_panel(name, values, span[name], of="resamples", color="fit", on_top=on_top)

    def draw(draws: range, overlay: bool) -> Frame:
        latest = max(0, draws.stop - 1)
        boot = run.first(latest + 1)
        line = boot.intercepts[latest], boot.slopes[latest]
        times = np.bincount(boot.rows(latest), minlength=n) * bool(draws)
        panels = [
            scatter(times, marks.line(*line, label="Resample's line").when(bool(draws))),
            *(histogram(name, draws, overlay) for name in span),
        ]
        news = (
            f"The latest resample leaves out {np.sum(times == 0):,} of the {n:,} points, "
            f"repeats {np.sum(times > 1):,}, and gives {equation(*line)}."
            if draws
            else "No resamples yet."
        )
        return Frame(panels, f"{news} The sample's line is {equation(*own_line)}.{run.caveat()}")

    controls = [
        Draws("draws", "Resamples drawn", start=1_000),
        Toggle("overlay", "Compare with fresh samples"),
    ]
    return Demo("The pairs bootstrap", controls, draw)
