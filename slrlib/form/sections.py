"""The HTML of each stage, for the form and for its report. All text is escaped here."""

import json
from collections.abc import Iterable
from html import escape

from slrlib.display.tables import Table
from slrlib.form import checks, conclusions
from slrlib.form.analysis import Analysis
from slrlib.form.choices import Choices
from slrlib.form.fields import LABELS
from slrlib.form.progress import Progress
from slrlib.reading import CsvFile, Question
from slrlib.reading.rows import Reading

_PREVIEW_ROWS, _PREVIEW_COLUMNS, _LISTED_ROWS = 5, 40, 12
_REASONS = {
    "title": "Above the names",
    "units": "Units or descriptions",
    "comment": "Comments",
    "empty": "Empty",
    "footnote": "Footnotes",
    "skipped": "At your request",
    "incomplete": "A value is missing",
}


def preview(file: CsvFile, choices: Choices) -> str:
    def short(cells: Iterable[str]) -> list[str]:
        return [c if len(c) <= 40 else c[:39] + "…" for c in list(cells)[:_PREVIEW_COLUMNS]]

    rows = [[str(n), *short(cells)] for n, cells in file.preview(_PREVIEW_ROWS).items()]
    title = f"The first rows of {choices.source}"
    if len(file.columns) > _PREVIEW_COLUMNS:
        title += f", in {_PREVIEW_COLUMNS} of {len(file.columns):,} columns"
    return table(Table(["Row", *short(file.columns)], rows, title=title), "Preview")


def question(progress: Progress) -> str:
    """Offer the ways out of a question, and the undoing of each earlier answer."""
    asked, html = progress.obstacle, ""
    if isinstance(asked, Question):
        html = "".join(
            _button(label, "answer", {"problem": asked.problem, "label": label, "options": options})
            for label, options in asked.choices
            if "sheet" not in options  # which has a menu
        )
    answers = "".join(
        f"<li>{escape(text)} {_button('Undo', 'undo', at, f'Undo: {text}')}</li>"
        for at, text in enumerate(answered(progress.choices))
    )
    return (html and f'<div class="slr-row">{html}</div>') + (answers and f"<ul>{answers}</ul>")


def answered(choices: Choices) -> list[str]:
    return [f"{sentence(a['problem'])} You chose: {a['label']}." for a in choices.answers]


def reading(read: Reading) -> str:
    left_out = [f"{_REASONS[why]}: {_listed(rows)}." for why, rows in read.left_out.items()]
    unused = [note.partition(": ") for note in read.notes]
    return (
        "<h3>What was read</h3>"
        + "".join(warning(f"{LABELS.get(name, 'An answer')}: {rest}.") for name, _, rest in unused)
        + table(read.data.table(), "Summary")
        + (f"<p>Left out:</p>{bullets(left_out)}" if left_out else "<p>No row was left out.</p>")
    )


def conclusion(analysis: Analysis) -> str:
    text = paragraphs(conclusions.conclusion(analysis))
    return f'<h3>Conclusion</h3><div class="slr-conclusion">{text}</div>'


def fit(analysis: Analysis) -> str:
    coefficients = table(analysis.fit.table(cov=analysis.cov), "Coefficients")
    return f"<h3>The fit</h3>{coefficients}{paragraphs(checks.other_intervals(analysis))}"


def diagnostics(analysis: Analysis) -> str:
    rows = checks.notable_rows(analysis)
    html = (table(rows, "Rows worth a look") if rows else "") + paragraphs(checks.tests(analysis))
    return html and f"<h3>Checks</h3>{html}"


def code(text: str) -> str:
    return f'<pre tabindex="0"><code>{escape(text)}</code></pre>'


def table(shown: Table, name: str) -> str:
    """A table that is too wide scrolls, from the keyboard too."""
    box = f'<div class="slr-scroll" role="group" aria-label="{name}" tabindex="0">'
    return f"{box}{shown._repr_html_()}</div>"


def paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts)


def bullets(texts: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(text)}</li>' for text in texts)}</ul>"


def warning(text: str) -> str:
    return f'<p class="slr-warning">{escape(text)}</p>'


def sentence(problem: str) -> str:
    return f"{problem[:1].upper()}{problem[1:]}."


def _button(label: str, action: str, value: object, name: str = "") -> str:
    return (
        f'<button type="button" data-do="{action}" value="{escape(json.dumps(value))}" '
        f'aria-label="{escape(name or label)}">{escape(label)}</button>'
    )


def _listed(rows: list[int]) -> str:
    more = len(rows) - _LISTED_ROWS
    listed = ", ".join(map(str, rows[:_LISTED_ROWS]))
    return f"row{'s' * (len(rows) > 1)} {listed}{f' and {more:,} more' * (more > 0)}"
