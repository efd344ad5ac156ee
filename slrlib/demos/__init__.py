"""Interactive demos: one engine, and one short module for each demo.

A demo is some controls and a function from their values to a `Frame`. In Jupyter the kernel
calls the function whenever a control moves. The book's build calls it for every setting and
stores the frames in the page, so the same demo works with no kernel.
"""

from slrlib.demos.engine import marks
from slrlib.demos.engine.controls import Choice, Draws, Redraw, Slider, Toggle
from slrlib.demos.engine.demo import Demo
from slrlib.demos.engine.frames import Axis, Frame, Panel

__all__ = [
    "Axis",
    "Choice",
    "Demo",
    "Draws",
    "Frame",
    "Panel",
    "Redraw",
    "Slider",
    "Toggle",
    "marks",
]
