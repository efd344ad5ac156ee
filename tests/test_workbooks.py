"""read_excel on one sheet in three formats. Its table starts at B3, under a title."""

import io
from pathlib import Path

import numpy as np
import pytest

import slrlib as slr

XLSX = Path(__file__).parent / "data" / "trial.xlsx"


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_typed_cells_raise_no_question(suffix):
    file = slr.ExcelFile(XLSX.with_suffix(suffix), sheet="Trial")
    assert file.columns == ("date", "dose", "rent", "done", "took", "typed", "ratio")
    assert file.preview(1) == {4: ["2020-04-03", "1.234", "950", "TRUE", "00:01:30", "1,5", "2"]}
    expected = {
        "date": [0, 1, 2.5],
        "rent": [950, 1.2, 1.651],
        "done": [1, 0, 1],
        "took": [90, 120, 3600],
        "typed": [1.5, 2.5, 4],
    }
    for name, values in expected.items():
        data = file.pick(name, "dose")
        assert (data.x.tolist(), data.y.tolist()) == (values, [1.234, 2.345, 3.456])
    assert file.pick("date", "dose").x_start == np.datetime64("2020-04-03")
    assert file.pick("typed", "dose", decimal=",").y[0] == 1.234
    with_error = file.pick("dose", "ratio")
    assert (with_error.rows.tolist(), with_error.dropped) == ([4, 6], 1)


def test_the_only_sheet_needs_no_name():
    assert slr.read_excel(XLSX.with_suffix(".ods"), x="dose", y="rent").rows.tolist() == [4, 5, 6]


def test_the_only_sheet_with_both_columns_needs_no_name():
    assert slr.read_excel(XLSX, x="x", y="long").x.tolist() == [1, 2, 3]
    with pytest.raises(slr.Question, match="several sheets"):
        slr.read_excel(XLSX, x="x", y="dose")


@pytest.mark.parametrize("sheet", [None, "Trail"])
def test_a_sheet_is_asked_for(sheet):
    with pytest.raises(slr.Question, match="sheet='Trial'") as asked:
        slr.ExcelFile(XLSX, sheet=sheet)
    firsts = [slr.ExcelFile(XLSX, **choice.options).columns[0] for choice in asked.value.choices]
    assert firsts == ["date", "x"]


def test_a_code_for_a_missing_value_is_still_a_question():
    with pytest.raises(slr.Question, match="'-999' in row 3"):
        slr.read_excel(XLSX, "x", "y", sheet="Codes")
    data = slr.read_excel(XLSX, "long", "y", sheet="Codes", na_values=-999)
    assert data.x.tolist() == [108_000, 2.5]


@pytest.mark.parametrize("content", [b"", b"x,y\n1,2\n", XLSX.read_bytes()[:2000]], ids=len)
def test_what_is_no_workbook_is_refused(content):
    with pytest.raises(ValueError, match="cannot be read as a workbook"):
        slr.read_excel(io.BytesIO(content), "x", "y")
