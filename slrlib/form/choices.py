"""All that the reader has set, as the browser sends it."""

import re
from dataclasses import dataclass, field
from typing import Any

from slrlib.reading.questions import Choice


@dataclass(frozen=True)
class Choices:
    """The form's fields by name. Each of `answers` is a question's problem, label and options."""

    file_name: str = ""
    pasted: bool = False
    sheet: str = ""
    x: str = ""
    y: str = ""
    weights: str = ""
    log_x: bool = False
    log_y: bool = False
    origin: bool = False
    time_order: bool = False
    na_values: str = ""
    skip_rows: str = ""
    header_row: str = ""
    delimiter: str = ""
    encoding: str = ""
    answers: list[dict[str, Any]] = field(default_factory=list)
    new_x: str = ""
    new_weight: str = ""

    @property
    def source(self) -> str:
        return "the pasted cells" if self.pasted else self.file_name

    def options(self) -> dict[str, Any]:
        """Return the keywords of `read_csv` or `read_excel` that are set."""
        header = _rows(self.header_row)
        if len(header) > 1:
            raise ValueError(f"the names are in one row, not in {self.header_row!r}")
        typed = {
            "sheet": self.sheet,
            "weights": self.weights,
            "na_values": _marks(self.na_values),
            "skip_rows": _rows(self.skip_rows),
            "header_row": header[0] if header else "",
            "delimiter": self.delimiter,
            "encoding": self.encoding,
        }
        options = {name: value for name, value in typed.items() if value not in ("", [])}
        for answer in self.answers:
            options = Choice(answer["label"], answer["options"]).added_to(options)
        return options


def _marks(text: str) -> list[str]:
    """Split a list as people type it. A comma before a digit is a decimal mark."""
    return list(filter(None, (mark.strip(" []'\"") for mark in re.split(r";|,(?!\d)", text))))


def _rows(text: str) -> list[int]:
    rows = re.findall(r"[^\s,;\[\]]+", text)
    if not all(row.isdecimal() for row in rows):
        raise ValueError(f"rows are given by their numbers, as in 7, 52, and not as {text!r}")
    return sorted(set(map(int, rows)))
