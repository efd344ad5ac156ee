"""The code of each released notebook still runs against today's library."""

import json
from pathlib import Path

import pytest

from tests.support.cells import first_error

RELEASE = json.loads((Path(__file__).parent / "data/notebooks-1.0.0.json").read_text("utf-8"))

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", RELEASE["notebooks"])
def test_the_notebook_runs(name, tmp_path):
    assert not (error := first_error(RELEASE["notebooks"][name], tmp_path)), error


@pytest.mark.parametrize(
    "cell", ["1 / 0", "type('Broken', (), {'_repr_html_': lambda _: 1 / 0})()"]
)
def test_an_error_in_a_cell_or_in_its_display_is_noticed(cell, tmp_path):
    assert "ZeroDivisionError" in first_error([cell], tmp_path)
