"""A fit on the scale that was asked for, and the interval that it can defend."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from slrlib.datasets import Data
from slrlib.diagnostics import drifts
from slrlib.display.summaries import is_a_line_to_rounding
from slrlib.regression import Fit


@dataclass(frozen=True, eq=False)
class Analysis:
    """The line through `measured`. A column that is not all positive gets no logarithm."""

    measured: Data
    wants_log_x: bool = False
    wants_log_y: bool = False
    origin: bool = False
    time_order: bool = False  # the reader says that the rows are in order of time

    @cached_property
    def log_x(self) -> bool:
        return self.wants_log_x and not self.dated and bool(self.measured.x.min() > 0)

    @cached_property
    def log_y(self) -> bool:
        return self.wants_log_y and bool(self.measured.y.min() > 0)

    @property
    def dated(self) -> bool:
        return self.measured.x_start is not None

    @property
    def weighted(self) -> bool:
        return self.measured.weights is not None

    @cached_property
    def data(self) -> Data:
        """The columns as they are fitted."""
        data = self.measured
        if self.log_x:
            data = replace(data, x=np.log(data.x), x_name=f"log {data.x_name}")
        if self.log_y:
            data = replace(data, y=np.log(data.y), y_name=f"log {data.y_name}")
        return data

    @cached_property
    def fit(self) -> Fit:
        return self.data.fit(intercept=not self.origin)

    @cached_property
    def is_series(self) -> bool:
        """Whether neighbours may be neighbours in time. Years are numbers, but come in steps."""
        return self.dated or self.time_order or _in_regular_steps(self.measured.x)

    @property
    def has_scatter(self) -> bool:
        """Whether the residuals can say anything of the errors."""
        return self.fit.df > 0 and not is_a_line_to_rounding(self.fit)

    @cached_property
    def serial(self) -> bool:
        """Whether the residuals of a series are correlated with their neighbours."""
        return self.is_series and self.has_scatter and drifts(self.fit.durbin_watson, self.fit.n)

    @property
    def cov(self) -> str:
        """The standard error behind the headline interval."""
        return "HAC" if self.serial else "HC3"

    @cached_property
    def interval(self) -> tuple[float, float] | None:
        """The slope's 95% interval, unless the data cannot show how uncertain the slope is."""
        if not self.has_scatter or self.fit.rests_on_one_point:
            return None
        return self.fit.interval("slope", cov=self.cov)

    @cached_property
    def misfit_p(self) -> float | None:
        """The p-value for lack of fit, where that test applies."""
        try:
            return None if self.serial else self.fit.lack_of_fit().p
        except ValueError:  # no replicates, or nothing for them to test
            return None

    @cached_property
    def spread_p(self) -> float | None:
        """Breusch and Pagan's p-value, where that test applies."""
        try:
            return None if self.serial else self.fit.breusch_pagan().p
        except ValueError:  # too few points, or too little scatter
            return None


def _in_regular_steps(x: np.ndarray) -> bool:
    """Whether x only rises, or only falls, and mostly by one amount."""
    steps = np.diff(x) if x[0] < x[-1] else -np.diff(x)
    return len(steps) > 1 and bool(steps.min() > 0 and np.median(steps) < 1.1 * steps.min())
