"""Tests and intervals from the t, F and chi-square distributions."""

import math
from dataclasses import dataclass
from typing import Any

from slrlib.display import results
from slrlib.display.tables import ShownAsTable
from slrlib.distributions import f_tail, t_multiplier, t_tail
from slrlib.inputs import check_level

COEFFICIENTS = ("intercept", "slope")
COVARIANCES = ("classical", "HC0", "HC1", "HC2", "HC3", "HAC")
ALTERNATIVES = ("two-sided", "greater", "less")


@dataclass(frozen=True, repr=False)
class TTest(ShownAsTable):
    """A t test of one coefficient, as `Fit.test` returns it.

    Attributes:
        coefficient: "intercept" or "slope".
        value: Its value under the null hypothesis.
        cov: The kind of standard error.
        estimate: The estimate.
        se: Its standard error.
        df: The degrees of freedom.
        notes: Why a quantity is nan, if one is.
        alternative: "two-sided", "greater" or "less".
        lags: The lags that were given for a "HAC" standard error.

    >>> import slrlib as slr
    >>> test = slr.fit([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]).test("slope")
    >>> round(test.t, 3), round(test.p, 3)
    (2.121, 0.124)
    """

    coefficient: str
    value: float
    cov: str
    estimate: float
    se: float
    df: int
    notes: tuple[str, ...] = ()
    alternative: str = "two-sided"
    lags: int | None = None

    @property
    def t(self) -> float:
        """The number of standard errors from `value` to the estimate."""
        return ratio(self.estimate - self.value, self.se)

    @property
    def p(self) -> float:
        """The probability, under the null hypothesis, of a t this far towards the alternative."""
        if self.alternative == "two-sided":
            return 2 * t_tail(abs(self.t), self.df)
        return t_tail(self.t if self.alternative == "greater" else -self.t, self.df)

    table = results.t_test


@dataclass(frozen=True, repr=False)
class Anova(ShownAsTable):
    """The analysis of variance, SST = SSR + SSE, as `Fit.anova` returns it.

    Attributes:
        ssr: The sum of squares that the line explains, on 1 degree of freedom.
        sse: The residual sum of squares.
        df: Its degrees of freedom.
        f: The statistic F = SSR / MSE.
        notes: Why a quantity is nan, if one is.
    """

    ssr: float
    sse: float
    df: int
    f: float
    notes: tuple[str, ...] = ()

    @property
    def sst(self) -> float:
        """The total sum of squares."""
        return self.ssr + self.sse

    @property
    def mse(self) -> float:
        """The mean squared error, SSE / df."""
        return self.sse / (self.df or math.nan)

    @property
    def p(self) -> float:
        """The probability of an F at least this large when the true slope is 0."""
        return f_tail(self.f, 1, self.df)

    table = results.anova


@dataclass(frozen=True, repr=False)
class LackOfFit(ShownAsTable):
    """The F test of the line against a free mean at each x, as `Fit.lack_of_fit` returns it.

    Attributes:
        misfit: The sum of squares of the groups' means about the line.
        misfit_df: Its degrees of freedom: the distinct x, less the line's coefficients.
        pure_error: The sum of squares of the replicates about their groups' means.
        pure_df: Its degrees of freedom: n, less the distinct x.
    """

    misfit: float
    misfit_df: int
    pure_error: float
    pure_df: int

    @property
    def f(self) -> float:
        """The mean square for lack of fit over that for pure error."""
        return self.misfit / self.misfit_df / (self.pure_error / self.pure_df)

    @property
    def p(self) -> float:
        """The probability of an F at least this large when the mean is a line."""
        return f_tail(self.f, self.misfit_df, self.pure_df)

    table = results.lack_of_fit


@dataclass(frozen=True, repr=False)
class BreuschPagan(ShownAsTable):
    """The test of constant variance, as `Fit.breusch_pagan` returns it.

    Attributes:
        statistic: n times the R² of the squared residuals on x.
    """

    statistic: float

    @property
    def p(self) -> float:
        """The chi-square tail on 1 degree of freedom, which is right in large samples."""
        return math.erfc(math.sqrt(self.statistic / 2))

    table = results.breusch_pagan


@dataclass(frozen=True, repr=False)
class Calibration(ShownAsTable):
    """The x behind a new y, as `Fit.calibrate` returns it.

    Attributes:
        y0: The new y.
        level: The confidence level.
        estimate: The x at which the line reaches y0.
        low: The least x whose prediction interval holds y0; −inf if there is none.
        high: The greatest such x; inf if there is none.
        notes: Why the interval is unbounded, if it is, and any gap in it.
    """

    y0: float
    level: float
    estimate: float
    low: float
    high: float
    notes: tuple[str, ...] = ()

    table = results.calibration


def t_interval(centre: Any, se: Any, df: int, level: float) -> tuple[Any, Any]:
    """Return centre ± t·se, where the t distribution has probability `level` within ±t."""
    t = t_multiplier(check_level(level), df)
    return centre - t * se, centre + t * se


def ratio(top: Any, bottom: Any) -> float:
    """Divide as NumPy does, but without a warning: 0/0 is nan and 1/0 is infinite."""
    return float(top / bottom) if bottom else float(top) * math.inf
