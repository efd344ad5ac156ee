"""Reading columns of a CSV file or a workbook, as people and spreadsheets save them.

A column is read from its own cells, and whatever is not certain is a `Question`, never a guess.
"""

from slrlib.reading.files import MAX_BYTES, CsvFile, read_csv
from slrlib.reading.questions import Choice, Question
from slrlib.reading.workbooks import ExcelFile, read_excel

__all__ = ["MAX_BYTES", "Choice", "CsvFile", "ExcelFile", "Question", "read_csv", "read_excel"]
