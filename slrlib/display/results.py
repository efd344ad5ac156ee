"""The table of each test, each resampler and a data set."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from slrlib.display.tables import Table, dropped_note
from slrlib.sums import mean_and_sd

if TYPE_CHECKING:
    from slrlib.datasets import Data
    from slrlib.inference import Anova, BreuschPagan, Calibration, LackOfFit, TTest
    from slrlib.resampling.bootstrapping import Bootstrap
    from slrlib.resampling.permutation import PermutationTest
    from slrlib.resampling.population import RepeatedSamples
    from slrlib.resampling.replicates import Replicates
    from slrlib.resampling.simulation import Simulation

ONE_POINT = "the slope rests on one point, of leverage h = 1, whose error cannot be seen."
_ANOVA_HEADER = ["Source", "df", "Sum of squares", "Mean square", "F", "p"]


def t_test(test: TTest) -> Table:
    null = f"t test of {test.coefficient} = {test.value:.12g}"
    one_sided = f"One-sided {null}, against a {test.alternative.replace('less', 'smaller')} one"
    return Table(
        ["Estimate", error_heading(test), "t", "p", "df"],
        [[*t_cells(test), test.df]],
        title=f"Two-sided {null}" if test.alternative == "two-sided" else one_sided,
        notes=test.notes,
    )


def anova(anova: Anova) -> Table:
    ssr, f = (0.0, 0.0) if anova.f < 1e-22 else (anova.ssr, anova.f)  # rounding noise
    rows = [
        ["Regression", 1, ssr, ssr, f, format_p(anova.p)],
        ["Residual", anova.df, anova.sse, anova.mse, "", ""],
        ["Total", anova.df + 1, anova.sst, "", "", ""],
    ]
    return Table(_ANOVA_HEADER, rows, title="Analysis of variance", notes=anova.notes)


def lack_of_fit(test: LackOfFit) -> Table:
    misfit = ["Lack of fit", test.misfit_df, test.misfit, test.misfit / test.misfit_df]
    pure = ["Pure error", test.pure_df, test.pure_error, test.pure_error / test.pure_df]
    rows = [[*misfit, round(test.f, 20), format_p(test.p)], [*pure, "", ""]]
    return Table(_ANOVA_HEADER, rows, title="Lack-of-fit test")


def breusch_pagan(test: BreuschPagan) -> Table:
    rows = [[round(test.statistic, 20), 1, format_p(test.p)]]
    return Table(["Statistic", "df", "p"], rows, title="Breusch-Pagan test (studentized)")


def calibration(result: Calibration) -> Table:
    title = f"{100 * result.level:.10g}% calibration interval for x, at y = {result.y0:.12g}"
    rows = [[result.estimate, result.low, result.high]]
    return Table(["Estimate", "Low", "High"], rows, title=title, notes=result.notes)


def data(data: Data) -> Table:
    """Summarise both columns."""
    rows = [
        [name, float(np.min(values)), float(np.median(values)), float(np.max(values))]
        for name, values in ((data.x_name, data.x), (data.y_name, data.y))
        if len(values)
    ]
    notes = dropped_note(data.dropped, "rows")
    if data.source:
        notes.append(f"Source: {data.source}")
    header = ["Variable", "Smallest", "Median", "Largest"]
    return Table(header, rows, title=f"{len(data.x):,} pairs", notes=notes)


def permutation_test(test: PermutationTest) -> Table:
    """Show the slope and its p-value."""
    count = len(test.slopes)
    tried = f"all {count:,} orders" if test.exact else f"{count:,} random orders"
    undefined = "p is undefined when y is constant or there are only two points."
    return Table(
        ["Slope", "Two-sided p"],
        [[test.slope, test.p]],
        title=f"Permutation test: {tried} of y",
        notes=([undefined] if math.isnan(test.p) else []) + dropped_note(test.dropped),
    )


def bootstrap(boot: Bootstrap) -> Table:
    """Show each estimate with its standard error and 95% percentile interval."""
    rows = [
        [name.title(), getattr(boot, name), boot.se(name), *boot.interval(name)]
        for name in ("intercept", "slope")
    ]
    notes = _left_out(boot)
    if boot.n == 2:
        notes.append("Two points show no scatter, so the uncertainty is undefined.")
    elif math.isnan(boot.se()) and len(boot.slopes) > 1:
        notes.append(f"The uncertainty is undefined: {ONE_POINT}")
    title = f"{boot.scheme.title()} bootstrap: {boot.reps:,} resamples of {boot.n:,} points"
    header = ["Coefficient", "Estimate", "Bootstrap SE", "2.5%", "97.5%"]
    return Table(header, rows, title=title, notes=notes)


def repeated_samples(samples: RepeatedSamples) -> Table:
    """Compare the samples' estimates with the population's values."""
    title = f"{samples.reps:,} samples of {samples.n:,} from {samples.population.n:,} pairs"
    return _centre_and_spread(samples, title, "Population")


def simulation(sim: Simulation) -> Table:
    """Compare the samples' estimates with the true values."""
    title = f"{sim.reps:,} simulated samples of {sim.n:,}, with {sim.errors} errors"
    return _centre_and_spread(sim, title, "True value")


def _centre_and_spread(lines: Replicates, title: str, reference: str) -> Table:
    rows = [
        ["Intercept", lines.intercept, *mean_and_sd(lines.intercepts)],
        ["Slope", lines.slope, *mean_and_sd(lines.slopes)],
    ]
    header = ["Coefficient", reference, "Mean of estimates", "SD of estimates"]
    return Table(header, rows, title=title, notes=_left_out(lines))


def _left_out(lines: Replicates) -> list[str]:
    notes = []
    if lines.undefined:
        notes.append(f"Samples left out because x was constant: {lines.undefined:,}.")
    if len(lines.slopes) < 2:
        notes.append("The spread is undefined with fewer than two estimates.")
    return notes + dropped_note(lines.dropped)


def t_cells(test: TTest) -> list[object]:
    """Return the estimate, standard error, t and p, with rounding noise shown as 0."""
    estimate = 0.0 if abs(test.estimate) < 1e-11 * test.se else test.estimate
    return [estimate, test.se, round(test.t, 11), format_p(test.p)]


def error_heading(test: TTest) -> str:
    """Name the kind of standard error."""
    lags = "" if test.lags is None else f", lags = {test.lags}"
    return f"Std. error ({test.cov}{lags})"


def format_p(p: float) -> object:
    """Show a p-value as a bound when it is too small for a float."""
    return "< 1e-300" if p < 1e-300 else p
