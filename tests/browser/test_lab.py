"""Each notebook in a real JupyterLab, installed from requirements.txt alone, as on Binder."""

import re
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from tests.support.demos import operate
from tests.support.lab import jupyter_lab
from tools.contents import ROOT, notebooks

RUN = """() => jupyterapp.shell.currentWidget.model.toJSON().cells
  .filter((cell) => cell.cell_type === "code")"""


@pytest.fixture(scope="session")
def readers_lab(tmp_path_factory):
    python = ROOT / "_build/reader-venv/bin/python"
    assert python.exists(), "run `make _build/reader-venv/requirements.txt` first"
    root = tmp_path_factory.mktemp("binder")
    shutil.copytree(ROOT / "book", root / "book")
    with jupyter_lab(root, python=python) as lab:
        yield lab


@pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)
def test_the_notebook_runs_and_reads_properly(page, readers_lab, path):
    cells = nbformat.read(path, 4).cells
    source = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    readers_lab.open(page, f"book/{path.name}")
    readers_lab.run_all(page)

    run = page.evaluate(RUN)
    outputs = [output for cell in run for output in cell["outputs"]]
    assert [output for output in outputs if output["output_type"] == "error"] == []
    assert [cell["execution_count"] for cell in run] == list(range(1, len(run) + 1))

    notebook = page.locator(".jp-Notebook")
    expect(notebook.locator(".jp-collapseHeadingButton.jp-mod-collapsed")).to_have_count(
        source.count("#### Solution")
    )
    page.evaluate(
        "async () => { await jupyterapp.commands.execute('notebook:expand-all-headings') }"
    )

    demos = [cell for cell in run if re.search(r"_demo\(", cell["source"]) and cell["outputs"]]
    if demos:
        expect(notebook.locator("[data-slr-demo]").first).to_be_visible(timeout=60_000)
    for demo in notebook.locator("[data-slr-demo]").all():
        operate(demo)
        expect(demo.locator(".slr-error")).to_be_empty()

    assert notebook.locator(".myst [class*=text-red]").all_text_contents() == []
    text = "\n".join(notebook.locator(".myst").all_inner_texts()).replace("\xa0", " ")
    assert re.findall(r".*(?:\$|\\[a-z]{2}|:::|:label:|Unknown Directive).*", text) == []
    for kind, number in re.findall(r"\{prf:(\w+)\}.*\n.*\n:enumerator: (\S+)", source):
        assert f"{kind.title()} {number}" in text
    numbers = notebook.locator("a[title='Link to this Equation']").all_text_contents()
    assert numbers == [f"({n})" for n in re.findall(r"\{math\}\n.*\n *:enumerator: (\S+)", source)]
    # Without the room that .jupyter/custom/custom.css adds, Lab crops the bar off an X-bar.
    for display in notebook.locator(".myst .katex-display").all()[:1]:
        expect(display).not_to_have_css("padding-top", "0px")
    readers_lab.close(page)


def test_a_reference_opens_the_chapter_that_it_names(page, readers_lab):
    readers_lab.open(page, "book/06-variances.ipynb")
    page.locator(".jp-Notebook a[href*='05-linear-and-unbiased.ipynb']:visible").first.click()
    page.wait_for_url("**/05-linear-and-unbiased.ipynb")
