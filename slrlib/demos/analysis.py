"""The whole analysis of one data set: the fit, its diagnostics and its intervals."""

from slrlib.datasets import Data, check_data, load
from slrlib.demos import Choice, Demo, Frame, Toggle
from slrlib.demos.engine.wording import number
from slrlib.form import conclusions
from slrlib.form.analysis import Analysis
from slrlib.form.checks import x_as_written
from slrlib.form.panels import panels

LOGS = (Toggle("log_x", "Take the log of x"), Toggle("log_y", "Take the log of y"))
SETS = ["handspan", "macdonell", "cars", "faithful", "mammals", "huron"]
SETS += [f"anscombe{number}" for number in range(1, 5)]


def analysis_demo(data: Data | None = None) -> Demo:
    """Analyse `data`, or a choice of the book's data sets, as measured or in logarithms."""
    title = "From data to a conclusion"
    if data is not None:
        check_data(data)
        return Demo(title, LOGS, lambda **logs: analyse(data, **logs))
    choice = Choice("name", "Data set", SETS, start="mammals")
    return Demo(title, [choice, *LOGS], lambda name, **logs: analyse(load(name), **logs))


def analyse(data: Data, *, log_x: bool, log_y: bool) -> Frame:
    """Draw the fit and three diagnostics, and say what a report would need."""
    analysis = Analysis(data, log_x, log_y)
    sentences = [
        *conclusions.refused_logs(analysis),
        conclusions.line(analysis),
        conclusions.meaning(analysis),
        conclusions.interval(analysis),
    ]
    if analysis.interval and not analysis.serial:
        sentences.append(f"Compare {conclusions.span(analysis.fit.interval())} (classical).")
    if analysis.interval:
        at = analysis.fit.cooks_distance.argmax()
        sentences.append(
            f"The largest Cook's distance is {number(analysis.fit.cooks_distance[at], 2)}, in row "
            f"{data.rows[at]}, at x = {x_as_written(analysis, data.x[at])}, "
            f"y = {number(data.y[at])}."
        )
    return Frame(panels(analysis), " ".join(sentences))
