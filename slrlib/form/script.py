"""The Python that reproduces an analysis. The reader's text enters it only through `repr`."""

from slrlib.form.analysis import Analysis
from slrlib.form.prediction import Prediction
from slrlib.form.progress import Progress
from slrlib.reading import ExcelFile

MAX_PASTED = 100_000  # bytes of pasted cells that are written into the script


def script(progress: Progress, analysis: Analysis) -> str:
    lines = ["import numpy as np", "import slrlib as slr", "", *_reading(progress)]
    for name, logged in ("x", analysis.log_x), ("y", analysis.log_y):
        if logged:
            logs = f'{name}=np.log(data.{name}), {name}_name="log " + data.{name}_name'
            lines.append(f"data = replace(data, {logs})")
    lines += [
        f"fit = data.fit({'intercept=False' * analysis.origin})",
        f'print(fit.table(cov="{analysis.cov}"))',
    ]
    for line, applies in (
        ("print(fit.lack_of_fit())", analysis.misfit_p is not None),
        ("print(fit.breusch_pagan())", analysis.spread_p is not None),
        ('print("Durbin-Watson:", fit.durbin_watson)', analysis.is_series),
    ):
        lines += [line] * applies
    if progress.prediction:
        lines += ["", *_predicting(progress.prediction)]
    standard = ["import io"] * progress.choices.pasted
    standard += ["from dataclasses import replace"] * (analysis.log_x or analysis.log_y)
    return "\n".join([*standard, "", *lines]).strip() + "\n"


def _reading(progress: Progress) -> list[str]:
    choices, content = progress.choices, progress.content or b""
    if not choices.pasted:
        lines = [f"file = {choices.file_name!r}  # in the folder where this runs"]
    elif len(content) > MAX_PASTED:
        lines = ['file = "cells.txt"  # paste the same cells into this file']
    else:
        rows = [f"    {row!r}" for row in content.decode().splitlines(keepends=True)]
        lines = ["file = io.StringIO(", *rows, ")"]
    keywords = {"x": choices.x, "y": choices.y, **choices.options()}
    return [
        *lines,
        f"data = slr.read_{'excel' if isinstance(progress.file, ExcelFile) else 'csv'}(",
        "    file,",
        *(f"    {name}={value!r}," for name, value in keywords.items()),
        ")",
    ]


def _predicting(prediction: Prediction) -> list[str]:
    analysis = prediction.analysis
    x0 = f'np.datetime64("{prediction.x}")' if analysis.dated else repr(prediction.x)
    calls = {"Prediction": "fit.predict(x0)"}
    if analysis.interval:
        calls["For the mean"] = f'fit.mean_interval(x0, cov="{analysis.cov}")'
    if prediction.covers_a_new_row:
        weight = f", weight={prediction.weight!r}" * analysis.weighted
        calls["For one new value"] = f"fit.prediction_interval(x0{weight})"
    back = "np.exp({})" if analysis.log_y else "{}"
    return [
        f"x0 = np.log({x0})" if analysis.log_x else f"x0 = {x0}",
        *(f'print("{label}:", {back.format(call)})' for label, call in calls.items()),
    ]
