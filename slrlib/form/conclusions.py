"""What an analysis shows, in words."""

import numpy as np

from slrlib.demos.engine.wording import equation, number
from slrlib.display.summaries import caveats
from slrlib.form.analysis import Analysis

_YEAR = 365.25


def conclusion(analysis: Analysis) -> list[str]:
    """Return the paragraphs of a conclusion: the finding, then what limits it."""
    data = analysis.measured
    finding = [meaning(analysis, data.x_name, data.y_name), interval(analysis), _verdict(analysis)]
    scope = (
        "Look at the plots: if the residuals bend, the slope is only a summary. A slope shows "
        "association, not cause, which needs random assignment or an argument from outside the "
        "data. The conclusion reaches only as far as the population that these "
        f"{analysis.fit.n:,} rows represent."
    )
    if not analysis.serial:
        scope += " It takes their errors to be independent, which the data alone cannot show."
    paragraphs = [refused_logs(analysis), finding, _warnings(analysis), [scope]]
    return [" ".join(filter(None, sentences)) for sentences in paragraphs if sentences]


def refused_logs(analysis: Analysis) -> list[str]:
    data, sentences = analysis.measured, []
    for name, values, refused in (
        (data.x_name, data.x, analysis.wants_log_x and not analysis.log_x),
        (data.y_name, data.y, analysis.wants_log_y and not analysis.log_y),
    ):
        if refused and values is data.x and analysis.dated:
            sentences.append(f"No log was taken of {name}, which holds dates.")
        elif refused:
            row = data.rows[np.argmax(values <= 0)]
            sentences.append(f"No log was taken of {name}, which is zero or less in row {row}.")
    return sentences


def line(analysis: Analysis) -> str:
    fit = analysis.fit
    written = equation(fit.intercept, fit.slope).replace("x", " log x" if analysis.log_x else "x")
    return (
        f"For {fit.n:,} pairs the line is {'log ' * analysis.log_y}{written}, "
        f"with s = {number(fit.sigma, 3)} and R² = {number(fit.r_squared, 3)}."
    )


def meaning(analysis: Analysis, x: str = "x", y: str = "y") -> str:
    """Read the slope, and its interval, on the scale of the measurements."""
    if analysis.log_x:
        step, where = np.log(2), f"where {x} is twice as large"
    elif analysis.dated:
        long = analysis.measured.x.max() > 2 * _YEAR
        step, where = (_YEAR, "a year later") if long else (1, "a day later")
    else:
        step, where = 1, f"where {x} is 1 higher"

    def change(slope: float) -> str:
        rise, side = slope * step, "lower" if slope < 0 else "higher"
        if not analysis.log_y:
            return f"{number(abs(rise), 3)} {side}"
        if abs(rise) > 10:  # the percentage would be unreadable, or overflow
            return f"exp({number(rise, 3)}) times as large"
        return f"{number(100 * abs(np.expm1(rise)), 3)}% {side}"

    ends = " to ".join(map(change, analysis.interval or ()))
    within = ends and f" (95% interval: {ends})"
    return f"Along the line, {y} is {change(analysis.fit.slope)} {where}{within}."


def interval(analysis: Analysis) -> str:
    """Give the headline interval and its method, or the reason why there is none."""
    fit = analysis.fit
    if not analysis.has_scatter:
        return " ".join(["The slope has no interval.", *caveats(fit)])
    if not analysis.interval:
        return (
            f"The slope has no interval, because it rests on row {fit.rows[fit.leverage.argmax()]} "
            "alone: the other rows give no slope, and nothing shows how far off that one may be."
        )
    ends, unit = span(analysis.interval), ", per day," * analysis.dated
    if analysis.serial:
        return (
            f"Neighbouring residuals are correlated (Durbin-Watson {fit.durbin_watson:.2f}), so "
            f"the slope's 95% interval{unit} is one that allows for that: {ends} (HAC)."
        )
    return f"The slope's 95% interval{unit} is {ends} (HC3), which allows for unequal variances."


def span(ends: tuple[float, float]) -> str:
    """Write an interval, with enough digits to tell its ends apart."""
    for digits in range(4, 16):
        low, high = (number(end, digits) for end in ends)
        if low != high:
            break
    return f"{low} to {high}"


def _verdict(analysis: Analysis) -> str:
    if not analysis.interval or analysis.origin:  # there a slope is no sign of association
        return ""
    low, high = analysis.interval
    if low <= 0 <= high:
        return "It includes 0: these data do not establish a slope, nor show that there is none."
    return "It excludes 0, which is evidence of an association."


def _warnings(analysis: Analysis) -> list[str]:
    fit, found = analysis.fit, []
    if analysis.origin:
        found.append("The line was forced through the origin, and all this depends on that.")
        if _misses_the_origin(analysis):
            found.append("The data speak against it: a free intercept's interval excludes 0.")
    if not analysis.interval:
        return found
    if analysis.misfit_p is not None and analysis.misfit_p < 0.05:
        found.append("The replicates suggest that the mean is not a line: the slope is a summary.")
    if fit.cooks_distance.max() > 1:
        row = fit.rows[fit.cooks_distance.argmax()]
        found.append(f"Row {row} has a large influence on the line: check its record.")
    if analysis.serial:
        found.append(
            "HAC intervals tend to be too short in a short or strongly correlated series, and a "
            "bend in the trend also makes neighbours alike."
        )
        if fit.se(cov="HAC") < fit.se(cov="HC3"):
            found.append("Here the HC3 interval is wider, so claim no more than that one does.")
    elif fit.n < 50 or fit.leverage.max() > 0.2:
        found.append(
            "In a small sample, above all with a skewed x or skewed errors, HC3 intervals can "
            "cover the true slope less often than 95% of the time."
        )
    return found


def _misses_the_origin(analysis: Analysis) -> bool:
    if np.ptp(analysis.data.x) == 0:
        return False
    low, high = analysis.data.fit().interval("intercept", cov=analysis.cov)
    return analysis.has_scatter and (low > 0 or high < 0)
