"""The checks of an analysis: other intervals, tests of the model, and the rows worth a look."""

import numpy as np

from slrlib.demos.engine.wording import number
from slrlib.diagnostics import influential
from slrlib.display.tables import Table
from slrlib.form.analysis import Analysis
from slrlib.form.conclusions import span

_NEEDS = {
    "HAC": "a long series, in which the correlation dies away",
    "HC3": "independent errors, and a few dozen points of which no handful decides the slope",
    "classical": "uncorrelated errors of {variance}, which are normal or many",
}


def other_intervals(analysis: Analysis) -> list[str]:
    """Give the slope's interval by the methods that the headline does not use."""
    if not analysis.interval:
        return []
    variance = "variance σ²/w" if analysis.weighted else "one variance"
    return [
        f"For comparison, the slope's {cov} interval is {span(analysis.fit.interval(cov=cov))}. "
        f"It needs {needs.format(variance=variance)}."
        + " The residuals speak against that."
        * analysis.serial
        for cov, needs in _NEEDS.items()
        if cov != analysis.cov and (cov != "HAC" or analysis.is_series)
    ]


def tests(analysis: Analysis) -> list[str]:
    """Report each test that applies, with what it cannot see."""
    found = []
    if analysis.misfit_p is not None:
        repeats = analysis.fit.n - len(np.unique(analysis.fit.x))
        found.append(
            f"Lack of fit: {_p(analysis.misfit_p, 'that the mean departs from a line')} The test "
            f"rests on the rows that repeat an earlier x ({repeats:,} of {analysis.fit.n:,}), and "
            "needs independent, normal errors whose variance is as the model says."
        )
    if analysis.spread_p is not None:
        spread = "the weighted residuals' spread" if analysis.weighted else "the spread"
        found.append(
            f"Breusch-Pagan: {_p(analysis.spread_p, f'that {spread} changes with x')} The test "
            "sees only a steady change, and is rough in a small sample."
        )
    if analysis.is_series and analysis.has_scatter:
        order = "dates" if analysis.dated else "rows"
        reading = (
            "Neighbours are alike, so the tests of fit and of spread do not hold, and are left out."
            if analysis.serial
            else "That is no clear sign that neighbours are alike; near 2 is usual if they are not."
        )
        found.append(
            f"Durbin-Watson, in the order of the {order}: {analysis.fit.durbin_watson:.2f}. "
            + reading
        )
    return found and [*found, "A test that finds nothing does not show that the model is right."]


def notable(analysis: Analysis) -> list[int]:
    """Return the places of the most influential points, and of the furthest from the line."""
    fit = analysis.fit
    if not analysis.has_scatter:
        return []
    size = np.abs(fit.studentized_residuals)
    far = np.flatnonzero(size > 3)
    alone = np.flatnonzero(np.isnan(fit.left_out_errors))
    places = [*alone, *influential(fit.cooks_distance), *far[np.argsort(-size[far])[:3]]]
    return list(dict.fromkeys(map(int, places)))


def notable_rows(analysis: Analysis) -> Table | None:
    """Describe those points as measured, so that they can be found in the file."""
    fit, data = analysis.fit, analysis.measured
    without = fit.slope - fit.slope_weights * fit.left_out_errors
    columns = data.y, fit.leverage, fit.studentized_residuals, fit.cooks_distance, without
    rows = [
        [str(fit.rows[at]), x_as_written(analysis, data.x[at]), *(number(c[at]) for c in columns)]
        for at in notable(analysis)
    ]
    header = ["Row", "x", "y", "Leverage", "Studentized", "Cook's distance", "Slope without it"]
    note = (
        "Up to three rows with a Cook's distance above 4/n, and three with a studentized residual "
        "beyond ±3. Most samples have some. Check them, but drop a row only if it is an error."
    )
    return Table(header, rows, title="Rows worth a look", notes=[note]) if rows else None


def x_as_written(analysis: Analysis, x: float) -> str:
    if analysis.measured.x_start is None:
        return number(x)
    moment = analysis.measured.x_start + np.timedelta64(round(x * 86_400), "s")
    return str(np.datetime_as_string(moment, unit="auto")).replace("T", " ")


def _p(p: float, claim: str) -> str:
    written = "p < 0.001" if p < 0.001 else f"p = {number(p, 2)}"
    return f"{written}, {'a sign' if p < 0.05 else 'no clear sign'} {claim}."
