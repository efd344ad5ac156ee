"""Workbooks: a sheet's cells are written out so as to leave no doubt, and read like any table."""

import io
import re
from contextlib import suppress
from datetime import date, time, timedelta
from typing import Any

from slrlib.datasets import Data
from slrlib.reading.files import MAX_BYTES, CsvFile, File, read_limited
from slrlib.reading.questions import Question, choice


def read_excel(file: File, x: str, y: str, *, sheet: str | None = None, **options: Any) -> Data:
    """Read two columns of an .xlsx, .xls or .ods workbook, with the options of `read_csv`.

    Name the `sheet` if several have both columns. An error such as #DIV/0! is a missing value.
    """
    header_row, content = options.pop("header_row", None), _content(file)
    try:
        table = ExcelFile(io.BytesIO(content), sheet=sheet, header_row=header_row)
    except Question as question:
        fitting = []
        for way in question.choices if sheet is None else ():
            with suppress(ValueError):  # a sheet of notes need not be a table
                table = ExcelFile(io.BytesIO(content), header_row=header_row, **way.options)
                fitting += [table] if table.has(x, y) else []
        if len(fitting) != 1:
            raise
        table = fitting[0]
    return table.pick(x, y, **options)


class ExcelFile(CsvFile):
    """One of a workbook's `sheets`, held in memory like a `CsvFile`."""

    OPTIONS = ("sheet", "header_row")

    def __init__(
        self, file: File, *, sheet: str | None = None, header_row: int | None = None
    ) -> None:
        import python_calamine as calamine

        try:
            book = calamine.load_workbook(io.BytesIO(_content(file)))
            self.sheets = tuple(
                about.name
                for about in book.sheets_metadata
                if about.typ == calamine.SheetTypeEnum.WorkSheet
            )
            names = [sheet] if sheet in self.sheets else self.sheets
            loaded = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
        except calamine.CalamineError as error:
            advice = "save it as .xlsx without a password, or use read_csv if it is text"
            raise ValueError(f"the file cannot be read as a workbook ({error}); {advice}") from None
        if not (used := [found for found in loaded if found.height]):
            raise ValueError("the workbook is empty" if sheet is None else f"{sheet!r} is empty")
        if len(used) > 1 or sheet not in (None, *self.sheets):
            problem = (
                "several sheets have cells" if sheet is None else f"no sheet is named {sheet!r}"
            )
            raise Question(problem, *(choice(f"Read {s.name!r}", sheet=s.name) for s in used))
        if (used[0].total_height + 1) * (used[0].total_width + 1) > MAX_BYTES // 10:
            raise ValueError(f"the sheet is over the limit of {MAX_BYTES // 10:,} cells")
        rows = used[0].to_python(skip_empty_area=False, preserve_errors=True)
        left = used[0].start[1] if used[0].start else 0
        text = "\n".join("\t".join(map(_written, row[left:])) for row in rows)
        super().__init__(io.StringIO(text), header_row=header_row, delimiter="\t")

    def has(self, *names: str) -> bool:
        """Say whether the sheet has columns of these names."""
        return all(map(self._layout.with_names(list(names)).places, names))


def _content(file: File) -> bytes:
    content = read_limited(file)
    return content.encode() if isinstance(content, str) else content


def _written(cell: object) -> str:
    """Write a cell in a form that has one reading. Dates and times already print as ISO 8601."""
    if isinstance(cell, str) and not re.fullmatch(r"#[A-Z/0]+[!?]", cell):
        return '"' + cell.replace('"', '""') + '"' if cell else ""
    if isinstance(cell, float):  # a raised point is a decimal mark whatever the text cells use
        return repr(cell).removesuffix(".0").replace(".", "·")
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(abs(cell).total_seconds(), 60)
        return f"{'-' * (cell.days < 0)}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}"
    return str(cell).upper() if isinstance(cell, int | date | time) else "#N/A"
