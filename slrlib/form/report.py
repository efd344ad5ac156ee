"""The report: one HTML file that needs no other. The browser copies its figures into it."""

from collections.abc import Mapping
from html import escape
from importlib.resources import files

from slrlib.form import sections
from slrlib.form.analysis import Analysis
from slrlib.form.choices import Choices
from slrlib.form.fields import LABELS, SWITCHES

_STYLE = (files("slrlib.form") / "report.css").read_text("utf-8")


def report(analysis: Analysis, choices: Choices, parts: Mapping[str, str], figures: str) -> str:
    """Put the form's `parts` in the order in which a report is read."""
    title = escape(f"{analysis.data.y_name} against {analysis.data.x_name}")
    prediction = parts["prediction"] and f"<h3>Prediction</h3>{parts['prediction']}"
    body = (
        f"{parts['conclusion']}{parts['fit']}{figures}{parts['checks']}{prediction}"
        f"{parts['reading']}<h3>Choices</h3>{sections.bullets(_made(analysis, choices))}"
        "<h3>The Python that reproduces this</h3><p>It needs <code>slrlib</code>, the library "
        f"of the book <cite>Simple Linear Regression</cite>.</p>{parts['script']}"
    ).replace("h3>", "h2>")  # text cannot hold a ">", which is escaped
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title><style>{_STYLE}</style></head>
<body><main><h1>{title}</h1><p>From {escape(choices.source)}.</p>{body}</main></body></html>"""


def _made(analysis: Analysis, choices: Choices) -> list[str]:
    named = {"sheet": "Sheet", "x": "Predictor", "y": "Response", "weights": "Weights", **LABELS}
    values = {label: getattr(choices, name) for name, label in named.items()}
    return [
        *(f"{label}: {v if v.strip() else repr(v)}" for label, v in values.items() if v),
        *(label for name, label in SWITCHES.items() if getattr(analysis, name)),
        *sections.answered(choices),
    ]
