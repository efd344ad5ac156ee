"""The JavaScript and CSS that a demo needs in the browser."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import vl_convert


def read(name: str) -> str:
    """Return the text of a file in `static/`."""
    return (files("slrlib.demos.engine") / "static" / name).read_text(encoding="utf-8")


@cache
def vega_bundle() -> str:
    """Return Vega as one script, which defines the global `slrVegaEmbed`."""
    return _in_own_scope(vl_convert.javascript_bundle("globalThis.slrVegaEmbed = vegaEmbed;"))


def write_static(folder: Path) -> list[str]:
    """Write the demos' files into `folder`, and name those that a page must load, in order.

    The scripts are classic ones, to be deferred, because modules do not load from `file://`.
    """
    loaded = {
        "slr-demo.css": read("demo.css"),
        "slr-vega.js": "/*! Licences: slr-vega-notices.txt */\n" + vega_bundle(),
        "slr-demo.js": _in_own_scope(read("demo.js") + "startPage();"),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in {**loaded, "slr-vega-notices.txt": read("vega-notices.txt")}.items():
        (folder / name).write_text(text, encoding="utf-8")
    return list(loaded)


def write_page(folder: Path, body: str) -> Path:
    """Write a bare page around some `Demo.to_html()`, with the files that it loads."""
    head = "".join(
        f'<link rel="stylesheet" href="{name}">'
        if name.endswith(".css")
        else f'<script defer src="{name}"></script>'
        for name in write_static(folder)
    )
    path = folder / "demo.html"
    start = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Demo</title>'
    path.write_text(f"{start}{head}<body>{body}", encoding="utf-8")
    return path


def _in_own_scope(script: str) -> str:
    """Keep a script's top-level names away from the page's other scripts."""
    return f'(() => {{"use strict";\n{script}\n}})();\n'
