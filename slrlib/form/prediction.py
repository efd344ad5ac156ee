"""A prediction at the x that the reader typed, on the scale of the measurements."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from slrlib.demos.engine.wording import number
from slrlib.form.analysis import Analysis
from slrlib.form.checks import x_as_written
from slrlib.form.conclusions import span


@dataclass(frozen=True)
class Prediction:
    """At `x`, a number or a date as measured, for a new row of this `weight`."""

    analysis: Analysis
    x: Any
    weight: float | None

    @classmethod
    def typed(cls, analysis: Analysis, x: str, weight: str) -> "Prediction":
        at = _date(x) if analysis.dated else _number(x)
        if analysis.log_x and at <= 0:
            raise ValueError(f"x is in logs, so it must be above 0, not {x}")
        new_weight = _number(weight) if analysis.weighted and weight else None
        if new_weight is not None and new_weight <= 0:
            raise ValueError(f"the new row's weight must be above 0, not {weight}")
        return cls(analysis, at, new_weight)

    @property
    def covers_a_new_row(self) -> bool:
        analysis = self.analysis
        known_variance = self.weight is not None or not analysis.weighted
        return bool(analysis.interval) and known_variance and not analysis.serial

    @np.errstate(over="ignore")
    def sentences(self) -> list[str]:
        analysis, fit = self.analysis, self.analysis.fit
        x0 = np.log(self.x) if analysis.log_x else self.x
        back: Any = np.exp if analysis.log_y else np.asarray
        value, name = number(float(back(fit.predict(x0)))), analysis.measured.y_name
        found = [f"At {self.x}, the line puts {name} at {value}.", *self._beyond_the_data()]
        if analysis.log_y:
            found.append(
                "All these numbers are transformed back from logs. So the line gives the geometric "
                "mean, which is the median if the errors are symmetric. The mean is higher."
            )
        if not analysis.interval:
            return [*found, "Like the slope, this has no interval."]
        mean = fit.mean_interval(x0, cov=analysis.cov)
        found.append(
            f"The 95% interval for the {'geometric ' * analysis.log_y}mean there is "
            f"{span(back(mean))} ({analysis.cov}), if the trend is a line."
        )
        if analysis.serial:
            return [*found, "One new value has no interval here: that needs uncorrelated errors."]
        if not self.covers_a_new_row:
            return [*found, "For the interval of one new value, give its weight."]
        new = fit.prediction_interval(x0, weight=self.weight)
        variance = "variance σ²/w" if analysis.weighted else "one variance"
        doubt = analysis.spread_p is not None and analysis.spread_p < 0.05
        found.append(
            f"The 95% interval for one new value is {span(back(new))}. It needs normal errors of "
            f"{variance}, however large the sample."
            + " The spread seems to change with x, so do not rely on it."
            * doubt
        )
        if np.ptp(new) < np.ptp(mean):
            found.append(
                "A new value is less certain than the mean, yet its interval is the shorter here. "
                f"It trusts the model's variance, and {analysis.cov} does not: it may be too short."
            )
        return found

    def _beyond_the_data(self) -> list[str]:
        data = self.analysis.measured
        x = (self.x - data.x_start) / np.timedelta64(1, "D") if self.analysis.dated else self.x
        if data.x.min() <= x <= data.x.max():
            return []
        return [
            f"That is an extrapolation: the data run from {x_range(self.analysis)}, and no "
            "interval allows for the line failing beyond them."
        ]


def x_range(analysis: Analysis) -> str:
    x = analysis.measured.x
    return " to ".join(x_as_written(analysis, end) for end in (x.min(), x.max()))


def _number(text: str) -> float:
    plain = text.replace("−", "-")
    if re.fullmatch(r"[-+]?\d{1,18}", plain):
        return int(plain)  # a float could lose the last digits of a time stamp
    with suppress(ValueError):
        if np.isfinite(float(plain)):
            return float(plain)
    raise ValueError(f"{text!r} is not a number such as 1250.5, with no commas")


def _date(text: str) -> np.datetime64:
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d([T ][\d:]+)?", text):
            return np.datetime64(text)
    raise ValueError(f"{text!r} is not a date such as 2021-03-15, or 2021-03-15 14:30")
