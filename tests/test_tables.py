from xml.etree import ElementTree

import numpy as np
import pytest

import slrlib as slr
from slrlib.display.tables import format_cell


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.6000000000000001, "0.6000"),
        (-0.0, "0"),
        (999.96, "1,000"),
        (12345.6, "12,346"),
        (6e-16, "6.000e-16"),
        (1e200, "1.000e+200"),
        (np.int64(50_000), "50,000"),
        (np.nan, "nan"),
        (True, "True"),
    ],
)
def test_numbers_are_rounded(value, text):
    assert format_cell(value) == text


def test_words_align_left_and_numbers_right():
    table = slr.Table(["Name", "n"], iter([["a", 10], ["bb", 5]]), title="Title", notes="Note")
    assert repr(table) == "Title\nName   n\na     10\nbb     5\nNote"


def test_text_stays_text():
    name = '<b>&"$x_1$</script>'
    html = slr.Table([name], [[name]], title=name, notes=[name])._repr_html_()
    page = ElementTree.fromstring(html)
    assert "".join(page.itertext()) == name * 4
    assert all(text.count("$") <= 1 for text in page.itertext())


def test_a_ragged_row_is_refused():
    with pytest.raises(ValueError, match=r"rows\[1\] has 1 cells"):
        slr.Table(["a", "b"], [[1, 2], [3]])
