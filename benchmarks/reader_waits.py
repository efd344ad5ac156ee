"""What a reader waits for: a chapter in a kernel, the whole build, and a page in a browser."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import Browser

from benchmarks.tables import print_table
from tests.support.demos import operate
from tests.support.server import serve
from tools.browser import chromium, wait_until_typeset
from tools.contents import ROOT, notebooks, pages

FETCHED = """() => [...performance.getEntriesByType("navigation"),
                   ...performance.getEntriesByType("resource")]
  .map((entry) => [entry.name, entry.decodedBodySize])"""


def kernel_row(path: Path) -> list[str]:
    """Seconds for a notebook's first cell and for all of them, in a kernel that has started."""
    notebook = nbformat.read(path, 4)
    client = NotebookClient(notebook, resources={"metadata": {"path": path.parent}})
    client.extra_arguments = ["--log-level=ERROR"]
    with client.setup_kernel():
        start, finishes = time.perf_counter(), []
        for index, cell in enumerate(notebook.cells):
            if cell.cell_type == "code":
                client.execute_cell(cell, index)
                finishes.append(time.perf_counter() - start)
    return [path.stem, f"{finishes[0]:.1f}", f"{finishes[-1]:.1f}"]


def build_seconds(folder: Path) -> float:
    """Build the book from scratch into `folder`."""
    program = Path(sys.executable).with_name("jupyter-book")
    start = time.perf_counter()
    subprocess.run(
        [program, "build", ROOT, "--path-output", folder], check=True, capture_output=True
    )
    return time.perf_counter() - start


def page_row(browser: Browser, url: str) -> list[str]:
    """A first visit: the bytes fetched, and the seconds until the first demo answers a key."""
    with browser.new_page() as tab:
        start = time.perf_counter()
        tab.goto(url, wait_until="domcontentloaded")
        demos, responds = tab.locator("[data-slr-demo]"), "–"
        if demos.count():
            operate(demos.first)
            responds = f"{time.perf_counter() - start:.1f}"
        wait_until_typeset(tab)
        fetched = dict(tab.evaluate(FETCHED))
    own = sum(size for name, size in fetched.items() if name == url or "/_images/" in name)
    shared = sum(fetched.values()) - own
    return [Path(url).stem, f"{own / 1e6:.2f}", f"{shared / 1e6:.2f}", responds]


def main() -> None:
    """Print the waits as Markdown tables."""
    print_table(["Notebook", "First cell (s)", "All cells (s)"], map(kernel_row, notebooks()))
    with tempfile.TemporaryDirectory() as scratch:
        seconds = build_seconds(Path(scratch))
        print_table(["Build", "Time (s)"], [["The whole book, from scratch", f"{seconds:.0f}"]])
        with serve(Path(scratch, "_build/html")) as site, chromium() as browser:
            print_table(
                ["Page", "Its own MB", "MB shared with other pages", "Demo responds (s)"],
                (page_row(browser, site + page.html) for page in pages()),
            )


if __name__ == "__main__":
    main()
