"""The form that analyses a reader's own file or pasted cells, in the book and in Jupyter."""

from dataclasses import asdict
from functools import cache, lru_cache
from typing import Any

from slrlib.datasets import Data
from slrlib.demos import Frame, portable
from slrlib.demos.engine import layout
from slrlib.demos.engine.hosting import Hosted
from slrlib.form import fields, sections
from slrlib.form.analysis import Analysis
from slrlib.form.choices import Choices
from slrlib.form.panels import panels
from slrlib.form.prediction import x_range
from slrlib.form.progress import Progress
from slrlib.form.report import report
from slrlib.form.script import script
from slrlib.reading import ExcelFile, Question


@portable
@cache
def upload_demo() -> "Upload":
    """Return the form for your own data. Its `data` are the columns on show, or else None.

    A kernel has one form, so running a notebook again keeps the file and the choices.
    """
    return Upload()


class Upload(Hosted):
    """Takes a file and the reader's choices, and replies with all that follows from them."""

    view = "upload"
    title = "Analyse your own file"
    packages = ("numpy", "demos", "reading")

    def __init__(self) -> None:
        super().__init__()
        self._content: bytes | None = None
        self._progress = Progress(Choices())

    @property
    def data(self) -> Data | None:
        """The columns on show, with any logs and weights; None while there is no analysis."""
        return self._progress.analysis.data if self._progress.analysis else None

    def body(self, *, static: bool) -> str:
        return fields.form(static=static)

    def update(self, request: dict[str, Any], content: bytes | None) -> None:
        if content is not None:  # a form that is displayed again does not hold the file
            self._content = content
        choices = Choices(**request)
        self._progress = Progress(choices)  # an interruption must not leave the last result
        self._progress = Progress(choices, self._content)

    def reply(self) -> dict[str, Any]:
        progress = self._progress
        columns = progress.file.columns if progress.file else ()
        menus = {"sheet": progress.sheets, "x": columns, "y": columns, "weights": columns}
        reply = {
            "choices": asdict(progress.choices),
            "menus": {name: options for name, options in menus.items() if options},
            "has": {
                "file": progress.content is not None,
                "text": not (progress.sheets or isinstance(progress.file, ExcelFile)),
                "sheets": bool(progress.sheets),
                "columns": bool(columns),
                "analysis": bool(progress.analysis),
                "weights": bool(progress.choices.weights),
            },
            "status": _status(progress),
            "blocked": bool(progress.obstacle and not progress.analysis),
            "parts": (parts := _parts(progress)),
        }
        if analysis := progress.analysis:
            figures, frame = _drawn(analysis)
            saved = parts if progress.prediction else parts | {"prediction": ""}
            reply |= {
                "figures": figures,
                "frame": frame,
                "range": x_range(analysis),
                "report": report(analysis, progress.choices, saved, figures),
            }
        return reply


def _status(progress: Progress) -> str:
    obstacle, source = progress.obstacle, progress.choices.source
    if progress.analysis:
        return f"Analysed {progress.analysis.fit.n:,} rows of {source}."
    if isinstance(obstacle, Question):
        sheet = " Choose one." * bool(progress.sheets and not progress.choices.sheet)
        return sections.sentence(obstacle.problem) + sheet
    if obstacle:
        return f"Cannot analyse {source}: {obstacle}."
    if progress.file and len(progress.file.columns) < 2:
        return f"Only one column was found in {source}. Two are needed: see the reading options."
    return "Choose two different columns, as the predictor and the response." * bool(progress.file)


def _parts(progress: Progress) -> dict[str, str]:
    parts = {"question": sections.question(progress), "prediction": ""}
    if progress.file:
        parts["preview"] = sections.preview(progress.file, progress.choices)
    if progress.reading:
        parts["reading"] = sections.reading(progress.reading)
    if analysis := progress.analysis:
        parts["conclusion"] = sections.conclusion(analysis)
        parts["fit"] = sections.fit(analysis)
        parts["checks"] = sections.diagnostics(analysis)
        parts["script"] = sections.code(script(progress, analysis))
        if progress.prediction:
            parts["prediction"] = sections.paragraphs(progress.prediction.sentences())
        elif progress.obstacle:
            parts["prediction"] = sections.warning(f"No prediction: {progress.obstacle}.")
    return parts


@lru_cache(maxsize=1)
def _drawn(analysis: Analysis) -> tuple[str, dict[str, Any]]:
    frame = Frame(panels(analysis), "")
    return layout.panels(frame), frame.encode()
