"""The wait for a verdict in the page, against stock Pyodide at first and a notebook later."""

import gzip
import re
import shutil
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from jupyter_client.manager import start_new_kernel
from playwright.sync_api import Browser

from benchmarks.tables import print_table
from slrlib.exercises import key
from tests.support.server import serve
from tests.support.solutions import solutions
from tools.browser import chromium, watch
from tools.contents import ROOT, notebooks
from tools.runtime import PACKS, downloads, library, write_runtime, zipped

REPEATS = 5
OURS = """async ({ answer, packages }) => {
  const start = performance.now();
  const { correct } = await slrPython.call("tools.page.exercises:judge", answer, { packages });
  return [correct, (performance.now() - start) / 1000];
}"""
STOCK = """async (job) => {
  const start = performance.now();
  const worker = new Worker("stock.js", { type: "module" });
  worker.postMessage(job);
  const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
  return [data, (performance.now() - start) / 1000];
}"""
# As Pyodide's manual has it, with the same packages, downloaded while Python boots.
STOCK_WORKER = """import { loadPyodide } from "./pyodide/pyodide.mjs";
onmessage = async ({ data: { answer, wheels } }) => {
  const library = fetch("library.zip").then((response) => response.arrayBuffer());
  const pyodide = await loadPyodide({ packages: wheels.map((at) => new URL(at, location).href) });
  pyodide.unpackArchive(await library, "zip");
  const judge = pyodide.pyimport("tools.page.exercises.judge");
  postMessage(judge.callKwargs(answer).get("correct"));
};"""
FETCHED = "() => performance.getEntriesByType('resource').map((entry) => entry.name)"

Job = dict[str, Any]


def write_site(folder: Path) -> None:
    """An empty page that can run either Python."""
    write_runtime(folder / "python")
    shutil.copy(ROOT / "book/_static/python.js", folder)
    shutil.copytree(downloads() / "node_modules/pyodide", folder / "pyodide")
    shutil.copytree(downloads() / "wheels", folder / "wheels")
    (folder / "library.zip").write_bytes(zipped(library()))
    (folder / "stock.js").write_text(STOCK_WORKER)
    (folder / "index.html").write_text('<!doctype html><script src="python.js"></script>')


def jobs() -> dict[str, list[Job]]:
    """The book's solutions, by their kind."""
    by_kind: dict[str, list[Job]] = {}
    for solution in (each for notebook in notebooks() for each in solutions(notebook)):
        about = key(solution.exercise).describe()
        fields = {str(place): text for place, text in enumerate(solution.fields(), start=1)}
        answer = {"exercise": solution.exercise, **fields}
        job = {"answer": answer, "packages": [*about["packages"], "markdown"]}
        by_kind.setdefault(about["kind"], []).append(job)
    return by_kind


def in_new_tab(
    browser: Browser, url: str, script: str, queue: list[Job]
) -> tuple[list[float], list[str]]:
    """The seconds for each job, starting from an empty cache, and the files that were fetched."""
    with browser.new_page() as tab:
        watch(tab)
        tab.goto(url)
        results = [tab.evaluate(script, job) for job in queue]
        assert all(correct for correct, _ in results)
        fetched = re.findall(r"python/[\w-]+\.js", " ".join(tab.evaluate(FETCHED)))
    return [seconds for _, seconds in results], fetched


def first_row(browser: Browser, url: str, folder: Path, kind: str, job: Job) -> list[str]:
    ours, stock = [], []
    for _ in range(REPEATS):
        seconds, fetched = in_new_tab(browser, url, OURS, [job])
        ours += seconds
        packs = {Path(name).name.split("-")[0] for name in fetched} & PACKS.keys()
        files = (next(folder.glob(f"wheels/{name}-*")) for pack in packs for name in PACKS[pack])
        wheels = [f"wheels/{file.name}" for file in files]
        stock += in_new_tab(browser, url, STOCK, [job | {"wheels": wheels}])[0]
    size = sum(len(gzip.compress((folder / name).read_bytes(), 6)) for name in fetched)
    wait, stock_wait = statistics.median(ours), statistics.median(stock)
    return [
        kind,
        f"{size / 1e6:.1f}",
        f"{wait:.1f}",
        f"{stock_wait:.1f}",
        f"{stock_wait / wait:.1f}",
    ]


def in_notebook(queue: list[Job]) -> list[float]:
    """The seconds from sending each cell to a new kernel to its reply."""
    seconds = []
    manager, kernel = start_new_kernel(extra_arguments=["--log-level=ERROR"])
    try:
        kernel.execute_interactive("from slrlib.exercises import check")
        for job in queue:
            start = time.perf_counter()
            cell = f"check(*{list(job['answer'].values())!r})"
            kernel.execute_interactive(cell, output_hook=lambda _: None)
            seconds.append(time.perf_counter() - start)
    finally:
        kernel.stop_channels()
        manager.shutdown_kernel(now=True)
    return seconds


def later_row(browser: Browser, url: str, kind: str, queue: list[Job]) -> list[str]:
    """Each answer is given once, so that no cache has seen it."""
    ours = statistics.median(in_new_tab(browser, url, OURS, queue)[0][1:])
    notebook = statistics.median(in_notebook(queue)[1:])
    return [kind, f"{ours * 1e3:.0f}", f"{notebook * 1e3:.0f}", f"{ours / notebook:.1f}"]


def main() -> None:
    """Print the waits as Markdown tables."""
    by_kind = jobs()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "site")
        write_site(folder)
        with serve(folder) as url, chromium() as browser:
            print_table(
                ["First verdict", "Gzipped (MB)", "Ours (s)", "Stock wheels (s)", "Times as fast"],
                (first_row(browser, url, folder, kind, by_kind[kind][0]) for kind in by_kind),
            )
            print_table(
                ["Later verdicts", "Page (ms)", "Notebook (ms)", "Times as long"],
                (later_row(browser, url, kind, by_kind[kind]) for kind in by_kind),
            )


if __name__ == "__main__":
    main()
