import difflib

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell

from tools.refresh import refresh, split_at_headings


def test_headings_start_cells_and_solution_stands_alone():
    text = "Intro\n\n(label)=\n## A\n\n```python\n# comment\n```\n\n#### Solution\n\nAnswer"
    assert split_at_headings(text) == [
        "Intro",
        "(label)=\n## A\n\n```python\n# comment\n```",
        "#### Solution",
        "Answer",
    ]


@pytest.mark.slow
def test_refresh_keeps_text_drops_the_rest_and_repeats_byte_for_byte(small_book):
    plot = "import matplotlib.pyplot as plt\nplt.plot([1,2])\nplt.show()"
    root = small_book(
        "# One\n\n#### Solution\n\nSee [](#lem-extra).",
        new_code_cell(plot, metadata={"tags": ["hide-input"], "scrolled": True}),
        new_code_cell("import ipywidgets\nipywidgets.IntSlider(3)"),
        "Twice",
        "Twice",
    )
    path = root / "book/one.ipynb"
    refresh([path], root=root)
    first = path.read_bytes()
    refresh([path], root=root)
    assert path.read_bytes() == first

    _, solution, answer, figure, widget, *twins = nbformat.read(path, 4).cells
    assert solution.metadata == {"jp-MarkdownHeadingCollapsed": True}
    assert answer.source == "See [Lemma A.1](extra.md#lem-extra)."
    assert "[1, 2]" in figure.source
    assert figure.metadata == {"tags": ["hide-input"], "jupyter": {"source_hidden": True}}
    assert list(figure.outputs[0].data) == ["text/plain"]
    assert widget.outputs[0].data == {"text/plain": "IntSlider(value=3)"}
    assert twins[0].id != twins[1].id


@pytest.mark.slow
def test_a_new_cell_and_an_edit_change_only_their_own_lines(small_book):
    root = small_book("# One", *(new_code_cell(f"{number} + 1") for number in range(5)))
    path = root / "book/one.ipynb"
    refresh([path], root=root)
    before = path.read_text().splitlines()
    notebook = nbformat.read(path, 4)
    notebook.cells[0].source = "# One, edited"
    notebook.cells.insert(1, new_code_cell("pass"))
    nbformat.write(notebook, path)
    refresh([path], root=root)
    changes = difflib.ndiff(before, path.read_text().splitlines())
    assert [line[2:].strip() for line in changes if line.startswith("-")] == ['"# One"']


@pytest.mark.slow
def test_a_cell_that_raises_stops_the_refresh(small_book):
    root = small_book("# One", new_code_cell("1 / 0"))
    with pytest.raises(CellExecutionError, match="ZeroDivisionError"):
        refresh([], root=root)


def test_a_file_outside_the_contents_is_refused(small_book):
    root = small_book("# One")
    with pytest.raises(ValueError, match=r"not a page in _toc\.yml: .*other\.ipynb"):
        refresh([root / "other.ipynb"], root=root)
