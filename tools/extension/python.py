"""Give Python to the pages that use it. They download it only when the reader first needs it."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from tools.runtime import write_runtime

USES_PYTHON = re.compile(r"<[^<>]*\sdata-slr-(python|exercise|demo|upload)\b")


def add_script(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if USES_PYTHON.search(context.get("body", "")):
        app.add_css_file("python.css")
        app.add_js_file("python.js", loading_method="defer", priority=400)  # before its users


def add_runtime(app: Sphinx, error: Exception | None) -> None:
    pages = (file.read_text("utf-8") for file in Path(app.outdir).glob("book/*.html"))
    if not error and any(map(USES_PYTHON.search, pages)):
        write_runtime(Path(app.outdir, "_static/python"))


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", add_script)
    app.connect("build-finished", add_runtime)
