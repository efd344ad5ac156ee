"""A demo's HTML."""

from collections.abc import Sequence
from html import escape

from slrlib.demos.engine import charts
from slrlib.demos.engine.frames import Frame

# Where `static/host.js` shows progress, and says what went wrong.
NOTICE = (
    '<div class="slr-notice"><p class="slr-error" role="alert"></p>'
    '<button type="button" class="slr-retry" hidden>Try again</button></div>'
)


def demo(controls: Sequence[str], frame: Frame) -> str:
    """Put the controls above a still of `frame`. The script enables them."""
    return (
        '<div class="slr-console"><form autocomplete="off">'
        f'<fieldset class="slr-controls" disabled>{"".join(controls)}</fieldset></form>'
        f"{NOTICE}</div>{panels(frame, still=True)}"
        f'<p class="slr-status" role="status">{escape(frame.status)}</p>'
    )


def panels(frame: Frame, *, still: bool = False) -> str:
    """Return a figure for each panel, for the script to draw in. A worker cannot draw a `still`."""
    mains = [at for at, panel in enumerate(frame.panels) if panel.main] or [0]
    figures = []
    for at, panel in enumerate(frame.panels):
        encoded = panel.encode()
        wide = panel.wide or len(frame.panels) == 1
        picture = charts.still(encoded, 660 if wide else 322) if still else ""
        figures.append(
            f'<figure class="{"slr-wide" * wide}{" slr-main" * (at in mains)}">'
            f'<figcaption class="slr-title">{escape(panel.title)}</figcaption>'
            f'<p class="slr-readout">{escape(panel.readout)}</p>'
            f'<div class="slr-plot" role="img" aria-label="{escape(panel.description)}">'
            f'<div aria-hidden="true">{picture}</div></div>'
            f'<ul class="slr-legend">{encoded["legend"]}</ul></figure>'
        )
    return f'<div class="slr-panels">{"".join(figures)}</div>'
