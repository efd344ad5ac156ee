"""The whole analysis of one data set: the fit, its diagnostics and its intervals."""

from dataclasses import replace

import numpy as np

from slrlib.datasets import DATA_SETS, Data, check_data, load
from slrlib.demos import Axis, Choice, Demo, Frame, Panel, Toggle, marks
from slrlib.demos.engine.wording import equation, number
from slrlib.display.axes import drawable
from slrlib.distributions import normal_quantiles
from slrlib.regression import Fit

LOGS = (Toggle("log_x", "Take the log of x"), Toggle("log_y", "Take the log of y"))


def analysis_demo(data: Data | None = None) -> Demo:
    """Analyse `data`, or a choice of the book's data sets, as measured or in logarithms."""
    title = "From data to a conclusion"
    if data is not None:
        check_data(data)
        return Demo(title, LOGS, lambda **logs: analyse(data, **logs))
    choice = Choice("name", "Data set", list(DATA_SETS), start="mammals")
    return Demo(title, [choice, *LOGS], lambda name, **logs: analyse(load(name), **logs))


def in_logs(data: Data, *, log_x: bool, log_y: bool) -> Data:
    """Take natural logarithms where asked. A column that is not all positive stays as it is."""
    if log_x and _has_log(data.x):
        data = replace(data, x=np.log(data.x), x_name=f"log {data.x_name}")
    if log_y and _has_log(data.y):
        data = replace(data, y=np.log(data.y), y_name=f"log {data.y_name}")
    return data


def analyse(data: Data, *, log_x: bool, log_y: bool) -> Frame:
    """Draw the fit and three diagnostics, and say what a report would need."""
    fit = in_logs(data, log_x=log_x, log_y=log_y).fit()
    sentences = [
        f"No log was taken of {name}, which has values of zero or less."
        for name, values, asked in ((data.x_name, data.x, log_x), (data.y_name, data.y, log_y))
        if asked and not _has_log(values)
    ]
    log_x, log_y = fit.x_name != data.x_name, fit.y_name != data.y_name
    line = equation(fit.intercept, fit.slope).replace("x", " log x" if log_x else "x")
    sentences += [
        f"For {fit.n:,} pairs the line is {'log ' * log_y}{line}, "
        f"with s = {number(fit.sigma, 3)} and R² = {number(fit.r_squared, 3)}.",
        _meaning(fit.slope, log_x=log_x, log_y=log_y),
        f"The slope's 95% interval is {_interval(fit, 'classical')} (classical) "
        f"or {_interval(fit, 'HC3')} (HC3).",
        *fit.test("slope", cov="HC3").notes,
        _influence(fit, data),
    ]
    return Frame(_panels(fit), " ".join(filter(None, sentences)))


def _has_log(values: np.ndarray) -> bool:
    return bool(np.min(values) > 0)


def _meaning(slope: float, *, log_x: bool, log_y: bool) -> str:
    """Read the slope on the scale of the measurements."""
    step, rise = ("twice as large", slope * np.log(2)) if log_x else ("1 higher", slope)
    side = "lower" if rise < 0 else "higher"
    if not log_y:
        change = f"{number(abs(rise), 3)} {side}"
    elif abs(rise) > 10:  # the percentage would be unreadable, or overflow
        change = f"exp({number(rise, 3)}) times as large"
    else:
        change = f"{number(100 * abs(np.expm1(rise)), 3)}% {side}"
    return f"Along the line, y is {change} where x is {step}."


def _interval(fit: Fit, cov: str) -> str:
    low, high = fit.interval("slope", cov=cov)
    return "undefined" if np.isnan(low) else f"{number(low)} to {number(high)}"


def _influence(fit: Fit, data: Data) -> str:
    """Name the most influential point as measured, so that it can be found in the file."""
    distances = fit.cooks_distance
    if np.isnan(distances).any():  # the test's notes say why
        return ""
    at = distances.argmax()
    point = f"x = {number(data.x[at])}, y = {number(data.y[at])}"
    return f"The largest Cook's distance is {number(distances[at], 2)}, at {point}."


def _panels(fit: Fit) -> list[Panel]:
    shown = drawable(fit)
    grid = np.linspace(shown.x.min(), shown.x.max(), 30)
    studentized = fit.studentized_residuals
    ordered = np.sort(studentized)  # any that are undefined come last
    undefined = int(np.isnan(ordered).sum())
    quantiles = np.append(normal_quantiles(fit.n - undefined), [np.nan] * undefined)

    def panel(title: str, x: Axis, y: Axis, *drawn: marks.Mark) -> Panel:
        description = f"Scatterplot of {y.label} against {x.label}."
        return Panel(title, x, y, drawn, description=description, height=220)

    def dots(x: np.ndarray, y: np.ndarray) -> marks.Mark:
        return marks.points(x, y, size=26, opacity=0.7, label="Data")

    return [
        panel(
            "The data and the line",
            Axis(shown.x_name),
            Axis(shown.y_name),
            marks.band(
                grid, *shown.prediction_interval(grid), opacity=0.14, label="95% for a new point"
            ),
            dots(shown.x, shown.y),
            marks.line(shown.intercept, shown.slope, label="Least squares"),
        ),
        panel(
            "Is it straight, with even spread?",
            Axis(shown.x_name),
            Axis("Residual"),
            marks.rule(y=0, color="population", width=1),
            dots(shown.x, fit.residuals),
        ),
        panel(
            "Are the errors normal?",
            Axis("Normal quantile"),
            Axis("Studentized residual"),
            marks.line(0, 1, color="population", width=1),
            dots(quantiles, ordered),
        ),
        panel(
            "Is any point influential?",
            Axis("Leverage", [0]),
            Axis("Cook's distance", (0, 1)),  # so that small distances look small
            dots(fit.leverage, fit.cooks_distance),
            marks.rule(x=1, color="fit", dashed=True, label="A point with leverage 1").when(
                fit.leverage.max() > 1 - 1e-12
            ),
        ),
    ]
