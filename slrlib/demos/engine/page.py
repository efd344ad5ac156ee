"""A demo as HTML, and its frames as data for a page that has no kernel."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from html import escape
from itertools import product
from math import prod
from typing import Any

from slrlib.demos.engine import charts
from slrlib.demos.engine.controls import Control, Draws
from slrlib.demos.engine.frames import Frame

MAX_FRAMES = 5_000


def html(title: str, controls: Sequence[str], frame: Frame, stored: str = "") -> str:
    """Lay out a demo around a still of `frame`. The script enables the controls."""
    figures = []
    for panel in frame.panels:
        encoded = panel.encode()
        wide = panel.wide or len(frame.panels) == 1
        figures.append(
            f'<figure class="{"slr-wide" * wide}">'
            f'<figcaption class="slr-title">{escape(panel.title)}</figcaption>'
            f'<div class="slr-plot" role="img" aria-label="{escape(panel.description)}">'
            f'<div aria-hidden="true">{charts.still(encoded, 660 if wide else 322)}</div></div>'
            f'<ul class="slr-legend">{encoded["legend"]}</ul></figure>'
        )
    # MathJax must leave a name such as $x_1$ as it was typed.
    return (
        '<div class="slr-demo tex2jax_ignore mathjax_ignore" data-slr-demo role="group" '
        f'aria-label="{escape(title)}"><p class="slr-heading">{escape(title)}</p>'
        '<form autocomplete="off"><fieldset class="slr-controls" disabled>'
        f"{''.join(controls)}</fieldset></form>"
        '<p class="slr-error" role="alert"></p>'
        f'<div class="slr-panels">{"".join(figures)}</div>'
        f'<p class="slr-status" role="status">{escape(frame.status)}</p>{stored}</div>'
    )


def stored_frames(
    controls: Collection[Control], start: Mapping[str, int], frame: Callable[..., Frame]
) -> str:
    """Compute the frame for every setting of the controls, and return them as a script element.

    `frames` maps the controls' keys, joined by commas, to a place in `pool`. There, each distinct
    value stands once, and a dictionary holds the places of its values.
    """
    options = {control.name: control.stored() for control in controls}
    count = prod(map(len, options.values()))
    if count > MAX_FRAMES:
        raise ValueError(
            f"These controls have {count:,} settings, and a page stores at most {MAX_FRAMES:,}. "
            "Give them fewer values."
        )
    pool: dict[str, int] = {}

    def store(value: Any) -> int:
        if isinstance(value, dict):
            value = {key: store(part) for key, part in value.items()}
        return pool.setdefault(compact(value), len(pool))

    frames = {}
    for keys in product(*options.values()):
        arguments = {name: options[name][key] for name, key in zip(options, keys, strict=True)}
        frames[",".join(keys)] = store(frame(**arguments).encode())
    content: dict[str, Any] = {
        "pool": list(map(json.loads, pool)),
        "frames": frames,
        "start": start,
    }
    for control in controls:
        if isinstance(control, Draws):
            Draws.check_opening(start[control.name])
            content["draws"] = {
                "name": control.name,
                "presses": Draws.STORED_PRESSES,
                "spent": f"This page holds {Draws.STORED_PRESSES} presses of each button. "
                "Press another, or reset. In Jupyter there is no limit.",
            }
    # No "<" may reach the page, or a label could close the element.
    text = compact(content).replace("<", "\\u003c")
    return f'<script type="application/json">{text}</script>'


def compact(value: Any) -> str:
    """Write JSON with no spare bytes."""
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
