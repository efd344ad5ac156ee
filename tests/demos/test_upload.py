"""The upload form, worked from Python. tests/browser/test_upload.py works it in JupyterLab."""

from html import unescape

import ipywidgets
import numpy as np
import pytest

from slrlib.demos.upload import MAX_UPLOAD, upload_demo

CLEAN = b"x,y\n1,2\n2,4\n3,5\n"


def send(form, content, *, name="trial.csv", size=None):
    """Deliver a file as the browser does."""
    file = {"name": name, "type": "", "size": size or len(content), "last_modified": 0}
    form.button.set_state({"value": [file | {"content": memoryview(content)}]})
    return form


def said(form):
    return unescape(form.message.value)


def pairs(form):
    return form.data.x.tolist(), form.data.y.tolist()


@pytest.fixture
def form():
    return upload_demo()


def test_it_opens_with_a_button_and_its_limit(form):
    assert isinstance(form.button, ipywidgets.FileUpload)
    assert form.children == (form.button, form.message)
    assert "10 MB" in said(form) and form.data is None
    assert repr(form) == "Upload('Analyse your own file')"


def test_columns_are_picked_and_rows_left_out_are_counted(form):
    send(form, b"Trial\n\nplot;dose;yield\nA;1;2,5\nB;2;NA\nC;3;4,5\nD;4;5\n")
    assert form.x.options == ("plot", "dose", "yield") and form.data is None
    form.x.value, form.y.value = "dose", "yield"
    assert pairs(form) == ([1, 3, 4], [2.5, 4.5, 5])
    assert "Incomplete rows left out: 1." in said(form)
    assert form.children[-1] is form.demo.widget


def test_the_data_follow_the_log_boxes(form):
    send(form, CLEAN).demo.log_y = True
    assert form.data.y == pytest.approx(np.log([2, 4, 5]))
    assert (form.data.x_name, form.data.y_name) == ("x", "log y")
    form.options["skip_rows"].value = "2"
    assert form.data.y == pytest.approx(np.log([4, 5]))
    assert send(form, CLEAN + b"4,4\n").data.y_name == "y"


@pytest.mark.parametrize(
    ("content", "option", "value", "expected"),
    [
        (b'x,y\n1,"1,250"\n2,"2,500"\n', "decimal", ",", ([1, 2], [1.25, 2.5])),
        (b'x,y\n1,"1,250"\n2,"2,500"\n', "decimal", ".", ([1, 2], [1250, 2500])),
        (b"x,y\n01/03/2021,1\n02/03/2021,3\n", "dayfirst", True, ([0, 1], [1, 3])),
        (b"x,y\n01/03/2021,1\n02/03/2021,3\n", "dayfirst", False, ([0, 31], [1, 3])),
        (b"x,y\n1,2\n2,<5\n3,not done\n4,1\n", "na_values", "['<5']; not done", ([1, 4], [2, 1])),
        (b"x,y\n1,2\n2,-999\n3,-99\n4,1\n", "na_values", "-999, -99", ([1, 4], [2, 1])),
        (b"x,y\n1,2\n2,999\n3,1\n", "keep_values", "999", ([1, 2, 3], [2, 999, 1])),
        (b"x,y\n1,2\n2,oops\n3,?!\n4,1\n", "skip_rows", "[3, 4]", ([1, 4], [2, 1])),
        (
            b"x,y\n1,2\n2,4\n3,5\n4,4\n10,15\n",
            "keep_totals",
            True,
            ([1, 2, 3, 4, 10], [2, 4, 5, 4, 15]),
        ),
    ],
)
def test_each_refusal_names_an_option_that_mends_it(form, content, option, value, expected):
    send(form, content)
    assert f"{option}=" in said(form) and "under Reading options" in said(form)
    assert option in form.options[option].description and form.data is None
    form.options[option].value = value
    assert pairs(form) == expected


def test_the_layout_options_change_the_columns(form):
    send(form, "доза,урожай\n1,2\n2,4\n3,5\n".encode("cp1251"))
    form.options["encoding"].value = "cp1251"
    assert form.data.x_name == "доза"
    form.options["delimiter"].value = ";"
    assert form.x.options == ("доза,урожай",)
    form.options["delimiter"].value, form.options["header_row"].value = ",", 2
    assert pairs(form) == ([2, 3], [4, 5])


def test_a_new_file_keeps_the_columns_but_not_the_rows_to_skip(form):
    send(form, CLEAN)
    form.x.value, form.y.value, form.options["skip_rows"].value = "y", "x", "2"
    assert "Rows skipped as you asked: 2." in said(form)
    assert pairs(send(form, CLEAN + b"4,4\n")) == ([2, 4, 5, 4], [1, 2, 3, 4])


@pytest.mark.parametrize(
    ("content", "size", "words"),
    [
        (b"", MAX_UPLOAD + 1, "10,000,001 bytes, and the limit here is 10 MB"),
        (b"", None, "empty"),
        (b"PK\x03\x04\0\0\x08\0\xff\xfe\0\x01", None, "not plain text"),
        (b"x,y\n1,2\n1,3\n", None, "constant"),
    ],
)
def test_a_refused_file_withdraws_the_last_result(form, content, size, words):
    send(send(form, CLEAN), content, size=size)
    assert words in said(form)
    assert form.data is None and form.children[-1] is form.message
    assert pairs(send(form, CLEAN)) == ([1, 2, 3], [2, 4, 5])


def test_a_mark_that_matches_nothing_is_reported(form):
    send(form, CLEAN).options["na_values"].value = "-999"
    assert "is in none of the chosen cells" in said(form)


def test_rows_to_skip_must_be_numbers(form):
    send(form, CLEAN).options["skip_rows"].value = "2-3"
    assert "takes row numbers" in said(form) and form.data is None


def test_the_built_book_gets_directions_instead(monkeypatch, form):
    monkeypatch.setenv("SLRLIB_STATIC_DEMOS", "1")
    static = upload_demo()
    assert "make lab" in static._repr_html_() and "10 MB" in static._repr_html_()
    assert static.data is None and repr(static) == repr(form)
