"""Draw sample after sample from a population, and collect their lines."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from slrlib.datasets import Data, check_data
from slrlib.demos import Axis, Choice, Demo, Draws, Frame, Panel, marks
from slrlib.demos.engine.estimates import Run, histogram_panel, spans
from slrlib.demos.engine.wording import equation, number
from slrlib.inputs import check_count
from slrlib.resampling.population import repeated_samples


def sampling_demo(data: Data, *, sizes: Sequence[int] = (10, 30, 100), rng: int = 1) -> Demo:
    """Treat `data` as a population, and show the estimates of `repeated_samples` piling up.

    Of `sizes`, those smaller than the population are offered, starting at the nearest to 30.
    """
    population = check_data(data).fit()
    x, y = population.x, population.y
    sizes = [check_count(n, "sizes", least=2) for n in np.ravel(sizes).tolist()]
    sizes = [n for n in sizes if n < population.n] or [max(2, population.n // 2)]
    runs = {n: Run(partial(repeated_samples, x, y, n=n), rng) for n in sizes}
    span = spans(list(runs.values()))  # one span for every n, so that spreads can be compared
    truth = {"intercept": population.intercept, "slope": population.slope}
    backdrop = [
        marks.points(x, y, color="population", size=16, opacity=0.5, label="Population"),
        marks.line(*truth.values(), color="truth", dashed=True, label="Population's line"),
    ]

    def draw(draws: range, n: int) -> Frame:
        run = runs[n]
        latest = max(0, draws.stop - 1)
        samples = run.first(latest + 1)
        line = samples.intercepts[latest], samples.slopes[latest]
        sample = [
            marks.points(*samples.sample(latest), size=45, label="Latest sample"),
            marks.line(*line, color="sample", label="Its line"),
        ]
        scatter = Panel(
            f"The population of {population.n:,}, and a sample from it",
            Axis(data.x_name, (x.min(), x.max())),
            Axis(data.y_name, (y.min(), y.max())),
            [backdrop, [mark.when(bool(draws)) for mark in sample]],
            description=f"Scatterplot of {data.y_name} against {data.x_name}: the population "
            "and the latest sample, each with its least-squares line.",
            wide=True,
        )
        histograms = [
            histogram_panel(
                name,
                run.values(name, draws),
                span[name],
                of="samples",
                color="sample",
                on_top=[
                    marks.rule(
                        x=value, color="truth", dashed=True, label=f"Population: {number(value)}"
                    )
                ],
            )
            for name, value in truth.items()
        ]
        news = f"The latest sample of {n} gives {equation(*line)}." if draws else "No samples yet."
        status = f"{news} The population's line is {equation(*truth.values())}.{run.caveat()}"
        return Frame([scatter, *histograms], status)

    controls = [
        Draws("draws", "Samples drawn", start=1_000),
        Choice("n", "Sample size, n", sizes, start=min(sizes, key=lambda n: abs(n - 30))),
    ]
    return Demo("Repeated sampling", controls, draw)
