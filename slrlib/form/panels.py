"""The pictures of an analysis: the fit, and three diagnostics."""

import numpy as np
from numpy.typing import ArrayLike

from slrlib.demos.engine import marks
from slrlib.demos.engine.frames import Axis, Panel
from slrlib.display.axes import drawable
from slrlib.distributions import NORMAL
from slrlib.form.analysis import Analysis
from slrlib.form.checks import notable
from slrlib.regression import Fit


def panels(analysis: Analysis) -> list[Panel]:
    fit, shown = analysis.fit, drawable(analysis.fit)
    named = notable(analysis)[:3]

    def panel(title: str, x: Axis, y: Axis, *drawn: marks.Mark) -> Panel:
        description = f"Scatterplot of {y.label} against {x.label}."
        return Panel(title, x, y, drawn, description=description, height=220)

    def rows(x: np.ndarray, y: np.ndarray, named: list[int]) -> list[marks.Mark]:
        """Name the points on the side that has room."""
        places = np.array(_apart(x, y, named), int)
        is_left = x[places] < x.min() + 0.7 * np.ptp(x)
        return [
            marks.text(x[at], y[at], [f"row {row}" for row in fit.rows[at]], align=align)
            for at, align in ((places[is_left], "left"), (places[~is_left], "right"))
        ]

    return [
        panel(
            "The data and the line",
            Axis(shown.x_name),
            Axis(shown.y_name),
            _band(analysis, shown),
            _dots(shown.x, shown.y),
            marks.line(shown.intercept, shown.slope, label="Least squares"),
        ),
        panel(
            "Is it straight, with even spread?",
            Axis(shown.x_name),
            Axis("Weighted residual" if analysis.weighted else "Residual"),
            marks.rule(y=0, color="population", width=1),
            _dots(shown.x, fit.weighted_residuals),
            *rows(shown.x, fit.weighted_residuals, named),
        ),
        panel(
            "Are the errors normal?",
            Axis("Normal quantile"),
            Axis("Studentized residual"),
            marks.line(0, 1, color="population", width=1),
            _quantiles(fit.studentized_residuals),
        ),
        panel(
            "Is any point influential?",
            Axis("Leverage", [0]),
            Axis("Cook's distance", (0, 1)),  # so that small distances look small
            _dots(fit.leverage, fit.cooks_distance),
            *rows(fit.leverage, fit.cooks_distance, named[:1]),
            marks.rule(x=1, color="fit", dashed=True, label="A point with leverage 1").when(
                fit.rests_on_one_point
            ),
        ),
    ]


def _dots(x: ArrayLike, y: ArrayLike, label: str = "Data") -> marks.Mark:
    return marks.points(x, y, size=26, opacity=0.7, label=label)


def _quantiles(values: np.ndarray) -> marks.Mark:
    """Make a Q-Q plot. In a large one the middle is a solid line, so a few points will do there."""
    ordered, n = np.sort(values), int(np.sum(~np.isnan(values)))  # the undefined come last
    ranks, label = np.arange(len(values)), "Data"
    if n > marks.MAX_POINTS:
        from_end = np.geomspace(1, n / 2, 200).round().astype(int)
        ranks, label = np.union1d(from_end - 1, n - from_end), "Data (thinned, but for the ends)"
    quantiles = [NORMAL.inv_cdf((rank + 0.5) / n) if rank < n else np.nan for rank in ranks]
    return _dots(quantiles, ordered[ranks], label)


def _band(analysis: Analysis, shown: Fit) -> marks.Mark:
    """The band for a new point needs one variance and no correlation. That for the mean doesn't."""
    grid = np.linspace(shown.x.min(), shown.x.max(), 30)
    if analysis.weighted or analysis.serial:
        ends, label = shown.mean_interval(grid, cov=analysis.cov), f"the mean ({analysis.cov})"
    else:
        ends, label = shown.prediction_interval(grid), "a new point"
    return marks.band(grid, *ends, opacity=0.14, label=f"95% for {label}").when(
        bool(analysis.interval)
    )


def _apart(x: np.ndarray, y: np.ndarray, places: list[int]) -> list[int]:
    """Leave out each point whose label would cover an earlier one's."""
    width, height = np.ptp(x) / 5, np.ptp(y) / 12
    kept: list[int] = []
    for at in places:
        if all(abs(x[at] - x[k]) > width or abs(y[at] - y[k]) > height for k in kept):
            kept.append(at)
    return kept
