"""Which of a table's rows are data, and why each of the others is left out."""

from typing import NamedTuple

import numpy as np

from slrlib.datasets import Data
from slrlib.reading import doubts
from slrlib.reading.cells import Column
from slrlib.reading.columns import Options, read_columns
from slrlib.reading.layout import Layout, is_name, is_value
from slrlib.reading.numbers import Numbers
from slrlib.reading.questions import Question, choice, leave_out


class Reading(NamedTuple):
    """The `data`, the rows `left_out` for each reason, and `notes` on options that did nothing."""

    data: Data
    left_out: dict[str, list[int]]
    notes: list[str]


def read_rows(layout: Layout, places: list[int], options: Options) -> Reading:
    """Read the columns at these places: x, y and any weights."""
    grid, skip = layout.grid, set(options.skip_rows)
    above = {n for n in range(1, layout.first) if n != layout.header and grid.row(n)}
    out = {
        "title": above - layout.comments,
        "units": set(layout.units(places)) - skip,
        "skipped": {n for n in skip if layout.first <= n <= len(grid.widths)},
    }
    rows = np.arange(layout.first, len(grid.widths) + 1)
    rows = np.delete(rows, [n - layout.first for n in out["units"] | out["skipped"]])
    columns = [grid.column(layout.columns[place], place + layout.shift, rows) for place in places]
    out |= _not_data(layout, columns, options)
    keep = ~columns[0].among(set().union(*out.values()))
    columns, rows = [column.select(keep) for column in columns], rows[keep]
    _check_widths(layout, rows)

    described = [[layout.cells(n)[p].strip("[]()") for n in sorted(out["units"])] for p in places]
    units = [min(filter(None, d), key=lambda text: len(text) > 20, default="") for d in described]
    data, numbers, unmatched = read_columns(columns, units, options, grid.delimiter)
    if not options.keep_totals:
        _check_totals(layout, places, numbers, data.rows, out["empty"])
        if len(numbers) == 2:
            doubts.check_subtotals(data.x, data.y, data.rows)
    if numbers and not layout.header and not layout.given:
        doubts.check_first_row(numbers)

    out["comment"] |= above & layout.comments
    out["incomplete"] = set(rows[~columns[0].among(data.rows)].tolist())
    notes = [f"na_values: {mark!r} is in none of the chosen cells" for mark in sorted(unmatched)]
    notes += [f"skip_rows: {n} is not a row of data" for n in sorted(skip - out["skipped"] - above)]
    unknown = sorted(set(options.read_as) - {column.name for column in columns})
    notes += [f"read_as: no chosen column is named exactly {name!r}" for name in unknown]
    return Reading(data, {reason: sorted(found) for reason, found in out.items() if found}, notes)


def _not_data(layout: Layout, columns: list[Column], options: Options) -> dict[str, set[int]]:
    """Find the empty rows, the comments and the footnotes."""
    grid, rows = layout.grid, columns[0].rows
    filled = np.array([column.where(bool) for column in columns])
    empty = {n for n in rows[~filled.any(axis=0)].tolist() if not grid.row(n)}
    comments = columns[0].among(layout.comments)
    complete = comments & np.all([column.where(is_value) for column in columns], axis=0)
    if complete.any() and "#" not in options.keep_values:
        problem = f"row {rows[complete][0]} may start a comment, but it is complete"
        keep = choice("Read it as data", keep_values=["#"])
        raise Question(problem, leave_out(rows[complete]), keep)
    footnotes: set[int] = set()
    for n in rows[(rows > rows[filled.all(axis=0)].max(initial=0)) & ~comments].tolist():
        alone = grid.widths[n - 1] == 1 or n - 1 in empty or n - 1 in footnotes
        if alone and len(row := grid.row(n)) == 1 and is_name(row[0]):
            footnotes.add(n)
    comment = set(rows[comments & ~complete].tolist())
    return {"empty": empty, "comment": comment, "footnote": footnotes}


def _check_widths(layout: Layout, rows: np.ndarray) -> None:
    """Ask about rows that are too long. Between spaces, nothing shows which cell a row lacks."""
    grid, width = layout.grid, len(layout.columns) + layout.shift
    least = width if grid.delimiter == " " else 0
    written, headed = grid.widths[rows - 1], grid.widths[layout.header - 1] * bool(layout.header)
    last_bytes = grid.chars[grid.bounds[grid.firsts + grid.widths] - 1]
    trailing = last_bytes[rows - 1] == ord(grid.delimiter)
    # Where most rows end in an empty cell, a stray comma only pushes that cell out.
    pushed = (written > headed) & (
        grid.delimiter == "," and 2 * (trailing & (written == headed)).sum() > len(rows)
    )

    def is_wrong(n: int) -> bool:
        row = grid.row(n)
        if len(row) > width and grid.widths[n - 1] == headed and not least:
            return is_value(row[width])  # or else it is a note beside a spreadsheet's table
        return not least <= len(row) <= width

    odd = rows[(written - trailing > width) | (written - trailing < least)].tolist()
    if wrong := sorted({*filter(is_wrong, odd), *rows[pushed].tolist()}):
        count = grid.widths[wrong[0] - 1] if pushed.any() else len(grid.row(wrong[0]))
        problem = f"row {wrong[0]} has {count} cells but the header has {width}"
        advice = f"name every column, and quote any cell that holds {grid.delimiter!r}"
        ways = [leave_out(wrong)] if len(wrong) < min(len(rows), 100) else []
        raise Question(f"{problem} ({advice})", *ways)


def _check_totals(
    layout: Layout, places: list[int], numbers: list[Numbers], rows: np.ndarray, empty: set[int]
) -> None:
    """Look for a summary's label in the columns of text, and then at the numbers themselves."""
    sample = [layout.top[n] for n in layout.top if n >= rows[0]][:20]
    texts = {place for row in sample for place, cell in enumerate(row) if is_name(cell)}
    others = [
        p for p in range(len(layout.columns) + layout.shift) if p - layout.shift not in places
    ]
    gaps = [n + 1 for n in sorted(empty) if rows[0] < n < rows[-1]]
    apart = gaps[-1:] if 2 * len(gaps) < len(rows) else []
    for place in others[:1] + [place for place in others[1:] if place in texts]:
        labels = layout.grid.column("", place, rows)
        doubts.check_labels(labels, first=place == others[0])
        if place == 0 and len(unlabelled := rows[~labels.where(bool)]) < 3:
            apart += unlabelled.tolist()
    doubts.check_summaries(numbers, rows, [n for n in apart if n in rows])
