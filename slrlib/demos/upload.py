"""Upload a CSV file, pick two of its columns, and see their analysis."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from slrlib.datasets import Data
from slrlib.demos import Demo
from slrlib.demos.analysis import analysis_demo, in_logs
from slrlib.demos.engine import assets
from slrlib.demos.engine.hosting import building_book
from slrlib.reading import CsvFile

# A file travels as one message, and Jupyter's server drops the connection at 10 MiB.
MAX_UPLOAD = 10_000_000
LIMIT = f"{MAX_UPLOAD // 10**6} MB"
NAME = "Upload('Analyse your own file')"


def upload_demo() -> "Upload | Instructions":
    """Return the upload form or, for a page with no kernel, directions to it."""
    return Instructions() if building_book() else Upload()


class Instructions:
    """What the built book shows in place of the form."""

    data = None

    def __repr__(self) -> str:
        return NAME

    def _repr_html_(self) -> str:
        return (
            '<div class="admonition note"><p class="admonition-title">To analyse your own file</p>'
            "<p>The upload form needs Python, which this page does not have. Run "
            "<code>make lab</code> in a copy of the book, or use the Binder button if the top of "
            "this page has one. Open <code>14-your-own-data.ipynb</code> and choose "
            "<em>Run All Cells</em> from the <em>Run</em> menu. The form then appears here, and "
            f"takes a CSV file of up to {LIMIT}.</p></div>"
        )


class LimitedUpload(anywidget.AnyWidget, widgets.FileUpload):
    """A `FileUpload` that leaves the content of a file over `limit` bytes in the browser.

    The stock button would send it, lose the connection, and say nothing.
    """

    _esm = assets.read("upload.js")
    limit = traitlets.Int(MAX_UPLOAD).tag(sync=True)


class Upload(widgets.VBox):
    """A file button, column pickers and `read_csv`'s options, above the analysis."""

    def __init__(self) -> None:
        self.button = LimitedUpload(description="Choose a CSV file")
        self.x = _labelled(widgets.Dropdown, "Predictor, x")
        self.y = _labelled(widgets.Dropdown, "Response, y")
        self.options = _reading_options()
        self.message = widgets.HTML()
        self.demo: Demo | None = None
        self._picked: Data | None = None
        self._file: CsvFile | None = None
        self._busy = False
        self._defaults = {name: option.value for name, option in self.options.items()}
        self._logs: dict[str, bool] = {}
        grid = widgets.Box(list(self.options.values()), layout={"flex_flow": "row wrap"})
        self._folded = widgets.Accordion([grid], titles=["Reading options"])
        super().__init__(layout={"max_width": "860px"})
        self.button.observe(self._on_upload, "value")
        for control in (self.x, self.y, *self.options.values()):
            control.observe(self._on_choice, "value")
        self._show(_paragraph(f"The file may be up to {LIMIT}."))

    @property
    def data(self) -> Data | None:
        """The two columns on show, in logs if those are ticked; None while there are none."""
        if self._picked is None or self.demo is None:
            return None
        return in_logs(self._picked, **self.demo.trait_values())

    def __repr__(self) -> str:
        return NAME

    def _on_upload(self, _: Any) -> None:
        with self._working():
            # Rows to skip in the last file would be good rows in this one.
            for name, option in self.options.items():
                option.value = self._defaults[name]
            self._folded.selected_index = self._file = None
            self._logs = {}
            self._analyse()

    def _on_choice(self, change: Any) -> None:
        if self._busy:
            return
        with self._working():
            if any(change.owner is self.options[name] for name in _LAYOUT_OPTIONS):
                self._file = None
            self._analyse()

    @contextmanager
    def _working(self) -> Iterator[None]:
        """Withdraw the last result, ignore our own changes to controls, and show any refusal."""
        stale, self.demo, self._picked, self._busy = self.demo, None, None, True
        self._show(_paragraph("Reading…"))
        if stale is not None:
            self._logs = {name: getattr(stale, name) for name in stale.controls}
            stale.widget.close()
        try:
            yield
        except ValueError as error:
            text = f"Cannot analyse {self.button.value[0].name}: {error}."
            if re.search(rf"\b({'|'.join(self.options)})=", text):
                text += " You can set that under Reading options."
                self._folded.selected_index = 0
            self._show(_paragraph(text, alert=True))
        finally:
            self._busy = False

    def _analyse(self) -> None:
        file = self._file or self._open()
        name = self.button.value[0].name
        if self.x.value is None or self.y.value is None:
            self._show(_paragraph(f"Choose x and y from the columns of {name}."))
            return
        skipped = _row_numbers(self.options["skip_rows"].value)
        data, _, notes = file.read(
            self.x.value,
            self.y.value,
            skip_rows=skipped,
            na_values=_marks(self.options["na_values"].value),
            keep_values=_marks(self.options["keep_values"].value),
            **{key: self.options[key].value for key in ("decimal", "dayfirst", "keep_totals")},
        )
        self.demo, self._picked = analysis_demo(data), data
        for box, ticked in self._logs.items():
            setattr(self.demo, box, ticked)
        news = f"Read {name}." if data.dropped else f"Read {name}. No row was incomplete."
        if skipped:
            news += f" Rows skipped as you asked: {', '.join(map(str, skipped))}."
        warnings = "".join(_paragraph(f"{note}.", alert=True) for note in notes)
        self._show(_paragraph(news) + warnings + data._repr_html_())

    def _open(self) -> CsvFile:
        """Read the upload and offer its columns, keeping the choices that still apply."""
        upload = self.button.value[0]
        if upload.size > MAX_UPLOAD:
            raise ValueError(
                f"it has {upload.size:,} bytes, and the limit here is {LIMIT}. Drag it into "
                "Jupyter's list of files instead, and use slr.read_csv in a cell"
            )
        layout = {name: self.options[name].value for name in _LAYOUT_OPTIONS}
        self._file = CsvFile(io.BytesIO(upload.content), **layout)
        columns = self._file.columns
        obvious = columns if len(columns) == 2 else (None, None)
        for picker, default in zip((self.x, self.y), obvious, strict=True):
            chosen = picker.value
            picker.options = columns
            picker.value = chosen if chosen in columns else default
        return self._file

    def _show(self, html: str) -> None:
        """Say something, among just the parts that are of use at this stage."""
        self.message.value = (
            f'<div class="jp-RenderedHTMLCommon" style="line-height:1.4">{html}</div>'
        )
        parts = [
            (self.button, True),
            (self.x, self._file),
            (self.y, self._file),
            (self._folded, self.button.value),
            (self.message, True),
            (self.demo and self.demo.widget, self.demo),
        ]
        self.children = [part for part, wanted in parts if wanted]


_LAYOUT_OPTIONS = ("header_row", "delimiter", "encoding")  # these decide what the columns are


def _reading_options() -> dict[str, Any]:
    """Return a control for each option, labelled with the name that error messages use."""

    def menu(label: str, choices: dict[str, Any]) -> Any:
        return _labelled(widgets.Dropdown, label, options=[("Automatic", None), *choices.items()])

    def box(label: str, example: str) -> Any:
        hint = f"{example} (then Enter)"
        return _labelled(widgets.Text, label, placeholder=hint, continuous_update=False)

    delimiters = {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Bar": "|", "Spaces": " "}
    encodings = ["utf-8", "utf-16", *(f"cp{page}" for page in (932, 936, *range(1250, 1259)))]
    rows = {"None": 0} | {str(row): row for row in range(1, 201)}
    return {
        "decimal": menu("Decimal mark (decimal)", {"Point: 1,234.5": ".", "Comma: 1.234,5": ","}),
        "dayfirst": menu("Dates (dayfirst)", {"Day/month/year": True, "Month/day/year": False}),
        "na_values": box("Missing values (na_values)", "-999, <5"),
        "keep_values": box("Not missing (keep_values)", "999"),
        "skip_rows": box("Rows to skip (skip_rows)", "7, 52"),
        "keep_totals": menu("Totals (keep_totals)", {"Read them as data": True}),
        "header_row": menu("Header (header_row)", rows),
        "delimiter": menu("Between cells (delimiter)", delimiters),
        "encoding": menu("Characters (encoding)", dict(zip(encodings, encodings, strict=True))),
    }


def _labelled(kind: Any, label: str, **settings: Any) -> Any:
    sizes = {"style": {"description_width": "14em"}, "layout": {"width": "min(30em, 98%)"}}
    return kind(description=label, **sizes, **settings)


def _marks(text: str) -> list[str]:
    """Split a list as people type it. A comma before a digit is a decimal mark."""
    return list(filter(None, (mark.strip(" []'") for mark in re.split(r";|,(?!\d)", text))))


def _row_numbers(text: str) -> list[int]:
    rows = re.findall(r"[^\s,;\[\]]+", text)
    if not all(row.isdecimal() for row in rows):
        raise ValueError(f"skip_rows= takes row numbers such as 7, 52, not {text!r}")
    return sorted(set(map(int, rows)))


def _paragraph(text: str, *, alert: bool = False) -> str:
    style = "border-left:4px solid #d55e00;padding-left:8px" if alert else ""
    return f'<p role="{"alert" if alert else "status"}" style="{style}">{escape(text)}</p>'
