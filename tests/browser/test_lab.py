"""The chapters in a real JupyterLab, installed by repo2docker's steps, as on Binder."""

import difflib
import re
import shutil
import subprocess

import nbformat
import pytest
from playwright.sync_api import expect

from tests.support import binder
from tests.support.demos import operate
from tests.support.lab import jupyter_lab
from tools.browser import PATIENCE_MS
from tools.contents import notebooks, pages
from tools.refresh import store

RUN = """() => jupyterapp.shell.currentWidget.model.toJSON().cells
  .filter((cell) => cell.cell_type === "code")"""
FOLDED = ".jp-collapseHeadingButton.jp-mod-collapsed"
CHAPTER = "book/06-variances.ipynb"


@pytest.fixture(scope="session")
def readers_lab(tmp_path_factory):
    assert binder.PYTHON.exists(), "run `make binder` first"
    home = shutil.copytree(binder.HOME, tmp_path_factory.mktemp("binder") / "home")
    with jupyter_lab(home, python=binder.PYTHON) as lab:
        yield lab


@pytest.fixture
def page(page):
    page.set_default_timeout(PATIENCE_MS)
    return page


def soon(locator):
    """Wait for a part of the page, and give it back."""
    locator.wait_for()
    return locator


def wait_until_run(page, *, but_the_last=False):
    cells = f"({RUN})()" + (".slice(0, -1)" if but_the_last else "")
    page.wait_for_function(f"() => {cells}.every((cell) => cell.execution_count)")


def errors_in(cells):
    outputs = [output for cell in cells for output in cell["outputs"]]
    return [output for output in outputs if output["output_type"] == "error"]


def upload_a_file(notebook):
    """The line through these points has slope 17.35."""
    content = b"dose,yield\n1,17\n2,35\n3,52\n4,70\n5,86.25\n"
    form = notebook.locator("[data-slr-upload]")
    file = {"name": "trial.csv", "mimeType": "text/csv", "buffer": content}
    expect(form).to_have_attribute("data-updates", "1", timeout=PATIENCE_MS)
    form.locator("input[type=file]").set_input_files(file)
    form.get_by_label("Predictor").select_option(label="dose")
    form.get_by_label("Response").select_option(label="yield")
    expect(form).to_contain_text("17.35", timeout=PATIENCE_MS)


def test_the_chapters_import_the_library_that_the_reader_sees():
    where = [binder.PYTHON, "-c", "import slrlib; print(slrlib.__file__)"]
    found = subprocess.check_output(where, cwd=binder.HOME / "book", text=True)
    assert found.strip() == str(binder.HOME / "slrlib/__init__.py")


@pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)
def test_the_notebook_runs_and_reads_properly(page, readers_lab, path):
    cells = nbformat.read(path, 4).cells
    source = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    readers_lab.open(page, f"book/{path.name}")
    assert not re.search(r"<Figure size|Demo\(", page.locator(".jp-Notebook").inner_text())
    readers_lab.run_all(page)
    expect(page.locator(".book-undrawn")).to_have_count(0)

    run = page.evaluate(RUN)
    assert errors_in(run) == []
    assert [cell["execution_count"] for cell in run] == list(range(1, len(run) + 1))

    notebook = page.locator(".jp-Notebook")
    expect(notebook.locator(FOLDED)).to_have_count(source.count("#### Solution"))
    readers_lab.command(page, "notebook:expand-all-headings")

    demos = [cell for cell in run if re.search(r"_demo\(", cell["source"]) and cell["outputs"]]
    if demos:
        expect(notebook.locator("[data-slr-demo]").first).to_be_visible(timeout=60_000)
    for demo in notebook.locator("[data-slr-demo]").all():
        operate(demo)
        expect(demo.locator(".slr-error")).to_be_empty()

    assert notebook.locator(".myst [class*=text-red]").all_text_contents() == []
    page.add_style_tag(content=".myst td code { display: none }")  # examples of typed LaTeX
    text = "\n".join(notebook.locator(".myst").all_inner_texts()).replace("\xa0", " ")
    assert re.findall(r".*(?:\$|\\[a-z]{2}|:::|:label:|Unknown Directive).*", text) == []
    for kind, number in re.findall(r"\{prf:(\w+)\}.*\n.*\n:enumerator: (\S+)", source):
        assert f"{kind.title()} {number}" in text
    numbers = notebook.locator("a[title='Link to this Equation']").all_text_contents()
    assert numbers == [f"({n})" for n in re.findall(r"\{math\}\n.*\n *:enumerator: (\S+)", source)]
    # Without the room that .jupyter/custom/custom.css adds, Lab crops the bar off an X-bar.
    for display in notebook.locator(".myst .katex-display").all()[:1]:
        expect(display).not_to_have_css("padding-top", "0px")
    if path.stem == "14-your-own-data":
        upload_a_file(notebook)


def test_the_first_minute(page, readers_lab):
    readers_lab.open(page, CHAPTER)
    notice = soon(page.locator(".book-notice"))
    expect(notice).to_contain_text("On Binder your answers are lost")
    stand_in = soon(page.locator(".book-undrawn .jp-RenderedText").first)
    assert "Run the chapter" in stand_in.evaluate("(e) => getComputedStyle(e, '::after').content")

    # With nothing run, answer an exercise, and go on with Shift+Enter.
    folded = page.locator(FOLDED).count()
    exercise = page.locator(".jp-CodeCell:visible", has_text='check("6.2"')
    exercise.locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text('\nprint("ran after", slr.__name__)')
    page.keyboard.press("Shift+Enter")
    soon(exercise.locator(".jp-OutputArea", has_text="ran after slrlib"))
    expect(page.locator("[data-mime-type$='stderr']")).to_have_count(0)
    expect(page.locator(".jp-RenderedImage").first).to_be_attached()
    expect(exercise.locator(".jp-OutputArea")).to_be_in_viewport()
    active = page.locator(".jp-Cell.jp-mod-active")
    for number in "6.3", "6.4", "6.5", "6.6":
        for words in f"Exercise {number}", f'"{number}"':
            expect(active).to_contain_text(words)
            expect(active).to_be_in_viewport()
            page.keyboard.press("Shift+Enter")
    expect(page.locator(FOLDED)).to_have_count(folded)

    # A new kernel knows nothing, so the same must hold again.
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    exercise.locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text('\nprint("and again after", slr.__name__)')
    page.keyboard.press("Control+Enter")
    soon(exercise.locator(".jp-OutputArea", has_text="and again after slrlib"))


def answer(page, exercise, source):
    """Put `source` in place of an exercise's empty call, and give back its cell."""
    cells = page.locator(".jp-CodeCell:visible")
    cells.filter(has_text=f'"{exercise}"').locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(source)
    return cells.filter(has_text=f'"{exercise}"')


def test_answers_and_slips_spoil_no_other_cell(page, readers_lab):
    readers_lab.open(page, "book/03-least-squares.ipynb")
    own_names = answer(
        page, "3.1", 'X, b0, b1 = [0, 1, 2, 5], 6 / 7, 15 / 14\ncheck("3.1", b0, b1)'
    )
    answer(page, "3.2", 'check("3.2", 1, 2')
    readers_lab.run_all(page)  # which stops at the slip

    # Running a later cell makes up for those that were cancelled.
    answer(page, "3.8", 'check("3.8", "")')
    page.keyboard.press("Control+Enter")
    wait_until_run(page, but_the_last=True)
    expect(own_names).to_contain_text("Correct.")

    page.get_by_role("button", name="Run the chapter").click()
    wait_until_run(page)
    assert [error["ename"] for error in errors_in(page.evaluate(RUN))] == ["SyntaxError"]

    wrong = "sum Y_i e_i\n= sum (Yhat_i + e_i) e_i\n= sum Yhat_i e_i - sum e_i^2\n= SSE"
    proof = answer(page, "3.4", f'check("3.4", """{wrong}""")')
    page.keyboard.press("Shift+Enter")
    expect(soon(proof.get_by_text("Line 3 is false"))).to_be_in_viewport(ratio=1)


def test_running_the_chapter_leaves_the_reader_at_the_demo(page, readers_lab):
    readers_lab.open(page, "book/07-gauss-markov.ipynb")
    cell = page.locator(".jp-CodeCell", has_text="Demo(")
    soon(page.locator(".book-notice"))
    # In one step, as the text above may still be taking shape.
    cell.evaluate("""(cell) => {
      cell.scrollIntoView({ block: "center" });
      document.querySelector(".book-notice button").click();
    }""")
    wait_until_run(page)
    expect(soon(page.locator("[data-slr-demo]"))).to_be_in_viewport()


def test_running_and_saving_leave_no_trace_after_a_refresh(page, readers_lab):
    path = readers_lab.root / "book/checker.ipynb"
    before = path.read_text("utf-8")
    readers_lab.open(page, "book/checker.ipynb")
    page.get_by_role("button", name="Run the chapter").click()
    wait_until_run(page)
    page.evaluate("() => jupyterapp.shell.currentWidget.context.save()")
    assert path.read_text("utf-8") != before

    store(nbformat.read(path, 4), path)
    after = path.read_text("utf-8")
    assert list(difflib.unified_diff(before.splitlines(), after.splitlines())) == []
    untracked = ["git", "ls-files", "--others", "--exclude-standard"]
    assert subprocess.check_output(untracked, cwd=readers_lab.root, text=True) == ""


def test_a_reference_opens_another_chapter_at_its_theorem(page, readers_lab):
    readers_lab.open(page, CHAPTER)
    # The address gains "/files/" once JupyterLab has taken charge of the link.
    page.locator("a[href*='/files/'][href*='#thm-response-moments']:visible").first.click()
    theorem = soon(page.locator("#thm-response-moments"))
    expect(theorem).to_be_in_viewport(timeout=PATIENCE_MS)
    expect(page.locator(".jp-Notebook:visible h1")).not_to_be_in_viewport()


def test_the_markdown_pages_show_no_errors(page, readers_lab):
    readers_lab.open(page, "book/checker.ipynb")
    for path in [f"{each.name}.md" for each in pages() if each.source.suffix == ".md"]:
        page.evaluate(
            "async (path) => { await jupyterapp.commands.execute('docmanager:open', {path}) }", path
        )
        preview = page.locator(".jp-MarkdownViewer:visible")
        title = re.search("^# (.*)", (readers_lab.root / path).read_text("utf-8"), re.M)[1]
        expect(preview).to_contain_text(title, timeout=PATIENCE_MS)
        assert "Unknown Directive" not in preview.inner_text(), path
        assert preview.locator("[class*=text-red]").all_text_contents() == [], path
