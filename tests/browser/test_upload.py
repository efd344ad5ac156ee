"""The upload form in a real JupyterLab."""

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

import slrlib as slr
from slrlib.demos.analysis import analyse
from slrlib.demos.upload import MAX_UPLOAD
from tests.support.demos import operate
from tools.browser import PATIENCE_MS, open_page

NAME = '<b>&"$x_1$</script>'
UNTIDY = (
    "Café sales, spring\r\n\r\n"
    'shop;day;"<b>&""$x_1$</script>"\r\n'
    "A;01/03/2021;12,5\r\nB;02/03/2021;n/a\r\nC;03/03/2021;14,25\r\nD;05/03/2021;13,5\r\n"
    "E;08/03/2021;17\r\nF;09/03/2021;19,75\r\nTotal;09/03/2021;77\r\n"
).encode("cp1252")
CLEAN = slr.Data(np.array([0, 2, 4, 7, 8]), np.array([12.5, 14.25, 13.5, 17, 19.75]))
CELLS = [
    "from slrlib.demos.upload import upload_demo\nupload = upload_demo()\nupload",
    """from slrlib.demos.bootstrap import bootstrap_demo
from slrlib.demos.sampling import sampling_demo
if upload.data:
    display(sampling_demo(upload.data), bootstrap_demo(upload.data))""",
]


@pytest.fixture
def form(page, lab, request):
    name = f"{request.node.name}.ipynb"
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, lab.root / name)
    lab.open(page, name)
    lab.run_all(page)
    yield page.locator(".jp-OutputArea").first
    lab.close(page)


def send(form, content):
    with form.page.expect_file_chooser() as chooser:
        form.get_by_role("button", name="Choose a CSV file").click()
    chooser.value.set_files({"name": "<i>sales.csv", "mimeType": "text/csv", "buffer": content})


def says(part, words):
    expect(part).to_contain_text(words, timeout=PATIENCE_MS)


def test_an_untidy_file_is_mended_from_the_form_and_analysed(page, form):
    send(form, UNTIDY)
    says(form, "Choose x and y from the columns of <i>sales.csv.")
    form.get_by_label("Predictor, x").select_option(label="day")
    form.get_by_label("Response, y").select_option(label=NAME)
    says(form, "skip_rows=[10]")
    form.get_by_label("skip_rows").fill("10")
    form.get_by_label("skip_rows").press("Enter")
    says(form, "dayfirst=True")
    form.get_by_label("dayfirst").select_option(label="Day/month/year")

    says(form, "Incomplete rows left out: 1.")
    says(form.locator(".slr-status"), analyse(CLEAN, log_x=False, log_y=False).status)
    expect(form.locator("td").get_by_text(NAME, exact=True)).to_be_visible()
    expect(form.locator("svg text").get_by_text(NAME, exact=True)).to_be_visible()
    expect(form.locator("b, i:not([class]), mjx-container, .katex")).to_have_count(0)
    form.get_by_label("Take the log of y").check()
    says(form.locator(".slr-status"), analyse(CLEAN, log_x=False, log_y=True).status)

    page.evaluate("""async () => {
      jupyterapp.shell.currentWidget.content.activeCellIndex = 1;
      await jupyterapp.commands.execute("notebook:run-cell");
    }""")
    demos = page.locator(".jp-OutputArea").nth(1).locator("[data-slr-demo]")
    expect(demos).to_have_count(2, timeout=PATIENCE_MS)
    for demo in demos.all():
        operate(demo)
        says(demo, f"log {NAME}")


def test_a_byte_over_the_limit_is_refused_and_the_limit_itself_works(form):
    rng = np.random.default_rng(1)
    x = rng.integers(1_000, 5_000, 100_000)
    y = x + rng.integers(0, 5_000, x.size)
    rows = "".join(f"{a},{b},{'n' * 88}\n" for a, b in zip(x, y, strict=True))
    content = f"x,y,note\n{rows}".encode().ljust(MAX_UPLOAD, b"\n")

    send(form, content + b"\n")
    says(form, "it has 10,000,001 bytes, and the limit here is 10 MB")
    send(form, content * 2)  # this one would close the connection if it were sent
    says(form, "it has 20,000,000 bytes")
    send(form, content)
    form.get_by_label("Predictor, x").select_option(label="x", timeout=PATIENCE_MS)
    form.get_by_label("Response, y").select_option(label="y")
    says(form.locator(".slr-status"), analyse(slr.Data(x, y), log_x=False, log_y=False).status)
    operate(form.locator("[data-slr-demo]"))


def test_the_built_page_says_how_to_reach_the_form(page, site):
    open_page(page, f"{site}book/14-your-own-data.html")
    expect(page.locator(".cell_output .admonition")).to_contain_text("make lab")
